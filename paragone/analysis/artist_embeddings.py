"""Painting vectors grouped by artist, and their cosine similarity to artist centroids."""

import copy
from functools import cached_property, lru_cache

import numpy as np

from paragone.analysis.array_types import (
    MISSING_INDEX,
    FloatArray,
    IndexArray,
    Mask,
    normalize_rows,
)

BOOTSTRAP_SAMPLES = 20
MAX_SAMPLED_WORKS = 2000


def compute_percentile(values: FloatArray, q: float) -> FloatArray:
    """Equal to `np.percentile` on the last axis, but several times faster for many short rows."""
    ordered = np.sort(values, axis=-1)
    position = (values.shape[-1] - 1) * q / 100
    lower, upper = ordered[..., int(position)], ordered[..., int(np.ceil(position))]
    interpolated: FloatArray = lower + (upper - lower) * (position % 1)
    return interpolated


@lru_cache(maxsize=256)
def draw_bootstrap_indices(work_count: int) -> IndexArray:
    """Return bootstrap indices with shape (BOOTSTRAP_SAMPLES, work_count).

    The seed is `work_count`, so adding an artist does not change other artists' samples.
    """
    return np.random.default_rng(work_count).integers(
        work_count, size=(BOOTSTRAP_SAMPLES, work_count)
    )


class ArtistEmbeddings:
    """Vectors under one lens, grouped by `artist_count` artists. An artist may have no works."""

    def __init__(self, vectors: FloatArray, artists: IndexArray, artist_count: int) -> None:
        self.vectors = vectors
        self.work_counts = np.bincount(artists[artists != MISSING_INDEX], minlength=artist_count)
        self._rows = np.argsort(artists, kind="stable")[len(artists) - self.work_counts.sum() :]
        self._offsets = np.concatenate([[0], self.work_counts.cumsum()])
        self._bootstrap_centroid_cache: dict[int, FloatArray] = {}

    def get_work_rows(self, artist: int) -> IndexArray:
        return self._rows[self._offsets[artist] : self._offsets[artist + 1]]

    def reassign_artists(self, artist_mapping: IndexArray) -> ArtistEmbeddings:
        """Return a copy in which the works of artist i belong to `artist_mapping[i]`."""
        artists = np.full(len(self.vectors), MISSING_INDEX)
        artists[self._rows] = artist_mapping.repeat(self.work_counts)
        return ArtistEmbeddings(self.vectors, artists, len(self.work_counts))

    def restrict_works(self, artist: int, is_selected: Mask) -> ArtistEmbeddings:
        """Return a copy in which `artist` has only the rows in `is_selected`.

        It shares the centroids, so it serves only for `artist` as the influenced one.
        """
        is_removed = ~is_selected[self.get_work_rows(artist)]
        restricted = copy.copy(self)
        restricted.centroids = self.centroids
        restricted._rows = np.delete(self._rows, self._offsets[artist] + np.flatnonzero(is_removed))
        restricted.work_counts = self.work_counts.copy()
        restricted.work_counts[artist] -= is_removed.sum()
        restricted._offsets = np.concatenate([[0], restricted.work_counts.cumsum()])
        return restricted

    @cached_property
    def means(self) -> FloatArray:
        """Mean vector per artist; zero for an artist with no works."""
        means = np.zeros((len(self.work_counts), self.vectors.shape[1]), np.float32)
        for artist in np.flatnonzero(self.work_counts).tolist():
            means[artist] = self.vectors[self.get_work_rows(artist)].mean(axis=0)
        return means

    @cached_property
    def centroids(self) -> FloatArray:
        """Normalized `means`: each artist's direction from the collection mean."""
        return normalize_rows(self.means)

    def compute_cosine_similarity(
        self, q: float, artists: IndexArray, source_mask: Mask | None = None
    ) -> FloatArray:
        """Return the cosine to B's centroid that `q`% of A's works reach, for A in `artists`.

        Unlike the distance to B's nearest work, this is not biased by B's work count. The result is
        NaN for an artist without works, and outside `source_mask`, which has the result's shape.
        """
        cosine_similarity = np.full((len(artists), len(self.work_counts)), np.nan, np.float32)
        for row in np.flatnonzero(self.work_counts[artists]):
            sources = slice(None) if source_mask is None else np.flatnonzero(source_mask[row])
            works = normalize_rows(self._sample_vectors(artists[row]))
            cosine_similarity[row, sources] = compute_percentile(
                self.centroids[sources] @ works.T, 100 - q
            )
        cosine_similarity[:, self.work_counts == 0] = np.nan
        return cosine_similarity

    def estimate_cosine_similarity(self, artists: IndexArray) -> FloatArray:
        """Like `compute_cosine_similarity`, with the works' mean in place of a percentile."""
        means = np.full((len(artists), self.vectors.shape[1]), np.nan, np.float32)
        for row in np.flatnonzero(self.work_counts[artists]):
            means[row] = normalize_rows(self._sample_vectors(artists[row])).mean(axis=0)
        return np.where(self.work_counts > 0, means @ self.centroids.T, np.nan)

    def bootstrap_cosine_similarity(self, q: float, artist: int, sources: IndexArray) -> FloatArray:
        """Return similarities to `sources` (columns), resampling both artists' works per row."""
        works = normalize_rows(self._sample_vectors(artist))
        centroids = np.stack(
            [self._bootstrap_centroids(source) for source in sources.tolist()], axis=1
        )
        return compute_percentile(centroids @ works[draw_bootstrap_indices(len(works))].mT, 100 - q)

    def _sample_vectors(self, artist: int) -> FloatArray:
        """Return the vectors of `artist`, strided to at most MAX_SAMPLED_WORKS rows."""
        works = self.get_work_rows(artist)
        return self.vectors[works[:: -(-len(works) // MAX_SAMPLED_WORKS)]]

    def _bootstrap_centroids(self, artist: int) -> FloatArray:
        if artist not in self._bootstrap_centroid_cache:
            works = self._sample_vectors(artist)
            self._bootstrap_centroid_cache[artist] = normalize_rows(
                works[draw_bootstrap_indices(len(works))].sum(axis=1)
            )
        return self._bootstrap_centroid_cache[artist]
