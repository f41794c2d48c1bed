"""Template matching, which distinguishes a copy from another work in the same series."""

from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from paragone.analysis.array_types import FloatArray, normalize_rows

MINIATURE_SIDE = 32
"""Side in pixels of the `miniature` feature, a grayscale image resized to a square."""
TEMPLATE_SIDE = 20
"""Side of the central region that is compared, which cropping and framing do not affect."""
SCALES = np.geomspace(0.7, 1 / 0.7, 17)


def compute_mismatch(first: NDArray[np.uint8], second: NDArray[np.uint8]) -> float:
    """Return 1 minus the maximum correlation of two filtered miniatures over scales and shifts."""
    if np.array_equal(first, second) and np.ptp(first):
        return 0.0
    blur, resampling_matrices = _build_blur_matrix(0.5), _build_resampling_matrices()
    # Slide the centre of `first` over `second`, at each scale and half-pixel phase.
    templates = (
        resampling_matrices[:, :, None] @ _apply_band_pass(first) @ resampling_matrices[:, None].mT
    )
    windows = sliding_window_view(
        blur @ _apply_band_pass(second) @ blur.T, (TEMPLATE_SIDE, TEMPLATE_SIDE)
    )
    correlations = (
        normalize_rows(windows.reshape(-1, TEMPLATE_SIDE**2))
        @ normalize_rows(templates.reshape(-1, TEMPLATE_SIDE**2)).T
    )
    return max(0.0, 1 - float(correlations.max()))


def _apply_band_pass(miniature: NDArray[np.uint8]) -> FloatArray:
    """Apply a difference of Gaussians, then a signed square root to amplify weak edges."""
    image = miniature.reshape(MINIATURE_SIDE, MINIATURE_SIDE).astype(np.float32)
    image -= image.mean()
    fine, coarse = _build_blur_matrix(0.4), _build_blur_matrix(2)
    detail = fine @ image @ fine.T - coarse @ image @ coarse.T
    compressed: FloatArray = np.sign(detail) * np.sqrt(np.abs(detail))
    return compressed


@cache
def _build_resampling_matrices() -> FloatArray:
    """Return one matrix per (scale, phase) that resamples the image centre along one axis."""
    steps = np.arange(TEMPLATE_SIDE) - (TEMPLATE_SIDE - 1) / 2 + np.array([[0], [0.5]])
    return _compute_gaussian_weights(SCALES[:, None, None] * steps + (MINIATURE_SIDE - 1) / 2, 0.5)


@cache
def _build_blur_matrix(sigma: float) -> FloatArray:
    return _compute_gaussian_weights(np.arange(MINIATURE_SIDE, dtype=float), sigma)


def _compute_gaussian_weights(positions: FloatArray, sigma: float) -> FloatArray:
    """Return normalized Gaussian weights over one pixel row for each of `positions`."""
    offsets = (positions[..., None] - np.arange(MINIATURE_SIDE)) / sigma
    # Truncate at 4 sigma: denormal weights make matrix multiplication many times slower.
    weights = np.exp(-(offsets**2) / 2) * (np.abs(offsets) < 4)
    normalized: FloatArray = (weights / weights.sum(axis=-1, keepdims=True)).astype(np.float32)
    return normalized
