// Upsert matches between existing details.
UNWIND $rows AS row
MATCH (one:Detail {id: row.one}), (other:Detail {id: row.other})
MERGE (one)-[edge:MATCHES {id: row.id}]->(other)
SET edge += row {.score, .mirrored}
