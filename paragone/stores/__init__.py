"""Neo4j, Qdrant, and the local Neo4j process."""
