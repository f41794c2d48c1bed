"""Geometry of boxes and of affine transforms, in fractions of an image."""

import numpy as np

from paragone.analysis.array_types import FloatArray
from paragone.model.region import Region

WHOLE_IMAGE = Region(0, 0, 1, 1)

Transform = tuple[float, ...]
"""(a, b, c, d, e, f), which maps (x, y) to (a x + b y + c, d x + e y + f)."""


def enclose_points(points: FloatArray, margin: FloatArray | float = 0) -> Region:
    """Return the bounding box of (x, y) `points`, grown by `margin` and clipped to the image."""
    start, end = (points.min(axis=0) - margin).clip(0, 1), (points.max(axis=0) + margin).clip(0, 1)
    return Region(*start.tolist(), *(end - start).tolist())


def transform_box(box: Region, transform: Transform) -> Region:
    """Return the box around the transformed midpoints of `box`'s edges, clipped to the image."""
    midpoints = np.array([[0, 0.5], [1, 0.5], [0.5, 0], [0.5, 1]]) * box[2:] + box[:2]
    matrix = np.reshape(transform, (2, 3))
    return enclose_points(midpoints @ matrix[:, :2].T + matrix[:, 2])


def invert_transform(transform: Transform) -> Transform:
    inverse = np.linalg.inv(np.reshape([*transform, 0, 0, 1], (3, 3)))
    return tuple(inverse[:2].ravel().tolist())


def fit_box_transform(one: Region, other: Region, is_mirrored: bool) -> Transform:
    """Return the transform that maps the box `one` onto the box `other`."""
    x_scale = other.width / one.width * (-1 if is_mirrored else 1)
    y_scale = other.height / one.height
    x_shift = other.x + other.width * is_mirrored - x_scale * one.x
    return x_scale, 0.0, x_shift, 0.0, y_scale, other.y - y_scale * one.y
