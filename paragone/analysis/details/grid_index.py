"""The interface through which search and discovery read an index, and an in-memory index."""

from collections.abc import Mapping, Sequence
from typing import Protocol

import numpy as np

from paragone.analysis.array_types import FloatArray
from paragone.analysis.details.grids import Grid
from paragone.analysis.details.region_vectors import REGION_DIMENSION, compute_region_vectors

_SAMPLE_STRIDE = 32


class GridIndex[Key](Protocol):
    def get_grid(self, key: Key) -> Grid: ...

    def search_regions(
        self, vectors: FloatArray, limit: int
    ) -> Sequence[Sequence[tuple[Key, float]]]:
        """Return each vector's `limit` nearest regions as (key, dot product), best first.

        Filters apply here: callers read only the grids of keys that this returns.
        """


class InMemoryGridIndex[Key]:
    """A `GridIndex` that searches exhaustively."""

    def __init__(self, grids: Mapping[Key, Grid]) -> None:
        self._grids = grids
        vectors = [compute_region_vectors(grid) for grid in grids.values()]
        self._keys = [key for key, rows in zip(grids, vectors, strict=True) for _ in rows]
        self._vectors = np.vstack([np.empty((0, REGION_DIMENSION), np.float32), *vectors])

    def get_grid(self, key: Key) -> Grid:
        return self._grids[key]

    def search_regions(self, vectors: FloatArray, limit: int) -> list[list[tuple[Key, float]]]:
        results = []
        for scores in vectors @ self._vectors.T:
            # The rank `limit` of a sample is a lower bound, and costs less than partitioning all.
            sample = scores[::_SAMPLE_STRIDE]
            bound = np.partition(sample, -limit)[-limit] if len(sample) >= limit else -np.inf
            rows = np.flatnonzero(scores >= bound)
            rows = rows[np.argsort(-scores[rows])[:limit]]
            keys = (self._keys[row] for row in rows.tolist())
            results.append(list(zip(keys, scores[rows].tolist(), strict=True)))
        return results


def compute_region_margins[Key](
    index: GridIndex[Key], vectors: FloatArray, limit: int
) -> tuple[list[Key], FloatArray]:
    """Return the keys among each vector's `limit` nearest regions, and their margins.

    A margin is how far the key's best region exceeds the vector's last result. The margins have
    one row per key and one column per vector.
    """
    results = index.search_regions(vectors, limit)
    keys = list(dict.fromkeys(key for neighbours in results for key, _ in neighbours))
    row_by_key = {key: row for row, key in enumerate(keys)}
    margins = np.zeros((len(keys), len(vectors)), np.float32)
    for column, neighbours in enumerate(results):
        for key, score in reversed(neighbours):
            margins[row_by_key[key], column] = score - neighbours[-1][1]
    return keys, margins
