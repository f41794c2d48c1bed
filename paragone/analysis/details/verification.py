"""Decide whether two aligned regions show the same figure, or only things of the same kind."""

from typing import NamedTuple, Self

import numpy as np

from paragone.analysis.array_types import FloatArray, normalize_rows
from paragone.analysis.details.correspondences import PairGroup, Patches
from paragone.analysis.details.sampling import compute_squared_distances, interpolate_descriptors
from paragone.analysis.details.statistics import load_statistics

_MIN_PAIR_COUNT = 12
"""Fewer pairs can agree on a mere arc or fold."""
_MAX_SAMPLE_COUNT = 64
_SUPPORT_RADIUS = 1.45
"""Patches this close to a member of a group are sampled too: its eight neighbours."""
_LOCAL_MEAN_VARIANCE = 2
_MIN_RIVAL_DISTANCE = 3
"""In patches. A rival is a patch this far from a sample's counterpart that resembles it too."""
_RIVAL_WEIGHT = 0.7

# A logistic regression on three measures; docs/details-methods.md lists its training data.
_SIZE_WEIGHT = 2.3
_CORRELATION_WEIGHT = 24
_GENERICITY_WEIGHT = 50
_MIN_EVIDENCE = 5.7


class _Samples(NamedTuple):
    """Smoothed unit descriptors of one image at `positions`, one per row."""

    patches: Patches
    positions: FloatArray
    descriptors: FloatArray

    @classmethod
    def from_positions(cls, patches: Patches, positions: FloatArray) -> Self:
        descriptors = interpolate_descriptors(patches.smoothed_descriptors, positions)
        return cls(patches, positions, normalize_rows(descriptors))


def is_same_figure(group: PairGroup, matrix: FloatArray, one: Patches, other: Patches) -> bool:
    """Test `group`, whose positions in `one` the affine `matrix` maps to those in `other`.

    Any two faces in the same pose form a large group. They differ from a repeated figure in that
    common patches explain their similarity.
    """
    if (pair_count := group.count_distinct_pairs()) < _MIN_PAIR_COUNT:
        return False
    distances = compute_squared_distances(one.positions, _subsample_rows(group.one_positions))
    positions = _subsample_rows(one.positions[distances.min(axis=1) < _SUPPORT_RADIUS**2])
    samples = (
        _Samples.from_positions(one, positions),
        _Samples.from_positions(other, positions @ matrix[:, :2].T + matrix[:, 2]),
    )
    evidence = _SIZE_WEIGHT * np.log(pair_count)
    evidence += _CORRELATION_WEIGHT * _compute_fine_correlation(*samples)
    max_genericity = (evidence - _MIN_EVIDENCE) / _GENERICITY_WEIGHT
    return bool(max_genericity > 0) and all(
        compute_genericity(*samples) <= max_genericity
        for compute_genericity in (_compute_codebook_genericity, _compute_rival_genericity)
    )


def _subsample_rows(rows: FloatArray) -> FloatArray:
    return rows[:: len(rows) // _MAX_SAMPLE_COUNT + 1]


def _compute_fine_correlation(one: _Samples, other: _Samples) -> float:
    """Correlate the samples less their local means, which say only what a region is made of."""
    distances = compute_squared_distances(one.positions, one.positions)
    weights = np.exp(distances / (-2 * _LOCAL_MEAN_VARIANCE))
    weights /= weights.sum(axis=1, keepdims=True)
    residuals = (side.descriptors - weights @ side.descriptors for side in (one, other))
    return float(np.vdot(*(normalize_rows(rows.ravel()) for rows in residuals)))


def _compute_codebook_genericity(one: _Samples, other: _Samples) -> float:
    """Return the mean similarity of corresponding samples that one common patch explains."""
    codebook = load_statistics().codebook
    products = (one.descriptors @ codebook.T).clip(min=0) * (other.descriptors @ codebook.T)
    return float(products.max(axis=1).mean())


def _compute_rival_genericity(one: _Samples, other: _Samples) -> float:
    """Estimate the same from the two images, for the patterns and media that the codebook lacks."""
    rival_similarities = []
    for source, target in (one, other), (other, one):
        columns, rows = target.patches.positions.astype(int).T
        rivals = normalize_rows(target.patches.smoothed_descriptors[rows, columns])
        distances = compute_squared_distances(target.positions, target.patches.positions)
        similarities = (source.descriptors @ rivals.T) * (distances > _MIN_RIVAL_DISTANCE**2)
        rival_similarities.append(similarities.max(axis=1).mean())
    return _RIVAL_WEIGHT * float(np.mean(rival_similarities)) ** 2
