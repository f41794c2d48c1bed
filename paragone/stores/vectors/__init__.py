"""Vector storage: the Qdrant server in PARAGONE_QDRANT_URL, or else embedded Qdrant."""

from paragone.home import Home
from paragone.settings import Settings
from paragone.stores.vectors.base import Hit, Points, VectorQuery
from paragone.stores.vectors.reader import VectorReader
from paragone.stores.vectors.store import VectorStore

__all__ = ["Hit", "Points", "VectorQuery", "VectorReader", "VectorStore", "create_vector_store"]


def create_vector_store(home: Home, settings: Settings, namespace: str = "") -> VectorStore:
    """Return the home's store. Stores with different `namespace`s share no vectors."""
    # qdrant-client is slow to import, so only the engine in use is loaded.
    if settings.qdrant_url:
        from paragone.stores.vectors.server import ServerStore

        return ServerStore.from_url(settings.qdrant_url, settings.qdrant_api_key, home, namespace)
    from paragone.stores.vectors.embedded import EmbeddedStore

    return EmbeddedStore(home.vectors / namespace)
