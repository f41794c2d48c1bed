// Which paintings have the most incoming links from works known to be later?
MATCH (painting:Painting)<-[:TO]-(:Link)<-[:HAS_LINK]-(later:Painting)
WHERE painting.latest < later.earliest
WITH painting, count(later) AS echoes ORDER BY echoes DESC, painting.id LIMIT 25
RETURN painting.title AS title, [(artist)-[:PAINTED]->(painting) | artist.name] AS artists,
       painting.date AS date, echoes, painting.id AS id
