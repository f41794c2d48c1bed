// Project a graph of artist indices into GDS. A row with a null target adds only its node.
UNWIND $edges AS edge
RETURN gds.graph.project($graphName, edge[0], edge[1], {}, {undirectedRelationshipTypes: ['*']})
