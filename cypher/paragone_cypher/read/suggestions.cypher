// Return each artist's suggested influences, sorted by rank.
MATCH (influenced:Artist)
WITH influenced ORDER BY influenced.id
RETURN COLLECT {
  MATCH (influenced)-[edge:MAY_BE_INFLUENCED_BY]->(influencer:Artist)
  RETURN edge {
    .rank, .score, .stability, .caveats, .partNames, .partValues,
    influenced: influenced.id, influencer: influencer.id
  } ORDER BY edge.rank
} AS suggestions
