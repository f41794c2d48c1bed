"""The fingerprint under which an edition's vectors and projections can be reused."""

from paragone.lenses import Preset, compute_model_fingerprint
from paragone.vision.encoding import compute_encoder_fingerprint

ANALYSIS_VERSION = 1
"""Increment when the same features would give different vectors, so that homes are refitted."""


def compute_current_model_fingerprint(preset: Preset) -> str:
    """Return the model fingerprint of `preset` under this release's encoders and analysis."""
    return compute_model_fingerprint(
        preset,
        lambda feature: compute_encoder_fingerprint([feature]),
        analysis_version=ANALYSIS_VERSION,
    )
