// Delete paintings and their links, and clear the content hashes of paintings that linked to them.
UNWIND $rows AS id
MATCH (painting:Painting {id: id})
CALL (painting) { MATCH (painting)<-[:TO]-(:Link)<-[:HAS_LINK]-(other) REMOVE other.stamp }
CALL (painting) { MATCH (painting)-[:HAS_LINK|TO]-(link:Link) DETACH DELETE link }
DETACH DELETE painting
