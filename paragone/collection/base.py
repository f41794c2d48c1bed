"""Store connections and the cached view, shared by the mixins of `Collection`."""

import copy
import logging
import threading
from typing import Self

from paragone.home import Home
from paragone.progress import Progress, ignore_progress
from paragone.queries.snapshot import EditionSnapshot
from paragone.queries.view import CollectionView
from paragone.reviews.state import ReviewState
from paragone.settings import Settings
from paragone.stores.graph.integrity import check_database
from paragone.stores.graph.lazy_database import LazyDatabase
from paragone.stores.graph.reviews import read_recent_reviews, read_reviews
from paragone.stores.graph.version_cache import Version, VersionCache
from paragone.stores.vectors import create_vector_store

logger = logging.getLogger(__name__)


class CollectionBase:
    def __init__(
        self, home: Home, settings: Settings, progress: Progress = ignore_progress
    ) -> None:
        self.home, self.settings = home, settings
        self.database = LazyDatabase(home, settings, progress)
        try:
            self.vectors = create_vector_store(home, settings)
        except BaseException:
            self.close()
            raise
        self._version_cache = VersionCache(self.database)
        self._cached_view: CollectionView | None = None
        self._is_pinned = False
        self._load_lock = threading.Lock()

    @property
    def view(self) -> CollectionView:
        """The current edition with its reviews applied. Internal: use the query methods."""
        view = self._cached_view
        if view and (self._is_pinned or view.version == self._version_cache.get_version()):
            return view
        with self._load_lock:
            version, view = self._version_cache.get_version(), self._cached_view
            if not view or view.version != version:
                self._cached_view = view = self._load_view(version, view)
            return view

    def _load_view(self, version: Version, previous: CollectionView | None) -> CollectionView:
        """Load the view of `version`, reading only the reviews that `previous` lacks."""
        edition_number, revision = version
        logger.info("Loading edition %d at review revision %d", edition_number, revision)
        if previous and previous.version[0] == edition_number and previous.version[1] < revision:
            recent_reviews = read_recent_reviews(self.database, previous.version[1])
            review_state = previous.review_state.with_reviews(recent_reviews)
            return CollectionView(previous.snapshot, revision, review_state, previous)
        if not edition_number:
            # The database may have been emptied since it was opened.
            check_database(self.database, self.settings)
        snapshot = EditionSnapshot(self.database, self.vectors, self.settings)
        review_state = ReviewState.from_reviews(read_reviews(self.database), snapshot.graph.artists)
        return CollectionView(snapshot, revision, review_state)

    def pinned(self) -> Self:
        """Fix the edition and reviews, so that several calls give consistent results.

        Returns:
            A collection that shares this one's connection. It can be queried until two more
            editions have been published.
        """
        view, pinned = self.view, copy.copy(self)
        pinned._cached_view, pinned._is_pinned = view, True
        return pinned

    def check_health(self) -> dict[str, bool]:
        """Check the connection to each store, starting the local Neo4j if it is not running.

        Returns:
            Whether the store is reachable, for the keys "neo4j" and "qdrant".
        """
        return {"neo4j": self.database.is_healthy(), "qdrant": self.vectors.is_healthy()}

    def close(self) -> None:
        """Close the connection. The local Neo4j stops once no process is connected to it."""
        self._cached_view = None
        self.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
