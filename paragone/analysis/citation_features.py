"""Ranking features derived from documented influences, used to predict undocumented ones."""

import numpy as np

from paragone.analysis.array_types import FloatArray, IndexArray

PEER_DECAY_YEARS = 40
"""Birth-year gap at which another artist's peer weight decays by a factor of e."""


class CitationFeatures:
    """Features of documented (influenced, influencer) `pairs` among `artist_count` artists."""

    def __init__(self, pairs: IndexArray, artist_count: int) -> None:
        self.pairs = pairs
        self.documented_artists, rows = np.unique(pairs[:, 0], return_inverse=True)
        self._source_matrix = np.zeros((len(self.documented_artists), artist_count), np.float32)
        self._source_matrix[rows, pairs[:, 1]] = 1

    def build_source_matrix(self, artists: IndexArray) -> FloatArray:
        """Return 1 where a source (column) is documented for one of `artists` (rows), else 0."""
        sources = np.zeros((len(artists), self._source_matrix.shape[1]), np.float32)
        rows, documented_rows = np.nonzero(artists[:, None] == self.documented_artists)
        sources[rows] = self._source_matrix[documented_rows]
        return sources

    def compute_terms(
        self, artists: IndexArray, cosine_similarity: FloatArray, birth_gaps: FloatArray
    ) -> dict[str, FloatArray]:
        """Compute the features, excluding each artist's own pairs to prevent label leakage."""
        absolute_gaps = np.abs(
            np.nan_to_num(birth_gaps[:, self.documented_artists], nan=2 * PEER_DECAY_YEARS)
        )
        peer_weights = np.nan_to_num(
            np.exp(
                2 * cosine_similarity[:, self.documented_artists] - absolute_gaps / PEER_DECAY_YEARS
            )
        )
        peer_weights[artists[:, None] == self.documented_artists] = 0
        peer_weights /= peer_weights.sum(axis=1, keepdims=True).clip(min=1e-30)
        source_counts = np.bincount(self.pairs[:, 0], minlength=cosine_similarity.shape[1])
        follower_counts = self._source_matrix.sum(axis=0) - self.build_source_matrix(artists)
        return {
            "documented": ((follower_counts > 0) | (source_counts > 0)).astype(np.float32),
            "followers": np.log1p(follower_counts),
            "teachers": np.broadcast_to(np.log1p(source_counts), cosine_similarity.shape),
            "peers": np.sqrt(peer_weights @ self._source_matrix),
        }
