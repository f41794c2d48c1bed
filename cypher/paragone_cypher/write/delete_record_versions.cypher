// Delete the record versions not visible in any edition from $oldestEdition to $newestEdition.
MATCH (record:Record)
WHERE record.since > $newestEdition OR record.until <= $oldestEdition
CALL (record) { DETACH DELETE record } IN TRANSACTIONS OF 10000 ROWS
