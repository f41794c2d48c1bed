"""Rank the pairs of two artists' works as evidence of influence. See docs/evidence.md."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from paragone.analysis.array_types import FloatArray, IndexArray, normalize_rows
from paragone.analysis.evidence import (
    Cell,
    build_later_source_mask,
    iter_best_cells,
    iter_evidence_pairs,
    select_compared_works,
)
from paragone.analysis.influence_model import InfluenceModel
from paragone.analysis.layouts import Alignment, align_layouts

SHORTLIST_LENGTH = 8
"""The number of best pairs whose images are encoded, besides the nearest pair of each lens."""

_MAX_ALIGNMENTS = 24
_RIVAL_COUNT = 5
_MAX_RIVAL_WORKS = 100
_HUBNESS_WEIGHT = 0.5
_RIVAL_WEIGHT = 0.25
_ALIGNMENT_WEIGHT = 0.3

LayoutLoader = Callable[[int], FloatArray]
"""Returns the layout of the painting in a row."""


class RankedPair(NamedTuple):
    work: int
    source: int
    alignment: Alignment | None = None
    """None if the pair's layouts were not compared."""


def iter_ranked_pairs(
    model: InfluenceModel,
    works: IndexArray,
    sources: IndexArray,
    load_layout: LayoutLoader | None = None,
) -> Iterator[RankedPair]:
    """Yield pairs of one artist's `works` and another's `sources`, best first.

    No painting is used twice, and no source is dated after its work. With `load_layout`, the best
    pairs are reranked by the alignment of their layouts.
    """
    if not len(works) or not len(sources):
        return
    arrays = model.arrays
    lens_vectors = [arrays.vectors[lens] for lens in model.preset.evidence_lenses]
    works, sources = select_compared_works(lens_vectors[0], works, sources)
    rivals = _list_rival_oeuvres(model, arrays.artists[works[0]], arrays.artists[sources[0]])
    scores = compute_pair_scores(lens_vectors, works, sources, rivals)
    scores[build_later_source_mask(arrays.years, works, sources)] = -np.inf

    alignments: dict[Cell, Alignment] = {}
    if load_layout:
        nearest_cells = [
            (int(works.searchsorted(work)), int(sources.searchsorted(source)))
            for vectors in arrays.vectors.values()
            for work, source in islice(
                iter_evidence_pairs(vectors, arrays.years, works, sources), 1
            )
        ]
        alignments = {
            (row, column): align_layouts(
                load_layout(int(works[row])), load_layout(int(sources[column]))
            )
            for row, column in _select_cells_to_align(scores, nearest_cells)
        }
        # Relative to the worst, so that no aligned pair falls behind one that was not aligned.
        min_score = min((alignment.score for alignment in alignments.values()), default=0)
        for cell, alignment in alignments.items():
            scores[cell] += _ALIGNMENT_WEIGHT * (alignment.score - min_score)
    for row, column in iter_best_cells(scores):
        yield RankedPair(int(works[row]), int(sources[column]), alignments.get((row, column)))


def compute_pair_scores(
    lens_vectors: Sequence[FloatArray],
    works: IndexArray,
    sources: IndexArray,
    rivals: Sequence[IndexArray],
) -> FloatArray:
    """Return the mean cosine over the lenses, less two penalties, with shape (works, sources).

    A hub, such as a dark portrait, resembles all of the other artist's works and so shows no
    particular debt. A work with a close match in each of the `rivals`, the oeuvres of the artist's
    other possible sources, would lead the evidence for all of them.
    """
    rows = np.concatenate([works, sources, *rivals])
    unit_vectors = np.hstack([normalize_rows(vectors[rows]) for vectors in lens_vectors])
    cosines = unit_vectors[: len(works)] @ unit_vectors[len(works) :].T / len(lens_vectors)
    scores: FloatArray = cosines[:, : len(sources)].copy()
    work_penalties = _HUBNESS_WEIGHT * scores.mean(axis=1)
    if rivals:
        rival_starts = np.cumsum([len(sources), *map(len, rivals[:-1])])
        best_cosines = np.maximum.reduceat(cosines, rival_starts, axis=1)
        work_penalties += _RIVAL_WEIGHT * best_cosines.mean(axis=1)
    scores -= _HUBNESS_WEIGHT * scores.mean(axis=0)
    scores -= work_penalties[:, None]
    return scores


def _list_rival_oeuvres(model: InfluenceModel, artist: int, source: int) -> list[IndexArray]:
    """Sample the works of the artists most like `artist`, except `source`, who began no later.

    The suggestions are not used, so that documenting an influence changes no evidence.
    """
    embeddings, first_years = model.get_embeddings(), model.arrays.artist_years[:, 1]
    is_candidate = (embeddings.work_counts > 0) & ~(first_years > first_years[artist])
    is_candidate[[artist, source]] = False
    candidates = np.flatnonzero(is_candidate)
    cosines = (embeddings.centroids @ embeddings.centroids[artist])[candidates]
    rivals = candidates[np.argsort(-cosines, kind="stable")[:_RIVAL_COUNT]]
    return [embeddings.get_work_rows(rival)[:_MAX_RIVAL_WORKS] for rival in rivals.tolist()]


def _select_cells_to_align(scores: FloatArray, nearest_cells: list[Cell]) -> list[Cell]:
    """Return the shortlist, then the best other pairs of its paintings, which need no encoding."""
    shortlist = [*islice(iter_best_cells(scores), SHORTLIST_LENGTH), *nearest_cells]
    rows, columns = {row for row, _ in shortlist}, {column for _, column in shortlist}
    other_cells = sorted(
        ((row, column) for row in rows for column in columns if scores[row, column] > -np.inf),
        key=lambda cell: (-scores[cell], cell),
    )
    return list(dict.fromkeys([*shortlist, *other_cells]))[:_MAX_ALIGNMENTS]
