// Upsert reviews under the next revision, which invalidates readers' cached views.
MATCH (edition:Edition {home: $home})
SET edition.revision = edition.revision + 1
WITH edition
UNWIND $rows AS row
MERGE (review:Review {id: row.id})
SET review += row, review.revision = edition.revision
