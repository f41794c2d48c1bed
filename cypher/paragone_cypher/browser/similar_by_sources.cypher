// Which paintings like $painting are by those who influenced its maker, within two steps?
// The parameter is an id, an accession number or part of a title:   :param {painting: 'starry night'}
WITH reduce(text = '', letter IN split(normalize(toLower($painting), NFD), '') |
       text + CASE WHEN letter =~ '[\u0300-\u036f]' THEN '' ELSE letter END) AS paintingText
MATCH (painting:Painting)
WHERE $painting IN [painting.id, painting.accession] OR painting.searchText CONTAINS paintingText
WITH painting
ORDER BY $painting IN [painting.id, coalesce(painting.accession, '')] DESC,
         size(painting.searchText), painting.id
LIMIT 1
WITH painting WHERE painting.vector IS NOT NULL
MATCH (painting)<-[byArtist:PAINTED]-(artist:Artist)
  (()-[step:MAY_BE_INFLUENCED_BY|INFLUENCED_BY]->()
   WHERE coalesce(step.rank, 0) <= 5 AND step.rejected IS NULL AND step.disputed IS NULL){1,2}
  (source:Artist)
WHERE byArtist.attribution IN ['by', 'attributed to'] AND source <> artist
WITH painting, source, min(size(step)) AS steps
MATCH (source)-[bySource:PAINTED]->(other:Painting)
WHERE bySource.attribution IN ['by', 'attributed to'] AND coalesce(other.earliest <= painting.latest, true)
RETURN painting.title AS painting, other.id AS id, other.title AS similar, source.name AS source, steps,
       sqrt(1 / vector.similarity.euclidean(painting.vector, other.vector) - 1) AS distance,
       other.imageUrl AS imageUrl
ORDER BY distance
LIMIT 20
