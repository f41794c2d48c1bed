// Compute betweenness from a sample of $samplingSize source nodes.
CALL gds.betweenness.stream(
  $graphName, {samplingSize: $samplingSize, samplingSeed: 0, concurrency: 1}
)
YIELD nodeId, score
RETURN score ORDER BY nodeId
