"""Approximate nearest-neighbour search for large collections, using k-means cells."""

from itertools import pairwise

import numpy as np

from paragone.analysis.array_types import MISSING_INDEX, FloatArray, IndexArray, Mask
from paragone.analysis.neighbours import (
    Neighbours,
    PartialNeighbours,
    augment_queries,
    augment_targets,
    combine_neighbours,
    find_nearest_neighbours,
)
from paragone.analysis.partitions import PartitionMapper, split_range

MAX_EXACT_SEARCH_ROWS = 200_000
"""Exact search is quadratic, and takes over a minute on two cores at this row count."""
CELL_SIZE = 1000
PROBE_COUNT = 32

_FIT_ROWS_PER_CELL = 40
_BATCH_SIZE = 8192


def find_approximate_neighbours(
    vectors: FloatArray,
    k: int,
    artists: IndexArray,
    candidate_mask: Mask,
    map_partitions: PartitionMapper = map,
) -> Neighbours:
    """Approximate `find_nearest_neighbours` by searching each row's PROBE_COUNT nearest cells."""
    probed_cells = _find_nearest_cells(vectors, map_partitions)
    probe_order = np.argsort(probed_cells, axis=None, kind="stable")
    probe_count = probed_cells.shape[1]

    def search_cell(probes: slice) -> PartialNeighbours:
        rows, probe = np.divmod(probe_order[probes], probe_count)
        cell_mask = candidate_mask[rows] & (probe == 0)
        indices, distances = find_nearest_neighbours(
            vectors[rows], k, artists=artists[rows], candidate_mask=cell_mask
        )
        return rows, (np.where(indices == MISSING_INDEX, MISSING_INDEX, rows[indices]), distances)

    cell_ends = np.bincount(probed_cells.ravel()).cumsum().tolist()
    cells = [slice(start, end) for start, end in pairwise([0, *cell_ends]) if start < end]
    return combine_neighbours(len(vectors), k, map_partitions(search_cell, cells))


def _find_nearest_cells(vectors: FloatArray, map_partitions: PartitionMapper) -> IndexArray:
    """Return each row's PROBE_COUNT nearest cell indices, starting with its own cell."""
    from sklearn.cluster import KMeans

    cell_count = -(-len(vectors) // CELL_SIZE)
    kmeans = KMeans(cell_count, init="random", max_iter=10, random_state=0, n_init=1)
    centroids = augment_targets(
        kmeans.fit(vectors[: cell_count * _FIT_ROWS_PER_CELL]).cluster_centers_
    )

    def rank_cells(rows: slice) -> IndexArray:
        order: IndexArray = (augment_queries(vectors[rows]) @ centroids.T).argsort()
        return order[:, :PROBE_COUNT].astype(np.int32)

    return np.vstack(list(map_partitions(rank_cells, split_range(len(vectors), _BATCH_SIZE))))
