// Upsert paintings, with their PAINTED and IN_STYLE edges. `write/links` sets the content hash.
UNWIND $rows AS row
MERGE (painting:Painting {id: row.properties.id})
FOREACH (key IN coalesce(painting.columnKeys, []) | REMOVE painting[key])
SET painting += row.properties
REMOVE painting.stamp
WITH painting, row
CALL (painting, row) {
  MATCH (artist:Artist)-[edge:PAINTED]->(painting)
  WHERE NOT coalesce({artist: artist.id, attribution: edge.attribution} IN row.makers, false)
  DELETE edge
}
CALL (painting, row) {
  MATCH (painting)-[edge:IN_STYLE]->(style:Style) WHERE style.name <> coalesce(row.style, '')
  DELETE edge
}
CALL (painting, row) {
  UNWIND row.makers AS maker
  MATCH (artist:Artist {id: maker.artist})
  MERGE (artist)-[:PAINTED {attribution: maker.attribution}]->(painting)
}
WITH painting, row WHERE row.style IS NOT NULL
MERGE (style:Style {name: row.style})
MERGE (painting)-[edge:IN_STYLE]->(style)
SET edge.inferred = row.styleInferred
