// Which paintings look most like $painting? The 20 nearest in the vector index.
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
CALL db.index.vector.queryNodes('painting_vectors', 100, painting.vector) YIELD node AS other, score
WHERE other <> painting
RETURN painting.title AS painting, other.id AS id, other.title AS similar,
       sqrt(1 / score - 1) AS distance, other.imageUrl AS imageUrl, other.pageUrl AS pageUrl
ORDER BY distance
LIMIT 20
