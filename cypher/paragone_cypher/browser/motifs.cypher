// Which motifs occur in the most paintings? The paintings are listed in order of date.
MATCH (motif:Motif)<-[:SHOWS]-(:Detail)<-[:HAS_DETAIL]-(painting:Painting)
WITH DISTINCT motif, painting ORDER BY painting.earliest, painting.id
RETURN motif.id AS id, count(painting) AS paintings, min(painting.earliest) AS earliest,
       max(painting.latest) AS latest, collect(painting.title) AS titles
ORDER BY paintings DESC, id
LIMIT 25
