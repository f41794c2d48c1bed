"""Entity resolution: map the makers named in records to the artists of a collection."""

from paragone_ingest.artists.entity_resolution import ArtistResolution, resolve_artists

__all__ = ["ArtistResolution", "resolve_artists"]
