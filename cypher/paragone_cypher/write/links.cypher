// Synchronise the links of the paintings in $rows, and set the content hash that marks them as synced.
// MERGE is avoided because it searches the target's links, and a target may have thousands.
UNWIND $rows AS row
MATCH (painting:Painting {id: row.id})
SET painting.stamp = row.stamp
WITH painting, row
CALL (painting, row) {
  MATCH (painting)-[:HAS_LINK]->(link:Link)
  WITH link, [(link)-[:TO]->(other:Painting) | other.id] AS linkedIds
  WITH link, head([target IN row.links WHERE target.to IN linkedIds]) AS target
  SET link.rank = target.rank, link.distance = target.distance
  FOREACH (stale IN CASE WHEN target IS NULL THEN [link] ELSE [] END | DETACH DELETE stale)
  RETURN collect(target.to) AS keptIds
}
UNWIND [target IN row.links WHERE NOT target.to IN keptIds] AS target
MATCH (other:Painting {id: target.to})
CREATE (painting)-[:HAS_LINK]->(:Link {rank: target.rank, distance: target.distance})-[:TO]->(other)
