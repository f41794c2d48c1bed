// Which influences have reviews confirmed, rejected or disputed?
MATCH (artist:Artist)-[influence:MAY_BE_INFLUENCED_BY|INFLUENCED_BY]->(source:Artist)
WITH artist, source, influence, CASE
  WHEN influence.rejected THEN 'rejected'
  WHEN influence.disputed THEN 'disputed'
  WHEN influence.origin = 'confirmed' THEN 'confirmed'
END AS verdict
WHERE verdict IS NOT NULL
RETURN source.name AS source, artist.name AS artist, verdict, influence.source AS citation
ORDER BY verdict, artist, source
