// Every match between two details.
MATCH (one:Detail)-[edge:MATCHES]->(other:Detail)
RETURN edge.id AS id, one.id AS one, other.id AS other, edge.score AS score,
       edge.mirrored AS mirrored
