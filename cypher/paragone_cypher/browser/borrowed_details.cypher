// Which details recur in a work known to be later, by another artist? Best match first.
MATCH path = (source:Artist)-[bySource:PAINTED]->(earlier:Painting)-[:HAS_DETAIL]->(:Detail)
             -[edge:MATCHES]-(:Detail)<-[:HAS_DETAIL]-(later:Painting)
             <-[byArtist:PAINTED]-(artist:Artist)
WHERE earlier.latest < later.earliest AND artist <> source
  AND byArtist.attribution IN ['by', 'attributed to']
  AND bySource.attribution IN ['by', 'attributed to']
RETURN path, edge.score AS score, edge.mirrored AS mirrored
ORDER BY score DESC, edge.id
LIMIT 25
