"""Image size limits, which keep the memory used to decode one image under 2 GB."""

import math
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext

from paragone.errors import LimitError

Size = tuple[int, int]
SizeFunction = Callable[[Size], Size]

MAX_FILE_BYTES = 16 * 10**9
MAX_STRIP_BYTES = 10**9
"""Limit for a compressed single-strip TIFF, which cannot be streamed."""
MAX_SIDE = 100_000
MAX_MEGAPIXELS = {
    "TIFF": 2000,
    "PNG": 2000,
    "JPEG": 2000,
    "JPEG 2000": 500,
    "progressive JPEG": 180,
    "interlaced PNG": 150,
    "WebP": 60,
    "AVIF": 60,
    "HEIC": 60,
    "GIF": 60,
    "BMP": 60,
}
MAX_DECODED_PIXELS = 80_000_000
"""Maximum pixel count held in memory. Larger images must be decoded at reduced resolution."""
MAX_JPEG_SIDE = 65_500

LARGE_IMAGE_PIXELS = 30_000_000
_large_image_lock = threading.Lock()


def fit_jpeg_size(size: Size) -> Size:
    """Scale `size` down, if necessary, to at most MAX_DECODED_PIXELS and MAX_JPEG_SIDE."""
    scale = min(1, math.sqrt(MAX_DECODED_PIXELS / math.prod(size)), MAX_JPEG_SIDE / max(size))
    return max(1, int(size[0] * scale)), max(1, int(size[1] * scale))


def check_file_size(byte_count: int) -> None:
    if byte_count > MAX_FILE_BYTES:
        raise LimitError(
            f"The file size is {byte_count / 1e9:,.1f} GB; "
            f"the limit is {MAX_FILE_BYTES // 10**9} GB. "
            "Use a smaller copy."
        )


@contextmanager
def enforce_decode_limits(format_name: str, size: Size, reduction: int) -> Iterator[None]:
    """Raise LimitError if `size` exceeds the limits, and serialize the decoding of large images."""
    pixel_count = math.prod(size)
    max_pixels = min(MAX_MEGAPIXELS[format_name] * 10**6, MAX_DECODED_PIXELS * reduction**2)
    if pixel_count > max_pixels or max(size) > MAX_SIDE:
        limit = (
            f"{max_pixels // 10**6:,} megapixels"
            if pixel_count > max_pixels
            else f"{MAX_SIDE:,} per side"
        )
        raise LimitError(
            f"The {format_name} has {size[0]:,} x {size[1]:,} pixels, and the limit is {limit}. "
            "Use a smaller copy."
        )
    with _large_image_lock if pixel_count > LARGE_IMAGE_PIXELS else nullcontext():
        yield
