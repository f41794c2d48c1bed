"""Repeated ingests of a source: its identity, remembered options and hidden paintings."""
