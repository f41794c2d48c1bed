"""Parsers for the dates, makers, names and identifiers in catalogs."""
