// Delete details and their edges.
UNWIND $rows AS id
MATCH (detail:Detail {id: id})
DETACH DELETE detail
