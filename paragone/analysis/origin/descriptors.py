"""Descriptors that no artist label has shaped, recovered from the arrays of an edition.

Lenses are whitened with the artists' labels, so a painting of the collection is closer to its own
artist than an upload would be. Calibrating on lens vectors would therefore be overconfident.
"""

from collections.abc import Mapping

import numpy as np

from paragone.analysis.array_types import Features, FloatArray, IndexArray, normalize_rows
from paragone.analysis.copy_candidates import compute_fingerprints
from paragone.analysis.projection import Projection
from paragone.lenses import Preset

MIN_ROWS_PER_COMPONENT = 4
"""Later principal components fit their own rows, and an upload has little variance along them."""

_MAX_STATISTICS_ROWS = 5_000


class Descriptors:
    """Each painting's fingerprint and principal components, as blocks of equal variance."""

    def __init__(
        self,
        preset: Preset,
        projections: Mapping[str, Projection],
        vectors: Mapping[str, FloatArray],
        fingerprints: FloatArray,
    ) -> None:
        self._fingerprint_feature = preset.copy_features[0]
        self.features = preset.text_feature, self._fingerprint_feature
        """Names of the raw features that `describe_features` needs."""
        self._projections = {name: projections[name] for name in self.features if name in vectors}
        self._vectors = vectors
        self._fingerprints = fingerprints
        component_count = max(len(fingerprints) // MIN_ROWS_PER_COMPONENT, 1)
        self._unwhitening = {
            name: _compute_unwhitening_matrix(projection.matrix)[:, :component_count]
            for name, projection in self._projections.items()
        }
        sample = np.arange(0, len(fingerprints), -(-len(fingerprints) // _MAX_STATISTICS_ROWS))
        blocks = self._read_blocks(sample)
        self._mean = np.concatenate([block.mean(axis=0) for block in blocks])
        self._deviations = np.concatenate(
            [np.full_like(block[0], np.sqrt(block.var(axis=0).sum()) or 1) for block in blocks]
        )

    def describe_rows(self, rows: IndexArray) -> FloatArray:
        """Return the descriptors of paintings of the collection."""
        return self._join_blocks(self._read_blocks(rows))

    def describe_features(self, features: Features) -> FloatArray:
        """Return the descriptors of other images, given their raw `features`."""
        vectors = {name: lens.transform(features) for name, lens in self._projections.items()}
        fingerprints = compute_fingerprints(features[self._fingerprint_feature])
        return self._join_blocks(self._build_blocks(vectors, fingerprints))

    def _read_blocks(self, rows: IndexArray) -> list[FloatArray]:
        vectors = {name: self._vectors[name][rows] for name in self._projections}
        return self._build_blocks(vectors, self._fingerprints[rows])

    def _build_blocks(
        self, vectors: Mapping[str, FloatArray], fingerprints: FloatArray
    ) -> list[FloatArray]:
        components = (vectors[name] @ matrix for name, matrix in self._unwhitening.items())
        return [*map(normalize_rows, components), fingerprints]

    def _join_blocks(self, blocks: list[FloatArray]) -> FloatArray:
        descriptors: FloatArray = (np.hstack(blocks) - self._mean) / self._deviations
        return descriptors


def _compute_unwhitening_matrix(matrix: FloatArray) -> FloatArray:
    """Return the inverse of W, where `matrix` is orthonormal principal axes times a symmetric W."""
    variances, axes = np.linalg.eigh(matrix.T.astype(np.float64) @ matrix)
    # A small collection has fewer axes than the lens has dimensions, and pads them with zeros.
    is_used = variances > 1e-6
    inverse = axes[:, is_used] / np.sqrt(variances[is_used]) @ axes[:, is_used].T
    return np.asarray(inverse, np.float32)
