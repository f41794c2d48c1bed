"""Recall of documented influences, with bootstrap confidence intervals."""

from dataclasses import dataclass

import numpy as np

from paragone.analysis.array_types import FloatArray, IndexArray

BOOTSTRAP_SAMPLES = 2000


@dataclass(frozen=True, slots=True)
class Estimate:
    """A mean and its 95% confidence interval."""

    value: float
    low: float
    high: float


def compute_hits(scores: FloatArray, pairs: IndexArray, k: int) -> FloatArray:
    """Return, per (influenced, influencer) pair, whether the influencer ranks in the top `k`.

    `scores[a, b]` increases with the likelihood that b influenced a, and is -inf or NaN if b is not
    a candidate. A tie counts as its hit probability under random tie-breaking, so the result is
    independent of artist order and a constant matrix scores at chance level.
    """
    rows = scores[pairs[:, 0]]
    pair_scores = scores[pairs[:, 0], pairs[:, 1]][:, None]
    higher_count, tied_count = (rows > pair_scores).sum(axis=1), (rows == pair_scores).sum(axis=1)
    hit_probability = np.clip((k - higher_count) / np.maximum(tied_count, 1), 0, 1)
    return np.asarray(np.where(pair_scores[:, 0] > -np.inf, hit_probability, 0.0))


def estimate_recall(hits: FloatArray, pairs: IndexArray) -> Estimate:
    """Estimate recall from `hits`, or the paired gain from the difference of two hit arrays."""
    return bootstrap_mean_by_artist(hits, pairs[:, 0])


def bootstrap_mean_by_artist(values: FloatArray, artists: IndexArray) -> Estimate:
    """Return the mean of `values`, with a percentile bootstrap interval clustered by `artists`.

    Values of one artist are correlated, so resampling them individually would underestimate the
    interval's width.
    """
    _, group = np.unique(artists, return_inverse=True)
    sums, sizes = np.bincount(group, values), np.bincount(group)
    samples = np.random.default_rng(0).integers(len(sizes), size=(BOOTSTRAP_SAMPLES, len(sizes)))
    low, high = np.percentile(sums[samples].sum(axis=1) / sizes[samples].sum(axis=1), [2.5, 97.5])
    return Estimate(float(values.mean()), float(low), float(high))
