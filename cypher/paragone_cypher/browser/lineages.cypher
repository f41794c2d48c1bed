// Which influence paths lead from $source to $artist? Sorted by score, highest first.
// Each parameter is an id or part of a name:   :param {source: 'turner', artist: 'van gogh'}
WITH reduce(text = '', letter IN split(normalize(toLower($source), NFD), '') |
       text + CASE WHEN letter =~ '[\u0300-\u036f]' THEN '' ELSE letter END) AS sourceText,
     reduce(text = '', letter IN split(normalize(toLower($artist), NFD), '') |
       text + CASE WHEN letter =~ '[\u0300-\u036f]' THEN '' ELSE letter END) AS artistText
MATCH (artist:Artist)
WHERE artist.id = $artist OR artist.searchText CONTAINS artistText
// Traverse backwards in time: an artist has few influencers but may have many followers.
MATCH path = (artist)
  (()-[step:MAY_BE_INFLUENCED_BY|INFLUENCED_BY]->()
   WHERE coalesce(step.rank, 0) <= 5 AND step.rejected IS NULL AND step.disputed IS NULL){1,4}
WITH sourceText, path, reverse(nodes(path)) AS lineage,
     reduce(product = 1.0, edge IN step | product * coalesce(edge.score, 1.0)) AS score
WHERE (lineage[0].id = $source OR lineage[0].searchText CONTAINS sourceText)
  // No artist repeats, and each was active no later than the last active year of every successor.
  AND all(i IN range(0, size(lineage) - 2) WHERE all(later IN lineage[i + 1..]
        WHERE later <> lineage[i] AND coalesce(lineage[i].activeFrom <= later.activeTo, true)))
// A step that is both suggested and documented counts once, as documented.
WITH lineage, path, score ORDER BY score DESC
WITH lineage, max(score) AS score, collect(path)[0] AS path
RETURN [node IN lineage | node.name] AS artists, score, path
ORDER BY score DESC, size(lineage), [node IN reverse(lineage) | node.id]
LIMIT 10
