// Delete the suggestion edges from row.influenced to each of row.influencers.
UNWIND $rows AS row
MATCH (:Artist {id: row.influenced})-[edge:MAY_BE_INFLUENCED_BY]->(influencer:Artist)
WHERE influencer.id IN row.influencers
DELETE edge
