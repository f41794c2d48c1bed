"""HOG (Dalal and Triggs, 2005): histograms of gradient orientations, in overlapping blocks."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from paragone.analysis.array_types import normalize_rows
from paragone.vision.encoders import Encoder, Matrix, Pixels

_SIDE, _CELL_SIZE, _BIN_COUNT = 128, 16, 9
_CELLS_PER_SIDE = _SIDE // _CELL_SIZE


def _compute_descriptor(image: Pixels) -> Matrix:
    gradient_y, gradient_x = np.gradient(image.astype(np.float32), axis=(0, 1))
    gradients = gradient_x + 1j * gradient_y
    dominant_channel = np.abs(gradients).argmax(axis=2, keepdims=True)
    gradient = np.take_along_axis(gradients, dominant_channel, axis=2)[..., 0]
    # Interpolate each pixel's gradient magnitude between the two nearest orientation bins.
    lower_bin, fraction = np.divmod(np.angle(gradient) / np.pi * _BIN_COUNT, 1)
    rows, columns = np.indices(gradient.shape) // _CELL_SIZE
    first_bin = (rows * _CELLS_PER_SIDE + columns) * _BIN_COUNT
    histograms = np.bincount(
        np.ravel([first_bin + (lower_bin.astype(int) + step) % _BIN_COUNT for step in (0, 1)]),
        np.ravel(np.abs(gradient) * [1 - fraction, fraction]),
        minlength=_CELLS_PER_SIDE**2 * _BIN_COUNT,
    ).reshape(_CELLS_PER_SIDE, _CELLS_PER_SIDE, _BIN_COUNT)
    blocks = sliding_window_view(histograms, (2, 2), axis=(0, 1)).reshape(-1, 4 * _BIN_COUNT)
    return normalize_rows(normalize_rows(blocks.astype(np.float32)).clip(max=0.2)).ravel()


def _encode_batch(pixels: Pixels) -> dict[str, Matrix]:
    return {"hog": np.stack([_compute_descriptor(image) for image in pixels])}


HOG = Encoder(
    features={"hog": (_CELLS_PER_SIDE - 1) ** 2 * 4 * _BIN_COUNT},
    definition="8 x 8 cells; 9 directions; L2-Hys in blocks of 2 x 2",
    side=_SIDE,
    load=lambda settings: _encode_batch,
)
