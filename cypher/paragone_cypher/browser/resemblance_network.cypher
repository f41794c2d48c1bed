// Whose paintings look alike? The 100 most central artists, and the edges among them.
MATCH (artist:Artist)
WITH artist ORDER BY artist.pageRank DESC, artist.id LIMIT 100
WITH collect(artist) AS artists
UNWIND artists AS artist
OPTIONAL MATCH (artist)-[edge:RESEMBLES]->(other) WHERE other IN artists
RETURN artist, edge, other
