// Store each source's biographies and documented influences, and delete the sources not in $rows.
WITH [row IN $rows | row.id] AS ids
CALL (ids) { MATCH (source:Source) WHERE NOT coalesce(source.id, '') IN ids DETACH DELETE source }
UNWIND $rows AS row
MERGE (source:Source {id: row.id})
SET source += row
