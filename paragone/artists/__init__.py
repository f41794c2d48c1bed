"""Decide which artist a name refers to, for ingests and for corrections between ingests."""
