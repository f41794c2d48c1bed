"""Candidate search over the region vectors in Qdrant."""

import math
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from paragone.analysis.array_types import FloatArray
from paragone.analysis.details import REGION_DIMENSION, Grid
from paragone.detail_index.grid_cache import GridCache
from paragone.model.filters import Filter
from paragone.stores.vectors import Points, VectorQuery, VectorReader

REGION_VECTOR_NAME = "region"
VECTOR_NAMESPACE = "details"
MAX_FILTER_ID_COUNT = 5_000
"""Longest list of ids that is sent to Qdrant, which parses it again for each query vector."""

_SCALE = 300
"""Maps components within 0.42 of zero, 5 standard deviations of a unit vector's, to a byte."""
_NO_PAINTINGS = Filter(artists=())


def quantize_region_vectors(vectors: FloatArray) -> NDArray[np.uint8]:
    """Scale and shift unit vectors into bytes, which preserves the order of their distances."""
    return np.asarray((vectors * _SCALE + 128).round().clip(0, 255), np.uint8)


def build_region_points(vectors_by_id: Mapping[str, NDArray[np.uint8]]) -> Points:
    """Return one point per region, whose payload is its painting's id.

    A painting's metadata, repeated for each region, would take more space than its patch grid.
    """
    ids = [id for id, vectors in vectors_by_id.items() for _ in vectors]
    matrix = np.concatenate([np.empty((0, REGION_DIMENSION), np.uint8), *vectors_by_id.values()])
    missing, vectors = [None] * len(ids), {REGION_VECTOR_NAME: matrix}
    return Points(ids, vectors, missing, missing, missing, missing, missing, has_metadata=False)


@dataclass(frozen=True)
class FilteredGridIndex:
    """A `GridIndex` of the paintings in `digest_by_id` that are not in `excluded_ids`."""

    grids: GridCache
    reader: VectorReader
    digest_by_id: Mapping[str, str]
    excluded_ids: Set[str] = frozenset()
    """A subset of the keys of `digest_by_id`."""

    def get_grid(self, key: str) -> Grid:
        return self.grids.read_grid(self.digest_by_id[key])

    def search_regions(
        self, vectors: FloatArray, limit: int
    ) -> Sequence[Sequence[tuple[str, float]]]:
        base_query = self._base_query
        queries = [
            replace(base_query, vector=vector, limit=limit * base_query.limit)
            for vector in quantize_region_vectors(vectors).astype(np.float32)
        ]
        # For unit vectors, the dot product is 1 - distance² / 2.
        return [
            [
                (hit.id, 1 - (hit.distance / _SCALE) ** 2 / 2)
                for hit in hits
                if hit.id not in self.excluded_ids
            ][:limit]
            for hits in self.reader.search(REGION_VECTOR_NAME, queries)
        ]

    @cached_property
    def _base_query(self) -> VectorQuery:
        """The filter of every query. Its `limit` is the number of hits to request per result."""
        query = VectorQuery(np.zeros(REGION_DIMENSION, np.float32), limit=1)
        excluded_count = len(self.excluded_ids)
        allowed_count = len(self.digest_by_id) - excluded_count
        if min(allowed_count, excluded_count) > MAX_FILTER_ID_COUNT:
            return replace(query, limit=math.ceil(len(self.digest_by_id) / allowed_count))
        if excluded_count <= allowed_count:
            return replace(query, exclude=self.excluded_ids)
        allowed_ids = self.digest_by_id.keys() - self.excluded_ids
        return replace(query, filter=_NO_PAINTINGS, include=allowed_ids)
