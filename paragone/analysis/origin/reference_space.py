"""Similarity to the collection's works and artists, with any one work held out exactly."""

from dataclasses import dataclass

import numpy as np

from paragone.analysis.array_types import (
    MISSING_INDEX,
    FloatArray,
    IndexArray,
    Mask,
    normalize_rows,
)
from paragone.analysis.origin.descriptors import Descriptors

MAX_SAMPLED_WORKS = 20_000
"""Works that are compared individually, besides one for each artist. Centroids use all works."""
COHESION_PRIOR_WORKS = 5

_BATCH_SIZE = 8_192
_MIN_RIDGE = 0.1
"""Keeps the whitening finite if no oeuvre varies. Each descriptor block has a variance of 1."""


@dataclass(frozen=True)
class Similarities:
    """Cosine similarities, with one row per query. An excluded column is -inf."""

    works: FloatArray
    """One column for each of `ReferenceSpace.sampled_rows`."""
    centroids: FloatArray
    """One column per artist."""
    cohesion: FloatArray
    """Per artist: the mean similarity between two of the works, shrunk to the collection's."""
    metric_updates: FloatArray
    """The vector u that holds out the query's work: the inner product is x.y + (x.u)(y.u)."""


class ReferenceSpace:
    """The reference works, whitened by their variation within each artist's oeuvre."""

    def __init__(self, descriptors: Descriptors, artists: IndexArray, is_reference: Mask) -> None:
        """`artists` has each painting's artist index, or MISSING_INDEX."""
        from scipy.sparse import coo_array

        self._descriptors = descriptors
        self.artists = np.where(is_reference, artists, MISSING_INDEX)
        attributed_rows = np.flatnonzero(self.artists != MISSING_INDEX)
        self.work_counts = np.bincount(self.artists[attributed_rows], minlength=1)
        self.sampled_rows = _sample_rows(self.artists, is_reference)
        """Painting rows, sorted by artist."""
        self.sampled_artists = self.artists[self.sampled_rows]

        works = descriptors.describe_rows(self.sampled_rows)
        sums = np.zeros((len(self.work_counts), works.shape[1]), np.float32)
        for start in range(0, len(attributed_rows), _BATCH_SIZE):
            rows = attributed_rows[start : start + _BATCH_SIZE]
            one_hot = coo_array(
                (np.ones(len(rows), np.float32), (self.artists[rows], np.arange(len(rows)))),
                shape=(len(sums), len(rows)),
            )
            sums += one_hot @ descriptors.describe_rows(rows)
        means = sums / self.work_counts.clip(min=1)[:, None].astype(np.float32)
        residuals = (works - means[self.sampled_artists])[self.sampled_artists != MISSING_INDEX]
        self._whitening = _compute_whitening_matrix(residuals)
        self._targets = np.vstack([works, sums]) @ self._whitening
        self._sums = self._targets[len(works) :]
        self._squared_norms = np.vecdot(self._targets, self._targets)
        self._mean_squared_norm = self._squared_norms[: len(works)].mean() or 1
        excess = self._compute_excess(self._squared_norms[len(works) :], self.work_counts)
        self._mean_cohesion = excess.sum() / max(int((self.work_counts - 1).clip(min=0).sum()), 1)

    def compute_similarities(self, descriptors: FloatArray, held_out: IndexArray) -> Similarities:
        """Compare each of `descriptors` as if its painting row in `held_out` had never been added.

        MISSING_INDEX holds out nothing. The row leaves its artist's centroid and, by a rank-one
        update, the whitening.
        """
        queries = descriptors @ self._whitening
        artists = np.where(held_out == MISSING_INDEX, MISSING_INDEX, self.artists[held_out])
        removed = self._descriptors.describe_rows(held_out) @ self._whitening
        updates = self._compute_metric_updates(removed, artists, held_out)

        query_offsets = np.vecdot(queries, updates)[:, None]
        query_norms = np.sqrt(np.vecdot(queries, queries)[:, None] + query_offsets**2)
        duals = (queries + query_offsets * updates) / query_norms.clip(min=1e-12)
        norms = np.sqrt(self._squared_norms + (updates @ self._targets.T) ** 2)
        similarities = duals @ self._targets.T / norms.clip(min=1e-12)
        works, centroids = np.split(similarities, [len(self.sampled_rows)], axis=1)
        cohesion = self._compute_cohesion(norms[:, len(self.sampled_rows) :] ** 2, self.work_counts)
        centroids[:, self.work_counts == 0] = -np.inf
        works[self.sampled_rows == held_out[:, None]] = -np.inf

        own = np.flatnonzero(artists != MISSING_INDEX)
        sums, counts = self._sums[artists[own]] - removed[own], self.work_counts[artists[own]] - 1
        sum_norms = np.sqrt(np.vecdot(sums, sums) + np.vecdot(sums, updates[own]) ** 2)
        own_similarities = np.vecdot(duals[own], sums) / sum_norms.clip(min=1e-12)
        centroids[own, artists[own]] = np.where(counts, own_similarities, -np.inf)
        cohesion[own, artists[own]] = self._compute_cohesion(sum_norms**2, counts)
        return Similarities(works, centroids, cohesion, updates)

    def exclude_artists(self, similarities: Similarities, artists: IndexArray) -> None:
        """Remove one of `artists` from each row of `similarities`, in place."""
        rows = np.flatnonzero(artists != MISSING_INDEX)
        similarities.centroids[rows, artists[rows]] = -np.inf
        is_own_work = self.sampled_artists == artists[:, None]
        similarities.works[is_own_work & (self.sampled_artists != MISSING_INDEX)] = -np.inf

    def compute_mutual_similarities(self, columns: IndexArray, update: FloatArray) -> FloatArray:
        """Return the cosine similarities between the works in `columns` of `sampled_rows`."""
        works = self._targets[columns]
        works = normalize_rows(np.column_stack([works, works @ update]))
        similarities: FloatArray = works @ works.T
        return similarities

    def _compute_cohesion(self, squared_sums: FloatArray, counts: IndexArray) -> FloatArray:
        excess = (
            self._compute_excess(squared_sums, counts) + COHESION_PRIOR_WORKS * self._mean_cohesion
        )
        cohesion: FloatArray = excess / ((counts - 1).clip(min=0) + COHESION_PRIOR_WORKS)
        return cohesion

    def _compute_excess(self, squared_sums: FloatArray, counts: IndexArray) -> FloatArray:
        """Estimate (count - 1) times the mean similarity of two works, from |sum of works|^2."""
        excess: FloatArray = np.where(
            counts > 1, squared_sums / self._mean_squared_norm / counts.clip(min=1) - 1, 0
        )
        return excess

    def _compute_metric_updates(
        self, removed: FloatArray, artists: IndexArray, held_out: IndexArray
    ) -> FloatArray:
        """Return each u for which I + uu' inverts the covariance without a `removed` work.

        This is the Sherman-Morrison formula. The update is zero if the work was not fitted.
        """
        counts = self.work_counts[artists, None].astype(np.float32)
        is_fitted = (artists != MISSING_INDEX) & np.isin(held_out, self.sampled_rows)
        residuals = is_fitted[:, None] * (removed - self._sums[artists] / counts.clip(min=1))
        residuals *= np.sqrt(counts / (counts - 1).clip(min=1))
        leverages = np.vecdot(residuals, residuals)[:, None]
        updates: FloatArray = residuals / np.sqrt((1 - leverages).clip(min=1e-4))
        return updates


def _sample_rows(artists: IndexArray, is_reference: Mask) -> IndexArray:
    shuffled = np.random.default_rng(0).permutation(np.flatnonzero(is_reference))
    one_per_artist = shuffled[np.unique(artists[shuffled], return_index=True)[1]]
    rows = np.union1d(shuffled[:MAX_SAMPLED_WORKS], one_per_artist)
    return rows[np.argsort(artists[rows], kind="stable")]


def _compute_whitening_matrix(residuals: FloatArray) -> FloatArray:
    """Return the inverse square root of the scatter of `residuals`, with an isotropic prior.

    The prior counts as one residual per dimension, so it dominates in a small collection.
    """
    variances, axes = np.linalg.eigh((residuals.T @ residuals).astype(np.float64))
    ridge = variances.sum() / max(len(residuals), 1) + _MIN_RIDGE
    return np.asarray(axes / np.sqrt(variances.clip(min=0) + ridge), np.float32)
