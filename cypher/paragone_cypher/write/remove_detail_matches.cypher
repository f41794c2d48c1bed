// Delete matches between details.
UNWIND $rows AS row
MATCH (:Detail {id: row.one})-[edge:MATCHES {id: row.id}]->()
DELETE edge
