"""Express a distance as a percentile of a collection's links between artists."""

from dataclasses import dataclass

import numpy as np

from paragone.analysis.array_types import FloatArray
from paragone.analysis.neighbours import find_nearest_neighbours
from paragone.analysis.result import AnalysisArrays

_MAX_STORED_ROWS = 20_000
_MAX_SEARCHED_ROWS = 1000
_MIN_SEARCHED_ROWS = 200
_MAX_COMPARISONS = 50_000_000


@dataclass(frozen=True)
class LinkDistribution:
    """The sorted distances from a sample of paintings to their nearest works by other artists."""

    distances: FloatArray

    @classmethod
    def from_stored_links(cls, arrays: AnalysisArrays) -> LinkDistribution:
        """Use the edition's links. Rows are sorted by a hash, so the first are a random sample."""
        rows = np.flatnonzero(arrays.is_visible)[:_MAX_STORED_ROWS]
        return cls._from_distances(arrays.links.distances[rows])

    @classmethod
    def from_search(cls, arrays: AnalysisArrays, lens: str) -> LinkDistribution:
        """Search a sample's links under a `lens` that has no stored links."""
        row_count = _MAX_COMPARISONS // len(arrays.is_visible)
        row_count = min(max(row_count, _MIN_SEARCHED_ROWS), _MAX_SEARCHED_ROWS)
        _, distances = find_nearest_neighbours(
            arrays.vectors[lens],
            arrays.links.distances.shape[1],
            artists=arrays.artists,
            candidate_mask=arrays.is_visible,
            query_mask=arrays.is_visible & (arrays.is_visible.cumsum() <= row_count),
        )
        return cls._from_distances(distances)

    @classmethod
    def _from_distances(cls, distances: FloatArray) -> LinkDistribution:
        return cls(np.sort(distances[np.isfinite(distances)]).astype(float))

    def compute_percentile(self, distance: float) -> float | None:
        """Return the percentage of links that are at least `distance` long; None without links."""
        if not len(self.distances):
            return None
        # The vector store rounds differently, and a link must not be shorter than itself.
        shorter_count = int(self.distances.searchsorted(distance * (1 - 1e-5)))
        return round(100 - 100 * shorter_count / len(self.distances), 2)

    def normalize_distance(self, distance: float) -> float:
        """Return `distance` in units of the median link, which is comparable across lenses."""
        median = float(self.distances[len(self.distances) // 2]) if len(self.distances) else 0
        return distance / median if median else distance
