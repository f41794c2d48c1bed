// Store the identity assigned to each artist id, so that ids are stable across ingests.
// $data maps an id to its JSON. Matching by this map, not by MERGE, needs no index.
CALL () {
  MATCH (identity:Identity) WHERE $data[coalesce(identity.id, '')] IS NULL
  DETACH DELETE identity
}
CALL () {
  MATCH (identity:Identity)
  SET identity.data = $data[identity.id]
  RETURN collect(identity.id) AS storedIds
}
UNWIND keys($data) AS id
WITH id WHERE NOT id IN storedIds
CREATE (:Identity {id: id, data: $data[id]})
