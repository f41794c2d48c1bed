"""The artists who are most similar to a work, and the terms that score them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from paragone.analysis.array_types import MISSING_INDEX, FloatArray, IndexArray
from paragone.analysis.origin.reference_space import ReferenceSpace, Similarities

MAX_CANDIDATES = 20
REGRESSION_WORKS = 100
KERNEL_RIDGE = 0.02


@dataclass(frozen=True)
class Candidates:
    """One row per query."""

    artists: IndexArray
    """Artist indices, padded with MISSING_INDEX."""
    terms: FloatArray
    """Per candidate: centroid similarity, nearest work's similarity, cohesion, ln(works), and the
    two columns of `_compute_votes`."""

    @classmethod
    def concatenate(cls, batches: Sequence[Candidates]) -> Candidates:
        return cls(np.vstack([b.artists for b in batches]), np.vstack([b.terms for b in batches]))


def select_candidates(space: ReferenceSpace, similarities: Similarities) -> Candidates:
    centroids = similarities.centroids
    artists, starts = np.unique(space.sampled_artists, return_index=True)
    # The extra column receives MISSING_INDEX, the artist of anonymous works.
    nearest = np.full((len(centroids), centroids.shape[1] + 1), -np.inf, np.float32)
    nearest[:, artists] = np.maximum.reduceat(similarities.works, starts, axis=1)
    # In a sampled collection, the held-out work may be its artist's only column.
    nearest = np.where(np.isfinite(nearest[:, :-1]), nearest[:, :-1], centroids)
    top = select_top_columns(centroids + nearest, MAX_CANDIDATES)
    centroids, nearest, cohesion = (
        np.take_along_axis(matrix, top, 1) for matrix in (centroids, nearest, similarities.cohesion)
    )
    votes = list(
        map(
            partial(_compute_votes, space),
            similarities.works,
            similarities.metric_updates,
            top,
            strict=True,
        )
    )
    # Count the held-out work too: among oeuvres of equal size, one less would reveal its artist.
    log_counts = np.log(space.work_counts[top].clip(min=1))
    terms = np.dstack([centroids, nearest, cohesion, log_counts, np.array(votes)])
    return Candidates(
        np.where(np.isfinite(centroids), top, MISSING_INDEX), np.nan_to_num(terms, neginf=0)
    )


def select_top_columns(scores: FloatArray, count: int) -> IndexArray:
    """Return the indices of the `count` highest `scores` on the last axis, highest first."""
    count = min(count, scores.shape[-1])
    top = np.argpartition(-scores, count - 1, axis=-1)[..., :count]
    return np.take_along_axis(top, np.argsort(-np.take_along_axis(scores, top, -1)), -1)


def _compute_votes(
    space: ReferenceSpace, works: FloatArray, metric_update: FloatArray, artists: IndexArray
) -> FloatArray:
    """Predict membership in each of `artists` by kernel ridge regression on the nearest works.

    Unlike a sum of similarities, this counts several works that resemble each other about once. The
    second column is the same for every artist: the total of all votes minus 1.
    """
    columns = select_top_columns(works, REGRESSION_WORKS)
    columns = columns[np.isfinite(works[columns])]
    mutual_similarities = space.compute_mutual_similarities(columns, metric_update)
    kernel = np.exp(mutual_similarities - 1)
    kernel[np.diag_indices_from(kernel)] += KERNEL_RIDGE
    weights = np.linalg.solve(kernel, np.exp(works[columns] - 1))
    votes = weights @ (space.sampled_artists[columns, None] == artists)
    return np.column_stack([votes, np.full_like(votes, weights.sum() - 1)])
