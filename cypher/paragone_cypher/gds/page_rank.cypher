// Compute PageRank for each artist.
CALL gds.pageRank.stream($graphName, {maxIterations: 200, tolerance: 1e-9, concurrency: 1})
YIELD nodeId, score
RETURN score ORDER BY nodeId
