// Which documented influences do the suggestions miss? Sorted by rank, worst first.
MATCH (artist:Artist)-[influence:INFLUENCED_BY {origin: 'documented'}]->(source:Artist)
WHERE influence.disputed IS NULL
OPTIONAL MATCH (artist)-[suggestion:MAY_BE_INFLUENCED_BY]->(source)
RETURN source.name AS source, artist.name AS artist, suggestion.rank AS rank,
       influence.source AS citation
ORDER BY rank DESC, artist, source
