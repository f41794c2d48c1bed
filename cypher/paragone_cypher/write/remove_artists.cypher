// Delete the artists not in $ids, and clear the content hashes of their paintings.
MATCH (artist:Artist)
WHERE NOT artist.id IN $ids
CALL (artist) { MATCH (artist)-[:PAINTED]->(painting:Painting) REMOVE painting.stamp }
DETACH DELETE artist
