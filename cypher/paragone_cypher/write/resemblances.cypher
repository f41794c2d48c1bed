// Upsert the resemblance edges. Queries treat them as undirected.
UNWIND $rows AS row
MATCH (one), (other)
WHERE elementId(one) = $elementIds[row.one] AND elementId(other) = $elementIds[row.other]
MERGE (one)-[edge:RESEMBLES]->(other)
SET edge += row {.links, .similarity}
