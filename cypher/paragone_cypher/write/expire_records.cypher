// Expire the current record version of each painting id in $rows as of $edition.
UNWIND $rows AS id
MATCH (record:Record {id: id})
WHERE record.until IS NULL
SET record.until = $edition
