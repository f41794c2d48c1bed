// Return the names of the GDS projections that start with $prefix.
CALL gds.graph.list() YIELD graphName
WHERE graphName STARTS WITH $prefix
RETURN graphName
