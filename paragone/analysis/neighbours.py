"""Exact nearest-neighbour search over tiles of the distance matrix."""

from collections.abc import Iterable
from typing import Literal

import numpy as np

from paragone.analysis.array_types import MISSING_INDEX, FloatArray, IndexArray, Mask
from paragone.analysis.partitions import PartitionMapper

MAX_LANDMARKS = 8000

Neighbours = tuple[IndexArray, FloatArray]
PartialNeighbours = tuple[IndexArray, Neighbours]
"""Some rows, and their neighbours among some of the candidates."""

_TILE_SIZE = 1024
"""Rows per tile, chosen so that the working set fits in a core's cache."""
_TILES_PER_PARTITION = 24
_MAX_MERGED_PER_NEIGHBOUR = 4
"""Above this many candidates for each neighbour, a tile is first reduced to its own top k."""
_EXTRA_CANDIDATES = 2
"""Candidates kept beyond k, because rounding errors can change their order."""


def augment_queries(vectors: FloatArray) -> FloatArray:
    """Add columns so that `augment_queries(a) @ augment_targets(b).T` gives squared distances."""
    squared_norms = np.einsum("ij,ij->i", vectors, vectors)
    return np.column_stack([vectors, squared_norms, np.ones_like(squared_norms)])


def augment_targets(vectors: FloatArray) -> FloatArray:
    squared_norms = np.einsum("ij,ij->i", vectors, vectors)
    return np.column_stack([-2 * vectors, np.ones_like(squared_norms), squared_norms])


def build_landmark_mask(row_count: int) -> Mask:
    """Select the first MAX_LANDMARKS rows. A search restricted to them takes linear time.

    Rows are sorted by id and ids are hashes, so this sample is unbiased and stable across updates.
    """
    return np.arange(row_count) < MAX_LANDMARKS


