// Compute the degree of each artist.
CALL gds.degree.stream($graphName) YIELD nodeId, score
RETURN score ORDER BY nodeId
