// Which two paintings look most alike? The 25 closest pairs that GDS's kNN finds.
MATCH (painting:Painting) WHERE painting.vector IS NOT NULL
WITH gds.graph.project(randomUUID(), painting, null,
       {sourceNodeProperties: painting {.vector}, targetNodeProperties: null}) AS graph
WHERE graph IS NOT NULL
CALL gds.knn.stream(graph.graphName,
       {nodeProperties: {vector: 'EUCLIDEAN'}, topK: 10, randomSeed: 0, concurrency: 1})
YIELD node1, node2, similarity
WITH graph, gds.util.asNode(node1) AS one, gds.util.asNode(node2) AS other, similarity
WHERE one.id < other.id
WITH graph, one, other, similarity ORDER BY similarity DESC LIMIT 25
WITH graph, collect({one: one, other: other, similarity: similarity}) AS pairs
CALL gds.graph.drop(graph.graphName) YIELD nodeCount
UNWIND pairs AS pair
RETURN pair.one.id AS id, pair.one.title AS title, pair.other.id AS otherId,
       pair.other.title AS otherTitle, pair.similarity AS similarity
ORDER BY similarity DESC
