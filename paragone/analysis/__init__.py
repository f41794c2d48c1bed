"""Compute vectors, links, influence scores and paths from feature arrays. Performs no I/O."""
