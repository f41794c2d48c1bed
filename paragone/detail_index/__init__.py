"""Storage of the detail index, which an ingest writes and queries read."""
