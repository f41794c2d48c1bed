"""Decide whether two images arrange similar things in the same way, however freely."""

from typing import NamedTuple

import numpy as np

from paragone.analysis.array_types import FloatArray, normalize_rows
from paragone.analysis.details.boxes import WHOLE_IMAGE, fit_box_transform, transform_box
from paragone.analysis.details.grids import Grid, decode_descriptors
from paragone.analysis.details.matching import MatchKind, RegionMatch
from paragone.analysis.details.sampling import resample_box
from paragone.analysis.details.statistics import load_statistics
from paragone.analysis.details.templates import SIZE_STEP, TemplateMatcher
from paragone.model.region import Region, compute_iou, intersect_boxes

_INTERIOR = Region(0.05, 0.05, 0.9, 0.9)
_LAYOUT_SHAPE = 8, 8
_MIN_Z_SCORE = 7.5
_PROBE_BOX = Region(0.25, 0.25, 0.5, 0.5)
_MIN_ROUND_TRIP_IOU = 0.35
"""Overlap of `_PROBE_BOX` with itself after it is mapped to the other image and back."""


class _Alignment(NamedTuple):
    match: RegionMatch
    z_score: float
    """The correlation, in standard deviations of its value for unrelated content."""


def match_composition(one: Grid, other: Grid) -> RegionMatch | None:
    """Return a match if each image's layout is found in the other, and at the same alignment."""
    projection = load_statistics().region_projection
    descriptors = [decode_descriptors(grid) @ projection for grid in (one, other)]
    forward, backward = _align_layout(*descriptors), _align_layout(*descriptors[::-1])
    if (
        min(forward.z_score, backward.z_score) < _MIN_Z_SCORE
        or forward.match.is_mirrored != backward.match.is_mirrored
    ):
        return None
    mapped = transform_box(_PROBE_BOX, forward.match.transform)
    returned = transform_box(mapped, backward.match.transform)
    if compute_iou(returned, _PROBE_BOX) < _MIN_ROUND_TRIP_IOU:
        return None
    return max(forward.match, backward.match.swap_sides(), key=lambda match: match.score)


def _align_layout(one: FloatArray, other: FloatArray) -> _Alignment:
    """Locate a coarse template of the whole of `one` in `other`."""
    template = _extract_layout(one, _INTERIOR, is_mirrored=False)
    size = _INTERIOR.width * np.sqrt(other.shape[0] * other.shape[1])
    sizes = size * SIZE_STEP ** np.arange(-2, 2)
    matcher = TemplateMatcher(template, sizes, one.shape[1] / one.shape[0], allow_mirrored=True)
    box, is_mirrored, *_ = matcher.find_placement(other)
    layout = _extract_layout(other, box, is_mirrored)
    score = float(np.vdot(template, layout))

    # Layouts of a few large areas have few degrees of freedom, and correlate more by chance.
    dimension = template.shape[-1]
    cells, other_cells = template.reshape(-1, dimension), layout.reshape(-1, dimension)
    variance = float(np.vdot(cells @ cells.T, other_cells @ other_cells.T)) / dimension
    transform = fit_box_transform(_INTERIOR, box, is_mirrored)
    other_box = intersect_boxes(box, WHOLE_IMAGE)
    match = RegionMatch(_INTERIOR, other_box, score, is_mirrored, MatchKind.COMPOSITION, transform)
    return _Alignment(match, score / max(variance, 1e-12) ** 0.5)


def _extract_layout(descriptors: FloatArray, box: Region, is_mirrored: bool) -> FloatArray:
    """Return `box`'s coarse cells less their row and column means: any two skies or edges agree."""
    cells = normalize_rows(resample_box(descriptors, box, _LAYOUT_SHAPE))
    cells = cells[:, ::-1] if is_mirrored else cells
    for axis in 1, 0:
        cells = cells - cells.mean(axis=axis, keepdims=True)
    return np.asarray(cells / np.linalg.norm(cells).clip(min=1e-3))
