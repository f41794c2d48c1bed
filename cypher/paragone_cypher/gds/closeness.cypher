// Compute closeness centrality for each artist.
CALL gds.closeness.stream($graphName, {useWassermanFaust: $wholeGraph}) YIELD nodeId, score
RETURN score ORDER BY nodeId
