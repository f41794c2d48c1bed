// Return every documented influence, including disputed ones.
MATCH (influenced:Artist)-[edge:INFLUENCED_BY {origin: 'documented'}]->(influencer:Artist)
RETURN edge {.origin, .source, influenced: influenced.id, influencer: influencer.id} AS influence
ORDER BY influenced.id, influencer.id
