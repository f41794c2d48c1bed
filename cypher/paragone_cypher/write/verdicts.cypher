// Set the rejected and disputed flags and the confirmed edge of each pair of artists in $rows.
UNWIND $rows AS row
MATCH (influenced:Artist {id: row.influenced}), (influencer:Artist {id: row.influencer})
CALL (influenced, influencer, row) {
  MATCH (influenced)-[edge:MAY_BE_INFLUENCED_BY]->(influencer)
  SET edge.rejected = nullIf(row.rejected, false)
}
CALL (influenced, influencer, row) {
  MATCH (influenced)-[edge:INFLUENCED_BY {origin: 'documented'}]->(influencer)
  SET edge.disputed = nullIf(row.disputed, false)
}
CALL (influenced, influencer, row) {
  MATCH (influenced)-[edge:INFLUENCED_BY {origin: 'confirmed'}]->(influencer)
  WHERE NOT row.confirmed
  DELETE edge
}
WITH influenced, influencer, row WHERE row.confirmed
MERGE (influenced)-[edge:INFLUENCED_BY {origin: 'confirmed'}]->(influencer)
SET edge.source = row.source, edge.contested = nullIf(row.contested, false)
