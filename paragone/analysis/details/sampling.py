"""Resample, smooth and correlate grids of descriptors."""

from functools import lru_cache

import numpy as np

from paragone.analysis.array_types import FloatArray, normalize_rows
from paragone.model.region import Region

MEAN_REMOVAL = 0.5
"""Fraction of a region's mean descriptor that is subtracted before two regions are correlated.

The mean says what a region is made of (foliage, fur); the remainder says how it is arranged.
"""


def build_sampling_weights(positions: FloatArray, length: int, radius: float = 1) -> FloatArray:
    """Return triangular filter weights of shape (*positions.shape, length).

    Patch i covers the `positions` from i to i + 1. A position outside the axis reads its end.
    """
    centres = np.arange(length, dtype=np.float32) + 0.5
    clipped = positions.clip(0.5, length - 0.5).astype(np.float32)
    weights = np.maximum(max(float(radius), 1) - np.abs(clipped[..., None] - centres), 0)
    return np.asarray(weights / weights.sum(axis=-1, keepdims=True))


def resample_box(values: FloatArray, box: Region, shape: tuple[int, int]) -> FloatArray:
    """Resample `box` of `values` to `shape`, with antialiasing."""
    weights, window = [], []
    for start, extent, count, length in zip(
        (box.y, box.x), (box.height, box.width), shape, values.shape[:2], strict=True
    ):
        step = extent * length / count
        positions = start * length + (np.arange(count) + 0.5) * step
        axis_weights = build_sampling_weights(positions, length, step)
        (used,) = axis_weights.any(axis=0).nonzero()
        window.append(slice(used[0], used[-1] + 1))
        weights.append(axis_weights[:, window[-1]])
    return _filter_axes(values[window[0], window[1]], *weights)


def interpolate_descriptors(descriptors: FloatArray, positions: FloatArray) -> FloatArray:
    """Sample a grid bilinearly at (x, y) `positions`, in patches, clipped to the grid."""
    last = np.array(descriptors.shape[1::-1]) - 1
    fractions, floors = np.modf((positions - 0.5).clip(0, last).astype(np.float32))
    starts = floors.astype(int)
    (left, top), (right, bottom) = starts.T, np.minimum(starts + 1, last).T
    x, y = fractions.T[..., None]
    upper, lower = (
        descriptors[row, left] * (1 - x) + descriptors[row, right] * x for row in (top, bottom)
    )
    return np.asarray(upper * (1 - y) + lower * y)


def compute_squared_distances(points: FloatArray, other_points: FloatArray) -> FloatArray:
    """Return the matrix of squared distances between two sets of 2D points."""
    (x, y), (other_x, other_y) = points.T.astype(np.float32), other_points.T.astype(np.float32)
    return np.asarray((x[:, None] - other_x) ** 2 + (y[:, None] - other_y) ** 2)


def smooth_descriptors(descriptors: FloatArray, radius: float, stride: int = 1) -> FloatArray:
    """Apply a triangular filter of `radius` patches, and keep every `stride`-th row and column."""
    weights = (_build_smoothing_weights(length, radius, stride) for length in descriptors.shape[:2])
    return _filter_axes(descriptors, *weights)


def standardize_region(descriptors: FloatArray) -> FloatArray:
    """Centre and scale a region's `descriptors`, so that `np.vdot` of two is their correlation."""
    unit = normalize_rows(descriptors)
    centred = unit - MEAN_REMOVAL * unit.reshape(-1, unit.shape[-1]).mean(axis=0)
    return np.asarray(centred / np.linalg.norm(centred).clip(min=1e-12))


@lru_cache(256)
def _build_smoothing_weights(length: int, radius: float, stride: int) -> FloatArray:
    return build_sampling_weights(np.arange(0, length, stride) + 0.5, length, radius)


def _filter_axes(
    values: FloatArray, row_weights: FloatArray, column_weights: FloatArray
) -> FloatArray:
    rows = row_weights @ values.reshape(len(values), -1)
    return np.asarray(column_weights @ rows.reshape(len(rows), *values.shape[1:]))
