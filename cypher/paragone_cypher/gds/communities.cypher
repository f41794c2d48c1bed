// Detect communities with Leiden. The fixed seed makes the result deterministic.
CALL gds.leiden.stream($graphName, {randomSeed: 0, concurrency: 1}) YIELD nodeId, communityId
RETURN communityId ORDER BY nodeId
