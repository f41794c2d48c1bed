// Return every artist, with centrality scores.
MATCH (artist:Artist)
RETURN properties(artist) AS artist
ORDER BY artist.id
