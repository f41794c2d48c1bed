"""Align the coarse layouts of two images with the template matcher of the detail search."""

from typing import NamedTuple

import numpy as np

from paragone.analysis.array_types import FloatArray, normalize_rows
from paragone.analysis.details.boxes import WHOLE_IMAGE
from paragone.analysis.details.templates import SIZE_STEP, TemplateMatcher, extract_region
from paragone.model.region import Region, intersect_boxes

MIN_COMPOSITION_SCORE = 0.42
"""The score from which two layouts show the same composition."""

_CENTRE = Region(0.05, 0.05, 0.9, 0.9)
_TEMPLATE_SHAPE = 6, 6
_SCALES = SIZE_STEP ** np.arange(-1, 2)


class Alignment(NamedTuple):
    score: float
    """The correlation of the two boxes, up to 1."""
    one_box: Region
    other_box: Region
    is_mirrored: bool


def build_layout(tokens: FloatArray) -> FloatArray:
    """Remove the mean of a square grid of patch `tokens`, which encodes style, and normalise."""
    return normalize_rows(tokens - tokens.mean(axis=(0, 1)))


def align_layouts(one: FloatArray, other: FloatArray) -> Alignment:
    """Return the best placement of either layout in the other, at any scale or mirrored."""
    forward, backward = _locate_centre(one, other), _locate_centre(other, one)
    if forward.score >= backward.score:
        return forward
    return backward._replace(one_box=backward.other_box, other_box=backward.one_box)


def _locate_centre(one: FloatArray, other: FloatArray) -> Alignment:
    template = extract_region(one, _CENTRE, _TEMPLATE_SHAPE)
    sizes = _CENTRE.width * len(other) * _SCALES
    placement = TemplateMatcher(template, sizes, 1, allow_mirrored=True).find_placement(other)
    region = extract_region(other, placement.box, _TEMPLATE_SHAPE, placement.is_mirrored)
    box = Region(*(round(value, 4) for value in intersect_boxes(placement.box, WHOLE_IMAGE)))
    return Alignment(float(np.vdot(template, region)), _CENTRE, box, placement.is_mirrored)
