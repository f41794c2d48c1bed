// Upsert edges for documented influences.
UNWIND $rows AS row
MATCH (influenced:Artist {id: row.influenced}), (influencer:Artist {id: row.influencer})
MERGE (influenced)-[edge:INFLUENCED_BY {origin: row.origin}]->(influencer)
SET edge.source = row.source
