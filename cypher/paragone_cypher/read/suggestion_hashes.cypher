// Return the content hash of each suggestion edge, grouped by influenced artist.
MATCH (influenced:Artist)-[edge:MAY_BE_INFLUENCED_BY]->(influencer:Artist)
RETURN influenced.id AS influenced, collect(influencer.id) AS influencers,
       collect(coalesce(edge.stamp, '')) AS contentHashes
