"""The `miniature` feature: a 32 x 32 grayscale image, used for template matching of copies."""

import numpy as np

from paragone.vision.encoders import Encoder, Matrix, Pixels

_SIDE = 32
_LUMA = np.array([0.299, 0.587, 0.114], np.float32)
"""Rec. 601 weights, the most common grayscale conversion, so that grayscale copies match."""


def _encode_batch(pixels: Pixels) -> dict[str, Matrix]:
    return {"miniature": (pixels @ _LUMA).round().reshape(len(pixels), -1)}


MINIATURE = Encoder(
    features={"miniature": _SIDE**2},
    definition="Rec. 601 luma, rounded, from 0 to 255",
    side=_SIDE,
    load=lambda settings: _encode_batch,
)
