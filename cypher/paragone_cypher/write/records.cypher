// Create record versions that are visible from $edition onwards.
UNWIND $rows AS row
CREATE (:Record {id: row.id, since: $edition, data: row.data})
