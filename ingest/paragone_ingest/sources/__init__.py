"""Readers that convert directories, tables and catalogs to records."""
