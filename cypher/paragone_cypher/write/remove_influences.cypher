// Delete the documented influences that are not in $influencers, which maps an artist id to a list of ids.
MATCH (influenced:Artist)-[edge:INFLUENCED_BY {origin: 'documented'}]->(influencer:Artist)
WHERE NOT influencer.id IN coalesce($influencers[influenced.id], [])
DELETE edge
