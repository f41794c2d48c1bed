"""Ranked full-text search over numbered rows, on SQLite FTS5 and RapidFuzz; no I/O."""
