// Delete the resemblance edges that are not in $neighbours, which maps an artist id to a list of ids.
MATCH (one:Artist)-[edge:RESEMBLES]->(other:Artist)
WHERE NOT other.id IN coalesce($neighbours[one.id], [])
DELETE edge
