"""Find the position, scale and mirroring at which a template agrees best with a grid."""

import math
from typing import NamedTuple

import numpy as np

from paragone.analysis.array_types import FloatArray
from paragone.analysis.details.sampling import (
    build_sampling_weights,
    resample_box,
    standardize_region,
)
from paragone.model.region import Region

_MAX_SAMPLE_COUNT = 30
_SAMPLES_PER_PATCH = 1.3
SIZE_STEP = 2**0.4
"""Ratio of consecutive box sizes that are tried."""
_RELIABLE_SIZE = 5
"""Side, in patches, below which a box's correlation is discounted: few patches agree by chance."""


class Placement(NamedTuple):
    box: Region
    """May extend past the image."""
    is_mirrored: bool
    response: float
    reliability: float
    """The factor, at most 1, by which the box's correlation is discounted."""


def select_template_shape(width: float, height: float) -> tuple[int, int]:
    """Return the rows and columns at which to sample a box of `width` x `height` patches."""
    density = min(_SAMPLES_PER_PATCH, math.sqrt(_MAX_SAMPLE_COUNT / (width * height)))
    row_count, column_count = (
        min(max(round(side * density), 2), _MAX_SAMPLE_COUNT // 2) for side in (height, width)
    )
    return row_count, column_count


def extract_region(
    descriptors: FloatArray, box: Region, shape: tuple[int, int], is_mirrored: bool = False
) -> FloatArray:
    """Return the standardized descriptors of `box`, flipped back if `is_mirrored`."""
    samples = resample_box(descriptors, box, shape)
    return standardize_region(samples[:, ::-1] if is_mirrored else samples)


class TemplateMatcher:
    """Slides a template over grids, in boxes of the given `sizes`.

    `sizes` are geometric means of width and height, in patches, each `SIZE_STEP` times the last.
    `aspect_ratio` is width over height.
    """

    def __init__(
        self, template: FloatArray, sizes: FloatArray, aspect_ratio: float, allow_mirrored: bool
    ) -> None:
        self._shape = template.shape[:2]
        samples = template.reshape(-1, template.shape[-1])
        # Centring the template again is equivalent to centring every box that it is compared with.
        self._samples = samples - 0.3 * samples.mean(axis=0)
        self._extents = sizes / math.sqrt(aspect_ratio), sizes * math.sqrt(aspect_ratio)
        self._reliabilities = (sizes / _RELIABLE_SIZE).clip(max=1).astype(np.float32) ** 0.25
        self._allow_mirrored = allow_mirrored
        self._weights: dict[tuple[int, int], FloatArray] = {}

    def find_placement(self, descriptors: FloatArray) -> Placement:
        """Return the best box in `descriptors`, located to a fraction of a patch."""
        row_count, column_count, dimension = descriptors.shape
        similarities = self._samples @ descriptors.reshape(-1, dimension).T
        similarities = similarities.reshape(*self._shape, row_count, column_count).swapaxes(1, 2)
        # A template's samples form a lattice, so summing them is one matrix product per axis.
        row_weights = self._get_weights(0, row_count)
        sample_rows = row_weights.shape[-1]
        rows = row_weights.reshape(-1, sample_rows) @ similarities.reshape(sample_rows, -1)
        responses = rows.reshape(len(row_weights), row_count, -1) @ (
            self._get_weights(1, column_count).mT
        )
        responses = responses.reshape(len(responses), row_count, -1, column_count)
        responses *= self._reliabilities[:, None, None, None]

        size, row, mirror, column = map(int, np.unravel_index(responses.argmax(), responses.shape))
        y = row + 0.5 + _locate_peak(responses[size, :, mirror, column], row)
        x = column + 0.5 + _locate_peak(responses[size, row, mirror], column)
        growth = SIZE_STEP ** _locate_peak(responses[:, row, mirror, column], size)
        height, width = (float(extents[size]) * growth for extents in self._extents)
        box = Region(
            (x - width / 2) / column_count,
            (y - height / 2) / row_count,
            width / column_count,
            height / row_count,
        )
        response = float(responses[size, row, mirror, column])
        return Placement(box, bool(mirror), response, float(self._reliabilities[size]))

    def _get_weights(self, axis: int, length: int) -> FloatArray:
        """Return weights indexed by size, by (mirroring,) box centre, and by sample and patch."""
        if (axis, length) not in self._weights:
            count = self._shape[axis]
            offsets = self._extents[axis][:, None] * ((np.arange(count) + 0.5) / count - 0.5)
            signs = np.array([1, -1] if axis == 1 and self._allow_mirrored else [1])
            centres = np.arange(length)[:, None] + 0.5
            positions = centres + signs[:, None, None] * offsets[:, None, None, :]
            weights = build_sampling_weights(positions, length)
            weights[(positions < -0.5) | (positions > length + 0.5)] = 0
            self._weights[axis, length] = weights.reshape(len(offsets), -1, count * length)
        return self._weights[axis, length]


def _locate_peak(values: FloatArray, index: int) -> float:
    """Return the offset from `index` of the vertex of the parabola through its neighbours."""
    if not 0 < index < len(values) - 1:
        return 0
    before, peak, after = values[index - 1 : index + 2].tolist()
    return float((after - before) / max(4 * peak - 2 * before - 2 * after, 1e-9))
