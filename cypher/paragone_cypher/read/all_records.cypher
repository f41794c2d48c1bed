// Return the next page of records with id greater than $after that are visible in $edition.
MATCH (record:Record)
WHERE record.id > $after
  AND record.since <= $edition AND coalesce($edition < record.until, true)
WITH record ORDER BY record.id LIMIT 5000
RETURN collect(record.data) AS records, max(record.id) AS lastId
