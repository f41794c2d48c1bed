// Upsert edges for suggested influences. Each row names its artists by element id.
UNWIND $rows AS row
MATCH (influenced), (influencer)
WHERE elementId(influenced) = row.influenced AND elementId(influencer) = row.influencer
MERGE (influenced)-[edge:MAY_BE_INFLUENCED_BY]->(influencer)
SET edge += row {.rank, .score, .stability, .caveats, .partNames, .partValues, .evidence, .stamp}
