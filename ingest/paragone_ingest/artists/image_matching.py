"""Decide whether two sets of paintings are similar enough to be by one artist."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from paragone.analysis.array_types import FloatArray
from paragone.model.records import ImageInfo, StoredRecord

FEATURE_NAME = "subject"
MIN_MEAN_SIMILARITY = 0.62
"""For unprojected features, so that a decision does not depend on the rest of the collection."""
_MAX_SAMPLE_SIZE = 50

VectorLoader = Callable[[Sequence[ImageInfo], str], FloatArray]
"""Returns the named feature, with one row per image."""


@dataclass(frozen=True)
class ImageMatcher:
    records: Mapping[str, StoredRecord]
    load_vectors: VectorLoader

    def is_similar(self, painting_ids: Sequence[str], other_ids: Sequence[str]) -> bool:
        """Return whether the mean cosine similarity between the two sets reaches the minimum."""
        similarity = self._compute_mean_vector(painting_ids) @ self._compute_mean_vector(other_ids)
        return bool(similarity >= MIN_MEAN_SIMILARITY)

    def _compute_mean_vector(self, painting_ids: Sequence[str]) -> FloatArray:
        # Sorting by digest gives a sample that is unbiased and repeatable.
        images = sorted((self.records[id].picture for id in painting_ids), key=lambda i: i.digest)
        vectors = self.load_vectors(images[:_MAX_SAMPLE_SIZE], FEATURE_NAME)
        mean: FloatArray = (vectors / np.linalg.norm(vectors, axis=1, keepdims=True)).mean(axis=0)
        return mean
