"""Readers for museum catalogs: IIIF, Linked Art, LIDO, exports and APIs."""
