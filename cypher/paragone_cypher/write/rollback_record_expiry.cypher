// Clear `until` where it was set for an edition that was never activated.
MATCH (record:Record)
WHERE record.until > $newestEdition
CALL (record) { REMOVE record.until } IN TRANSACTIONS OF 10000 ROWS
