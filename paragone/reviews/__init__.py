"""The rules of reviews: validation, their combined effect, and corrections to records.

Nothing here performs I/O. Queries, ingests and the Neo4j edges all use one `ReviewState`.
"""
