// Upsert a BORROWS_FROM edge for each review in $rows, and delete those of other reviews.
WITH [row IN $rows | row.review] AS reviewIds
CALL (reviewIds) {
  MATCH (:Painting)-[edge:BORROWS_FROM {origin: 'confirmed'}]->(:Painting)
  WHERE NOT coalesce(edge.review, '') IN reviewIds
  DELETE edge
}
UNWIND $rows AS row
MATCH (painting:Painting {id: row.painting}), (source:Painting {id: row.sourcePainting})
MERGE (painting)-[edge:BORROWS_FROM {origin: 'confirmed', review: row.review}]->(source)
SET edge.source = row.citation
