"""The stored form of an image's patch features: two bits per channel."""

from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from paragone.analysis.array_types import FloatArray, Mask, normalize_rows
from paragone.analysis.details.sampling import smooth_descriptors

Grid = NDArray[np.uint8]
"""Quantized patch features with shape (row_count, column_count, 64)."""

GRID_FORMAT = "2-bit Lloyd-Max codes, then a byte of labels; 2"
FEATURE_DIMENSION = 256
DESCRIPTOR_DIMENSION = 252
"""The leading channels of a feature describe the patch. The rest are one logit per `PatchLabel`."""


class PatchLabel(IntEnum):
    """Content that recurs in unrelated images and is therefore no evidence of a borrowing."""

    FEATURELESS = 0
    LETTERING = 1
    FRAME = 2
    COLOUR_CHART = 3


_CONTEXT_RADIUS = 5
_CONTEXT_REMOVAL = 0.7
# The optimal four-level quantizer of a standard normal variable (Max, 1960).
_THRESHOLD = 0.9816
_LEVELS = np.array([-1.510, -0.4528, 0.4528, 1.510])
_SHIFTS = np.array([0, 2, 4, 6], np.uint8)
_EXPECTED_NORM = np.sqrt(0.8825 * DESCRIPTOR_DIMENSION)
_BYTE_VALUES = (_LEVELS[np.arange(256)[:, None] >> _SHIFTS & 3] / _EXPECTED_NORM).astype(np.float32)


def quantize_grid(features: FloatArray) -> Grid:
    """Quantize `features` of shape (row_count, column_count, 256).

    Most of the local mean is subtracted first. It encodes the medium and the surroundings, which
    change when a figure is borrowed.
    """
    descriptors = features[..., :DESCRIPTOR_DIMENSION]
    context = smooth_descriptors(descriptors, _CONTEXT_RADIUS)
    descriptors = normalize_rows(descriptors - _CONTEXT_REMOVAL * context)
    threshold = _THRESHOLD / np.sqrt(DESCRIPTOR_DIMENSION)
    codes = np.sum([descriptors >= edge for edge in (-threshold, 0, threshold)], 0, np.uint8)
    packed = (codes.reshape(*features.shape[:2], -1, 4) << _SHIFTS).sum(axis=-1, dtype=np.uint8)
    labels = np.packbits(features[..., DESCRIPTOR_DIMENSION:] > 0, axis=-1, bitorder="little")
    return np.concatenate([packed, labels], axis=-1)


def decode_descriptors(grid: Grid) -> FloatArray:
    """Return descriptors of about unit norm, with shape (row_count, column_count, 252)."""
    values = _BYTE_VALUES.take(grid[..., :-1], axis=0, mode="clip")
    return values.reshape(*grid.shape[:2], DESCRIPTOR_DIMENSION)


def get_label_mask(grid: Grid, *labels: PatchLabel) -> Mask:
    """Return which patches have any of `labels`, with shape (row_count, column_count)."""
    return np.asarray(grid[..., -1] & sum(1 << label for label in labels) > 0)
