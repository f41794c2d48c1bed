// Which communities does GDS find when each resemblance is weighted by its similarity?
MATCH (artist:Artist)
OPTIONAL MATCH (artist)-[edge:RESEMBLES]->(other)
WITH gds.graph.project(randomUUID(), artist, other,
       {relationshipProperties: {similarity: coalesce(edge.similarity, 0.0)}},
       {undirectedRelationshipTypes: ['*']}) AS graph
CALL gds.louvain.stream(graph.graphName, {relationshipWeightProperty: 'similarity', concurrency: 1})
YIELD nodeId, communityId
WITH graph, communityId, collect(gds.util.asNode(nodeId).name) AS names
WITH graph, collect(names) AS schools
CALL gds.graph.drop(graph.graphName) YIELD nodeCount
UNWIND schools AS artists
RETURN size(artists) AS artistCount, artists
ORDER BY artistCount DESC
