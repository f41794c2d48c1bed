"""GIST (Oliva and Torralba, 2001): Gabor energy per scale and orientation, on a 4 x 4 grid."""

import numpy as np

from paragone.settings import Settings
from paragone.vision.encoders import Encoder, Matrix, Network, Pixels

_SIDE = 128
_PADDING = 16
_SCALE_COUNT, _ORIENTATION_COUNT, _GRID_SIZE = 4, 8, 4
_LUMA = np.array([0.299, 0.587, 0.114], np.float32)


def _load_network(settings: Settings) -> Network:
    from scipy import fft

    axis_frequencies = np.fft.fftfreq(_SIDE + 2 * _PADDING)
    frequency = axis_frequencies[None, :] + 1j * axis_frequencies[:, None]
    low_pass = np.exp2(-((np.abs(frequency) * _SIDE / 4) ** 2)).astype(np.float32)
    peak_frequencies = 0.3 / 1.85 ** np.arange(_SCALE_COUNT).reshape(-1, 1, 1, 1)
    rotations = np.exp(
        1j * np.pi * np.arange(_ORIENTATION_COUNT).reshape(-1, 1, 1) / _ORIENTATION_COUNT
    )
    gabors = np.exp(
        -3.5 * (np.abs(frequency) / peak_frequencies - 1) ** 2
        - 2 * np.pi * np.angle(frequency * rotations) ** 2
    )
    # Zero out tiny coefficients, which would produce slow denormal arithmetic.
    gabors = np.where(gabors > 1e-9, gabors, 0).astype(np.float32)

    def apply_low_pass(image: Matrix) -> Matrix:
        return np.asarray(fft.ifft2(fft.fft2(image) * low_pass).real)

    def compute_descriptor(image: Pixels) -> Matrix:
        log_luma = np.pad(np.log1p(image @ _LUMA), _PADDING, mode="symmetric")
        detail = log_luma - apply_low_pass(log_luma)
        normalized = detail / (0.2 + np.sqrt(np.abs(apply_low_pass(detail**2))))
        responses = fft.ifft2(fft.fft2(normalized) * gabors, overwrite_x=True)
        energy = np.abs(responses[..., _PADDING:-_PADDING, _PADDING:-_PADDING])
        cells = energy.reshape(-1, _GRID_SIZE, _SIDE // _GRID_SIZE, _GRID_SIZE, _SIDE // _GRID_SIZE)
        return np.asarray(cells.mean(axis=2).mean(axis=3).ravel())

    return lambda pixels: {"gist": np.stack([compute_descriptor(image) for image in pixels])}


GIST = Encoder(
    {"gist": _SCALE_COUNT * _ORIENTATION_COUNT * _GRID_SIZE**2},
    "grey; 4 x 8 Gabors",
    _SIDE,
    _load_network,
)
