"""Pair the works of two artists, best first, using each painting once."""

from collections.abc import Iterator

import numpy as np

from paragone.analysis.array_types import FloatArray, IndexArray, Mask
from paragone.analysis.neighbours import augment_queries, augment_targets

MAX_COMPARED_WORKS = 1000

Cell = tuple[int, int]
"""A (row, column) index into a matrix of works by sources."""


def iter_evidence_pairs(
    vectors: FloatArray, years: FloatArray, works: IndexArray, sources: IndexArray
) -> Iterator[tuple[int, int]]:
    """Yield (work, source) row pairs by increasing distance, using each painting at most once.

    Skip pairs whose source is dated after the work. `years` has columns (earliest, latest).
    """
    if not len(works) or not len(sources):
        return
    works, sources = select_compared_works(vectors, works, sources)
    scores = -augment_queries(vectors[works]) @ augment_targets(vectors[sources]).T
    scores[build_later_source_mask(years, works, sources)] = -np.inf
    for row, column in iter_best_cells(scores):
        yield int(works[row]), int(sources[column])


def build_later_source_mask(years: FloatArray, works: IndexArray, sources: IndexArray) -> Mask:
    """Return True where the source (column) is known to be later than the work (row)."""
    is_later: Mask = years[sources, 0] > years[works, 1:]
    return is_later


def iter_best_cells(scores: FloatArray) -> Iterator[Cell]:
    """Yield the cells with the highest finite `scores`, at most one per row and per column."""
    scores = scores.copy()
    while True:
        row, column = divmod(int(scores.argmax()), scores.shape[1])
        if scores[row, column] == -np.inf:
            return
        yield row, column
        scores[row] = scores[:, column] = -np.inf


def select_compared_works(
    vectors: FloatArray, works: IndexArray, sources: IndexArray
) -> tuple[IndexArray, IndexArray]:
    """Limit `works` and `sources` to the MAX_COMPARED_WORKS nearest to the other's mean."""

    def select_nearest(rows: IndexArray, other_rows: IndexArray) -> IndexArray:
        if len(rows) <= MAX_COMPARED_WORKS:
            return rows
        distances = np.linalg.norm(vectors[rows] - vectors[other_rows].mean(axis=0), axis=1)
        nearest: IndexArray = rows[np.argsort(distances, kind="stable")[:MAX_COMPARED_WORKS]]
        return np.sort(nearest)

    return select_nearest(works, sources), select_nearest(sources, works)
