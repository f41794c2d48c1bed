// Return the content hash of each Painting node, which also covers its links.
MATCH (painting:Painting)
RETURN painting.id AS id, painting.stamp AS contentHash
