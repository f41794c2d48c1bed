// Return the artists that other artists were merged into.
MATCH (artist:Artist)
WHERE size(artist.formerIds) > 0
RETURN properties(artist) AS artist
