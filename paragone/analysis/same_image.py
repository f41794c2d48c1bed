"""Find re-encoded, resized or slightly cropped versions of a few reference images."""

import numpy as np
from numpy.typing import NDArray

from paragone.analysis.array_types import FloatArray, normalize_rows
from paragone.analysis.copies import COPY_THRESHOLD
from paragone.analysis.template_matching import compute_mismatch

MIN_CANDIDATE_CORRELATION = 0.6
MAX_CANDIDATES = 5
"""Template matches per reference image, in addition to those above `HIGH_CORRELATION`."""
HIGH_CORRELATION = 0.98


def find_same_images(
    miniatures: NDArray[np.uint8], references: NDArray[np.uint8]
) -> dict[int, int]:
    """Map each row of `miniatures` that shows one of `references` to that reference's row.

    Both have shape (image_count, 1024). Template matching is slow, so candidates are selected by
    pixel correlation.
    """
    normalized, matches = _normalize_miniatures(miniatures), {}
    for reference_row, reference in enumerate(_normalize_miniatures(references)):
        correlations = normalized @ reference
        candidate_count = max(MAX_CANDIDATES, int((correlations >= HIGH_CORRELATION).sum()))
        for row in np.argsort(-correlations)[:candidate_count].tolist():
            if (
                row not in matches
                and correlations[row] >= MIN_CANDIDATE_CORRELATION
                and compute_mismatch(references[reference_row], miniatures[row]) <= COPY_THRESHOLD
            ):
                matches[row] = reference_row
    return matches


def _normalize_miniatures(miniatures: NDArray[np.uint8]) -> FloatArray:
    pixels = miniatures.astype(np.float32)
    return normalize_rows(pixels - pixels.mean(axis=1, keepdims=True))
