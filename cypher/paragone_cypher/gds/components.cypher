// Compute weakly connected components.
CALL gds.wcc.stream($graphName) YIELD nodeId, componentId
RETURN componentId ORDER BY nodeId