def find_nearest_neighbours(
    vectors: FloatArray,
    k: int,
    *,
    artists: IndexArray | None = None,
    candidate_mask: Mask | None = None,
    query_mask: Mask | None = None,
    radii: FloatArray | None = None,
    map_partitions: PartitionMapper = map,
) -> Neighbours:
    """Return the indices and distances of each row's `k` nearest other rows, sorted by distance.

    Neighbours come from `candidate_mask` and never share the row's artist. Missing neighbours, and
    all neighbours of rows outside `query_mask`, are MISSING_INDEX. Neighbours that are farther
    than their row's entry in `radii` may be missing too.

    For tiles that are both queries and candidates, one matrix product serves both directions.
    """
    row_indices = np.arange(len(vectors))
    groups = (
        row_indices
        if artists is None
        else np.where(artists == MISSING_INDEX, MISSING_INDEX - row_indices, artists)
    )
    is_query, is_candidate = (
        np.ones_like(row_indices, bool) if mask is None else mask
        for mask in (query_mask, candidate_mask)
    )

    def split_into_tiles(row_mask: Mask) -> list[IndexArray]:
        rows = row_indices[row_mask][np.argsort(groups[row_mask], kind="stable")]
        return [rows[start : start + _TILE_SIZE] for start in range(0, len(rows), _TILE_SIZE)]

    symmetric_tiles = split_into_tiles(is_query & is_candidate)
    targets = [
        (rows, augment_targets(vectors[rows]))
        for rows in symmetric_tiles + split_into_tiles(is_candidate & ~is_query)
    ]
    query_tiles = symmetric_tiles + split_into_tiles(is_query & ~is_candidate)
    bounds = np.full(len(vectors), np.inf) if radii is None else _to_squared_bounds(radii, vectors)

    def search_tiles(tile_indices: range) -> list[PartialNeighbours]:
        top_k = {
            index: _TopK(bounds[query_tiles[index]], k + _EXTRA_CANDIDATES)
            for index in {*tile_indices, *range(tile_indices.start, len(symmetric_tiles))}
        }
        for tile_index in tile_indices:
            rows = query_tiles[tile_index]
            queries = augment_queries(vectors[rows])
            first_target = tile_index if tile_index < len(symmetric_tiles) else 0
            for target_index, (columns, matrix) in enumerate(targets[first_target:], first_target):
                squared_distances = queries @ matrix.T
                _mask_same_group(squared_distances, groups[rows], groups[columns])
                top_k[tile_index].add_candidates(columns, squared_distances)
                if tile_index < target_index < len(symmetric_tiles):
                    top_k[target_index].add_candidates(rows, squared_distances.T)
        return [
            _rerank_exactly(vectors, query_tiles[index], nearest.candidates, k)
            for index, nearest in top_k.items()
        ]

    # Interleave the tiles, since an earlier symmetric tile has more targets.
    partition_count = -(-len(query_tiles) // _TILES_PER_PARTITION)
    partitions = [range(n, len(query_tiles), partition_count) for n in range(partition_count)]
    results = map_partitions(search_tiles, partitions)
    return combine_neighbours(len(vectors), k, (part for parts in results for part in parts))


def combine_neighbours(row_count: int, k: int, parts: Iterable[PartialNeighbours]) -> Neighbours:
    """Return each row's top `k` among `parts`, in which no pair of rows may be repeated."""
    indices: IndexArray = np.full((row_count, k), MISSING_INDEX, np.int32)
    distances: FloatArray = np.full((row_count, k), np.inf, np.float32)
    for rows, neighbours in parts:
        indices[rows], distances[rows] = merge_neighbours(
            (indices[rows], distances[rows]), neighbours
        )
    return indices, distances


def merge_neighbours(first: Neighbours, second: Neighbours) -> Neighbours:
    """Merge the results of two searches over disjoint candidates, keeping the top k."""
    rows, distances = np.hstack([first[0], second[0]]), np.hstack([first[1], second[1]])
    return _select_top_k(rows, distances, first[0].shape[1])


class _TopK:
    """The k nearest candidates so far for each row of a tile, below its entry in `bounds`."""

    def __init__(self, bounds: FloatArray, k: int) -> None:
        self.candidates = np.full((len(bounds), k), MISSING_INDEX, np.int32)
        self._squared_distances = bounds.astype(np.float32)[:, None].repeat(k, axis=1)

    def add_candidates(self, columns: IndexArray, squared_distances: FloatArray) -> None:
        """Merge only the entries that are closer than their row's k-th candidate.

        Sorting a tile would cost more than computing it, and few entries are that close.
        """
        k = self.candidates.shape[1]
        is_closer = squared_distances < self._squared_distances[:, -1:]
        if np.count_nonzero(is_closer) > _MAX_MERGED_PER_NEIGHBOUR * self.candidates.size:
            is_closer &= squared_distances <= np.partition(squared_distances, k - 1)[:, k - 1, None]
        new_rows, new_columns = _find_nonzero(is_closer)
        rows = np.flatnonzero(np.bincount(new_rows))
        owners = np.append(rows.repeat(k), new_rows)
        values = np.append(self._squared_distances[rows], squared_distances[new_rows, new_columns])
        order = np.lexsort((values, owners))
        kept = order[np.searchsorted(owners[order], rows)[:, None] + np.arange(k)]
        self.candidates[rows] = np.append(self.candidates[rows], columns[new_columns])[kept]
        self._squared_distances[rows] = values[kept]


def _find_nonzero(mask: Mask) -> tuple[IndexArray, ...]:
    """Return `np.nonzero(mask)` in memory order, which is many times faster in two dimensions."""
    order: Literal["C", "F"] = "C" if mask.flags.c_contiguous else "F"
    return np.unravel_index(np.flatnonzero(mask.ravel(order)), mask.shape, order)


def _to_squared_bounds(radii: FloatArray, vectors: FloatArray) -> FloatArray:
    """Square `radii`, with a margin for the rounding error of the matrix product."""
    bounds: FloatArray = 1.01 * radii**2 + 1e-4 * np.vecdot(vectors, vectors) + 1e-12
    return bounds


def _mask_same_group(
    squared_distances: FloatArray, row_groups: IndexArray, column_groups: IndexArray
) -> None:
    """Set same-group distances to infinity. Groups are sorted, so most tiles have no overlap."""
    if row_groups[0] <= column_groups[-1] and column_groups[0] <= row_groups[-1]:
        squared_distances[row_groups[:, None] == column_groups] = np.inf


def _rerank_exactly(
    vectors: FloatArray, rows: IndexArray, candidates: IndexArray, k: int
) -> PartialNeighbours:
    """Select the top `k` by direct subtraction, avoiding the matrix product's rounding error."""
    has_candidates = candidates[:, 0] != MISSING_INDEX
    rows, candidates = rows[has_candidates], candidates[has_candidates]
    offsets = vectors[candidates]
    offsets -= vectors[rows, None]
    distances = np.where(candidates == MISSING_INDEX, np.inf, np.sqrt(np.vecdot(offsets, offsets)))
    return rows, _select_top_k(candidates, distances, k)


def _select_top_k(rows: IndexArray, distances: FloatArray, k: int) -> Neighbours:
    order = np.lexsort((rows, distances))[:, :k]
    return np.take_along_axis(rows, order, axis=1), np.take_along_axis(distances, order, axis=1)
