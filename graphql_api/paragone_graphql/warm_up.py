"""Loads at startup what the first requests would otherwise wait for."""

from contextlib import suppress

from paragone.collection import Collection
from paragone.errors import ParagoneError


def warm_caches(collection: Collection) -> None:
    """Load the edition, its vectors, its suggestions and its text and column indices."""
    with suppress(ParagoneError):
        for painting in collection.paintings(first=1):
            collection.similar(painting.id)
            collection.open_suggestions(first=1)
            collection.paintings(painting.id, first=1)
