// Who may have influenced $artist, and which pair of paintings is the best evidence for each?
// The parameter is an id or part of a name:   :param {artist: 'van gogh'}
WITH reduce(text = '', letter IN split(normalize(toLower($artist), NFD), '') |
       text + CASE WHEN letter =~ '[\u0300-\u036f]' THEN '' ELSE letter END) AS artistText
MATCH (artist:Artist)-[suggestion:MAY_BE_INFLUENCED_BY]->(source:Artist)
WHERE (artist.id = $artist OR artist.searchText CONTAINS artistText)
  AND suggestion.rank <= 5 AND suggestion.rejected IS NULL
OPTIONAL MATCH (work:Painting {id: suggestion.evidence[0]}),
               (sourceWork:Painting {id: suggestion.evidence[1]})
RETURN artist.name AS artist, suggestion.rank AS rank, source.name AS source,
       suggestion.score AS score, suggestion.caveats AS caveats,
       work.title AS painting, sourceWork.title AS mayDrawOn
ORDER BY artist, rank
