"""Parse and build the region and size parameters of IIIF Image API 3."""

import re
from typing import NamedTuple

from paragone.errors import InputError
from paragone.formats.uris import UriBuilder
from paragone.model.graph import ResolvedPainting
from paragone.model.region import Region
from paragone.vision.limits import Size, fit_jpeg_size
from paragone.vision.tiles import PixelBox, scale_span

_INTEGER = r"(\d{1,9})"
_DECIMAL = r"(\d{1,9}(?:\.\d+)?)"


class Crop(NamedTuple):
    uri: str
    width: int
    height: int


def build_crop(
    painting: ResolvedPainting, box: Region, max_side: int, uri_builder: UriBuilder
) -> Crop:
    """Return the served image of `box`, reduced to fit a square of `max_side` pixels."""
    pixels = to_pixel_box(box, uri_builder.compute_image_size(painting))
    side = min(max_side, max(pixels.width, pixels.height))
    size = f"!{side},{side}"
    service_uri, region = uri_builder.build_image_service_uri(painting.id), format_pixel_box(pixels)
    return Crop(f"{service_uri}/{region}/{size}/0/default.jpg", *parse_size(size, pixels))


def to_pixel_box(box: Region, full_size: Size) -> PixelBox:
    """Convert `box` to at least one pixel of an image of `full_size`."""
    x, width = scale_span(box.x, box.width, 1, full_size[0])
    y, height = scale_span(box.y, box.height, 1, full_size[1])
    return PixelBox(x, y, min(width, full_size[0] - x), min(height, full_size[1] - y))


def format_pixel_box(box: PixelBox) -> str:
    return ",".join(map(str, box))


def parse_region(region: str, full_size: Size) -> PixelBox:
    """Return the pixels of `region`, clipped to an image of `full_size`."""
    full_width, full_height = full_size
    if region == "full":
        return PixelBox(0, 0, *full_size)
    if region == "square":
        side = min(full_size)
        return PixelBox((full_width - side) // 2, (full_height - side) // 2, side, side)
    if match := re.fullmatch(",".join([_INTEGER] * 4), region):
        x, y, width, height = map(int, match.groups())
    elif match := re.fullmatch("pct:" + ",".join([_DECIMAL] * 4), region):
        x, y, width, height = (
            round(float(percentage) * extent / 100)
            for percentage, extent in zip(match.groups(), full_size * 2, strict=True)
        )
    else:
        raise InputError(
            f"The region must be full, square, x,y,w,h or pct:x,y,w,h; got {region!r}."
        )
    width, height = min(width, full_width - x), min(height, full_height - y)
    if min(width, height) < 1:
        raise InputError(
            f"The region {region} contains no pixel of the {full_width} x {full_height} image."
        )
    return PixelBox(x, y, width, height)


def parse_size(size: str, box: PixelBox) -> Size:
    """Return the output size for the region `box`. Upscaling is an error."""
    max_width, max_height = fit_jpeg_size((box.width, box.height))

    def scale_box(scale: float) -> Size:
        return max(1, round(box.width * scale)), max(1, round(box.height * scale))

    if size == "max":
        return max_width, max_height
    if match := re.fullmatch(f"{_INTEGER},{_INTEGER}", size):
        width, height = map(int, match.groups())
    elif match := re.fullmatch(f"{_INTEGER},", size):
        width, height = int(match[1]), scale_box(int(match[1]) / box.width)[1]
    elif match := re.fullmatch(f",{_INTEGER}", size):
        width, height = scale_box(int(match[1]) / box.height)[0], int(match[1])
    elif match := re.fullmatch(f"!{_INTEGER},{_INTEGER}", size):
        bounds = min(int(match[1]), max_width), min(int(match[2]), max_height)
        scaled_size = scale_box(min(bounds[0] / box.width, bounds[1] / box.height))
        width, height = map(min, scaled_size, bounds, strict=True)
    elif match := re.fullmatch(f"pct:{_DECIMAL}", size):
        width, height = scale_box(float(match[1]) / 100) if float(match[1]) else (0, 0)
    else:
        raise InputError(
            f'The size must be "max", "w,", ",h", "w,h", "!w,h" or "pct:n"; got {size!r}.'
        )
    if not (1 <= width <= max_width and 1 <= height <= max_height):
        raise InputError(
            f"The size must be from 1,1 to {max_width},{max_height} for this region; got {size!r}."
        )
    return width, height
