// Which top-ranked suggestions are neither documented nor reviewed?
MATCH (artist:Artist)-[suggestion:MAY_BE_INFLUENCED_BY]->(source:Artist)
WHERE suggestion.rank <= 5 AND suggestion.rejected IS NULL
  AND NOT EXISTS { (artist)-[:INFLUENCED_BY]->(source) }
WITH artist, source, suggestion
ORDER BY suggestion.score DESC, suggestion.rank, artist.id, source.id LIMIT 25
RETURN source.name AS source, artist.name AS artist, suggestion.score AS score,
       suggestion.stability AS stability, suggestion.caveats AS caveats
