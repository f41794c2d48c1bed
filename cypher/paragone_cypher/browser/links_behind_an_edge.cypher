// Which visual links connect two artists' paintings? Sorted by distance, closest first.
// Each parameter is an id or part of a name:   :param {source: 'turner', artist: 'van gogh'}
WITH reduce(text = '', letter IN split(normalize(toLower($source), NFD), '') |
       text + CASE WHEN letter =~ '[\u0300-\u036f]' THEN '' ELSE letter END) AS sourceText,
     reduce(text = '', letter IN split(normalize(toLower($artist), NFD), '') |
       text + CASE WHEN letter =~ '[\u0300-\u036f]' THEN '' ELSE letter END) AS artistText
MATCH (artist:Artist), (source:Artist)
WHERE (artist.id = $artist OR artist.searchText CONTAINS artistText)
  AND (source.id = $source OR source.searchText CONTAINS sourceText)
  AND artist <> source
MATCH path = (artist)-[byArtist:PAINTED]->(:Painting)-[:HAS_LINK|TO]-(link:Link)
             -[:HAS_LINK|TO]-(:Painting)<-[bySource:PAINTED]-(source)
WHERE byArtist.attribution IN ['by', 'attributed to']
  AND bySource.attribution IN ['by', 'attributed to']
RETURN path, link.distance AS distance
ORDER BY distance
LIMIT 12
