"""Neo4j reads and writes.

`Record`, `Source`, `Identity` and `Review` nodes are user-owned data. `Edition`, `Artist` and the
edges between artists are replaced in one transaction. `Painting`, `Link` and `Style` nodes are
synchronised afterwards, for ad hoc Cypher queries; the API never reads them.
"""
