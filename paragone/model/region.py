"""A rectangle in an image."""

from typing import NamedTuple


class Region(NamedTuple):
    """A rectangle in an image, as fractions of its width and height from the top left."""

    x: float
    y: float
    width: float
    height: float


def format_box(box: Region) -> str:
    """Format `box` as `x,y,width,height`, which is the syntax of the CLI's `--region`."""
    return ",".join(f"{round(value, 4):g}" for value in box)


def compute_area(box: Region) -> float:
    return box.width * box.height


def intersect_boxes(one: Region, other: Region) -> Region:
    """Return the intersection, which has no area if the boxes are disjoint."""
    x, y = max(one.x, other.x), max(one.y, other.y)
    right = min(one.x + one.width, other.x + other.width)
    bottom = min(one.y + one.height, other.y + other.height)
    return Region(float(x), float(y), float(max(right - x, 0)), float(max(bottom - y, 0)))


def compute_iou(one: Region, other: Region) -> float:
    """Return the area of the intersection over that of the union."""
    shared = compute_area(intersect_boxes(one, other))
    return shared and shared / (compute_area(one) + compute_area(other) - shared)
