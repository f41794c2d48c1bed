// Return each pair of artist ids that has a rejected, disputed or confirmed edge.
MATCH (influenced:Artist)-[edge:MAY_BE_INFLUENCED_BY|INFLUENCED_BY]->(influencer:Artist)
WHERE edge.rejected OR edge.disputed OR edge.origin = 'confirmed'
RETURN [influenced.id, influencer.id] AS pair
