// Who influenced whom? Each artist's top-ranked suggestion and documented influences.
MATCH (artist:Artist)-[claim:MAY_BE_INFLUENCED_BY|INFLUENCED_BY]->(source:Artist)
WHERE coalesce(claim.rank, 1) = 1 AND claim.rejected IS NULL AND claim.disputed IS NULL
RETURN artist, claim, source
ORDER BY artist.pageRank DESC, artist.id, source.id
LIMIT 200
