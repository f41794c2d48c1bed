// Drop the GDS projection $graphName if it exists.
CALL gds.graph.drop($graphName, false) YIELD graphName
RETURN graphName
