"""Incremental analysis: reuse the previous results and recompute only changed paintings.

The result equals a full rebuild with the same projections. A rebuild is an incremental update
from an empty `PreviousAnalysis`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from paragone.analysis.array_types import MISSING_INDEX, IndexArray, Mask
from paragone.analysis.neighbours import find_nearest_neighbours, merge_neighbours
from paragone.analysis.partitions import PartitionMapper
from paragone.analysis.result import AnalysisArrays, NeighbourSearch


@dataclass(frozen=True)
class PreviousAnalysis:
    arrays: AnalysisArrays | None
    """Arrays of the previous analysis, or None for a rebuild."""
    previous_rows: IndexArray
    """Each painting's row in `arrays`, or MISSING_INDEX if the painting is new or changed."""

    @classmethod
    def create_empty(cls, painting_count: int) -> PreviousAnalysis:
        return cls(None, np.full(painting_count, MISSING_INDEX))

    @cached_property
    def is_changed(self) -> Mask:
        is_changed: Mask = self.previous_rows == MISSING_INDEX
        return is_changed

    def merge_rows(
        self, get_previous: Callable[[AnalysisArrays], NDArray[Any]], changed_values: NDArray[Any]
    ) -> NDArray[Any]:
        """Merge `changed_values` with an array of the previous analysis, one row per painting."""
        if self.arrays is None or self.is_changed.all():
            return changed_values
        merged: NDArray[Any] = get_previous(self.arrays)[self.previous_rows]
        merged[self.is_changed] = changed_values
        return merged

    def remap_row_indices(self, previous_indices: IndexArray) -> IndexArray:
        """Map `previous_indices` to current row indices; MISSING_INDEX if removed or changed."""
        previous_count = len(self.arrays.painting_ids) if self.arrays else 0
        current_indices = np.full(previous_count + 1, MISSING_INDEX, np.int32)
        current_indices[self.previous_rows[~self.is_changed]] = np.flatnonzero(~self.is_changed)
        return current_indices[previous_indices]

    def update_neighbours(
        self,
        get_previous: Callable[[AnalysisArrays], NeighbourSearch],
        vectors: NDArray[Any],
        k: int,
        candidate_mask: Mask,
        artists: IndexArray | None = None,
        map_partitions: PartitionMapper = map,
    ) -> NeighbourSearch:
        """Compute the result of `find_nearest_neighbours` incrementally.

        A painting whose previous neighbours are all still valid is compared only with new
        candidates.
        """
        search = partial(
            find_nearest_neighbours, vectors, k, artists=artists, map_partitions=map_partitions
        )
        previous = self.arrays and get_previous(self.arrays)
        if not previous or previous.candidate_mask is None or self.is_changed.all():
            return NeighbourSearch(*search(candidate_mask=candidate_mask), candidate_mask)
        previous_neighbours = self.remap_row_indices(previous.rows[self.previous_rows])
        needs_full_search = self.is_changed | (
            (previous_neighbours == MISSING_INDEX) | ~candidate_mask[previous_neighbours]
        ).any(axis=1)
        new_candidates = candidate_mask & (
            self.is_changed | ~previous.candidate_mask[self.previous_rows]
        )
        previous_distances = previous.distances[self.previous_rows]
        indices, distances = merge_neighbours(
            (previous_neighbours, previous_distances),
            search(
                candidate_mask=new_candidates,
                query_mask=~needs_full_search,
                radii=previous_distances[:, -1],
            ),
        )
        recomputed = search(candidate_mask=candidate_mask, query_mask=needs_full_search)
        indices[needs_full_search], distances[needs_full_search] = (
            part[needs_full_search] for part in recomputed
        )
        return NeighbourSearch(indices, distances, candidate_mask)

    def find_changed_links(self, links: IndexArray) -> Mask:
        """Return a mask of paintings that changed or whose `links` differ from before."""
        if self.arrays is None:
            return self.is_changed
        previous_links = self.remap_row_indices(self.arrays.links.rows[self.previous_rows])
        has_changed: Mask = self.is_changed | (
            (previous_links != links) | (previous_links == MISSING_INDEX)
        ).any(axis=1)
        return has_changed
