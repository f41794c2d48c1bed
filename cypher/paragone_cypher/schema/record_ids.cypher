// Index records by painting id. Not unique: each edition that changes a painting adds a record.
CREATE INDEX record_ids IF NOT EXISTS FOR (record:Record) ON (record.id)
