"""Engine-independent search over one edition's vectors."""

import logging
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from operator import attrgetter
from typing import ClassVar

from paragone.cancellation import check_cancelled
from paragone.model.edition import TEXT_VECTOR_NAME
from paragone.stores.vectors.base import Hit, VectorQuery
from paragone.stores.vectors.payload import Json

logger = logging.getLogger(__name__)

MAX_EXACT_SEARCH_POINTS = 20_000
"""Collections up to this point count use exact search; larger ones use HNSW."""
LARGE_ARTIST_THRESHOLD = 512
QUANTIZATION_PARAMS: Json = {"rescore": True, "oversampling": 3}
"""HNSW searches int8-quantised vectors; the top candidates are rescored at full precision."""
EXTRA_HITS = 2


def get_hnsw_m(lens: str) -> int:
    """Return HNSW's `m`. The text vector gets no index, which would double the build time."""
    return 0 if lens == TEXT_VECTOR_NAME else 16


class VectorReader(ABC):
    """Thread-safe reader of one edition's vectors."""

    max_batch_hits: ClassVar[int] = 10_000
    """The most hits that one store call requests, unless it has a single query."""

    def __init__(self, point_count: int) -> None:
        self._point_count = point_count

    @cached_property
    def _large_artists(self) -> set[str]:
        """Lazy, because a store whose points have no metadata cannot count them by artist."""
        if self._point_count <= LARGE_ARTIST_THRESHOLD:
            return set()
        counts = self._count_points_by_artist(self._point_count // LARGE_ARTIST_THRESHOLD)
        return {artist for artist, count in counts.items() if count > LARGE_ARTIST_THRESHOLD}

    def search(self, lens: str, vector_queries: Sequence[VectorQuery]) -> list[list[Hit]]:
        """Return the nearest paintings for each query, sorted by Euclidean distance, then id.

        Qdrant truncates ties arbitrarily, which would repeat or drop paintings across pages, so a
        query is retried with a larger limit until all ties are included.
        """
        start_time = time.perf_counter()
        results: list[list[Hit]] = [[] for _ in vector_queries]
        limits = {
            index: query.limit + EXTRA_HITS
            for index, query in enumerate(vector_queries)
            if query.limit
        }
        while limits:
            current_limits, limits = limits, {}
            batch = [
                replace(vector_queries[index], limit=limit)
                for index, limit in current_limits.items()
            ]
            for (index, limit), hits in zip(
                current_limits.items(), self._query_in_batches(lens, batch), strict=True
            ):
                hits.sort(key=attrgetter("distance", "id"))
                results[index] = hits[: vector_queries[index].limit]
                if len(hits) == limit and hits[-1].distance == results[index][-1].distance:
                    limits[index] = limit * 4
        elapsed_ms = 1000 * (time.perf_counter() - start_time)
        logger.debug("Ran %d searches under lens %s in %.0f ms", len(results), lens, elapsed_ms)
        return results

    def count(self) -> int:
        return self._point_count

    def _query_in_batches(
        self, lens: str, vector_queries: Sequence[VectorQuery]
    ) -> Iterator[list[Hit]]:
        """Split `vector_queries`, since a store call cannot be cancelled and buffers every hit."""
        batch_size = max(1, self.max_batch_hits // max(query.limit for query in vector_queries))
        for start in range(0, len(vector_queries), batch_size):
            check_cancelled()
            yield from self._query_neighbours(lens, vector_queries[start : start + batch_size])

    def _build_search_params(self, query: VectorQuery) -> Json:
        # Use exact search when `without_artists` excludes an artist with more than 512 points:
        # HNSW recall drops at any `hnsw_ef`.
        excludes_large_artist = any(a in self._large_artists for a in query.filter.without_artists)
        hnsw_ef = round(200 * (self._point_count / 100_000) ** 0.4) + 1
        return {
            "hnsw_ef": hnsw_ef,
            "exact": excludes_large_artist or self._point_count <= MAX_EXACT_SEARCH_POINTS,
        }

    @abstractmethod
    def _query_neighbours(
        self, lens: str, vector_queries: Sequence[VectorQuery]
    ) -> list[list[Hit]]: ...

    @abstractmethod
    def _count_points_by_artist(self, limit: int) -> dict[str, int]:
        """Return the point counts of the `limit` artists with the most points."""

    @abstractmethod
    def close(self) -> None: ...
