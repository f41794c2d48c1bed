// Upsert details, with their HAS_DETAIL and SHOWS edges.
UNWIND $rows AS row
MATCH (painting:Painting {id: row.painting})
MERGE (detail:Detail {id: row.id})
SET detail += row {.x, .y, .width, .height}
MERGE (painting)-[:HAS_DETAIL]->(detail)
WITH detail, row
CALL (detail, row) {
  MATCH (detail)-[edge:SHOWS]->(motif:Motif) WHERE motif.id <> coalesce(row.motif, '')
  DELETE edge
}
WITH detail, row WHERE row.motif IS NOT NULL
MERGE (motif:Motif {id: row.motif})
MERGE (detail)-[:SHOWS]->(motif)
