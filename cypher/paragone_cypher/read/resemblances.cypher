// Return every edge of the resemblance graph.
MATCH (one:Artist)-[edge:RESEMBLES]->(other:Artist)
RETURN edge {.links, .similarity, one: one.id, other: other.id} AS resemblance
ORDER BY one.id, other.id
