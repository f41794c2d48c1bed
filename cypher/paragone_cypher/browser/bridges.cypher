// Which artists connect communities? Those with a resemblance edge to another community.
MATCH (artist:Artist)-[edge:RESEMBLES]-(other:Artist)
WHERE artist.community <> other.community
WITH artist, other ORDER BY edge.links DESC, other.id
RETURN artist.name AS name, artist.community AS school, artist.betweenness AS betweenness,
       collect(DISTINCT other.community) AS reaches, collect(other.name) AS through,
       artist.id AS id
ORDER BY betweenness DESC, id
LIMIT 25
