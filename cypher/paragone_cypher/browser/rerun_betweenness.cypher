// What betweenness does GDS compute on the current resemblance graph?
// Each edge is matched once and isolated artists are kept. Any GDS algorithm can be substituted.
MATCH (artist:Artist)
OPTIONAL MATCH (artist)-[:RESEMBLES]->(other)
WITH gds.graph.project(randomUUID(), artist, other, {}, {undirectedRelationshipTypes: ['*']}) AS graph
CALL gds.betweenness.stream(graph.graphName) YIELD nodeId, score
WITH graph, collect({artist: gds.util.asNode(nodeId), paths: score}) AS results
CALL gds.graph.drop(graph.graphName) YIELD nodeCount
UNWIND results AS result
RETURN result.artist.name AS name, result.paths AS shortestPaths,
       result.artist.betweenness AS publishedShare
ORDER BY shortestPaths DESC, name
