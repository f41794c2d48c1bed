"""Render a region of a stored image at any size, streaming so that memory use stays small."""

import logging
import math
import threading
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import pyvips
from PIL import Image

from paragone.errors import InputError
from paragone.home import Home
from paragone.model.records import ImageInfo
from paragone.vision.image_loading import compute_image_digest
from paragone.vision.limits import Size
from paragone.vision.thumbnails import JPEG_QUALITY, get_rendition_path, get_resized_jpeg

logger = logging.getLogger(__name__)

CACHED_WIDTHS = (128, 256, 400, 640, 1024, 1600, 2560)
"""Other widths are resized from these per request, so that clients cannot fill the disk."""
MAX_RENDITION_PIXELS = 10_000_000
"""A larger source is stored as a tile pyramid, which can be read without decoding all of it."""
TILE_SIDE = 512

# Cached operations would keep their files open and their pixels in memory.
pyvips.cache_set_max(0)
_pyramid_lock = threading.Lock()


class PixelBox(NamedTuple):
    x: int
    y: int
    width: int
    height: int


class RenderedImage(NamedTuple):
    jpeg: bytes
    is_degraded: bool
    """Whether it has less detail than was requested, because the original is missing."""


@dataclass(frozen=True)
class ImageRequest:
    """A request for `box` of an image, resized to `size`."""

    home: Home
    image_info: ImageInfo
    max_size: Size
    """The size that `box` refers to. No source is larger, so no crop can reveal more detail."""
    box: PixelBox
    size: Size

    @property
    def source_width(self) -> int:
        """The smallest cached width of the whole image that has enough detail for the request."""
        scale = max(self.size[0] / self.box.width, self.size[1] / self.box.height)
        # For the whole image, ignore the height's rounding, which would select the next width.
        min_width = self.size[0] if self._is_whole_image else self.max_size[0] * scale
        return min([self.max_size[0], *(width for width in CACHED_WIDTHS if width >= min_width)])

    @property
    def needs_pyramid(self) -> bool:
        return self.source_width**2 * self.max_size[1] / self.max_size[0] > MAX_RENDITION_PIXELS

    @property
    def _is_whole_image(self) -> bool:
        return self.box == (0, 0, *self.max_size)

    def find_cached_file(self) -> Path | None:
        """Return the JPEG that is exactly the requested image, if it is already on disk."""
        path = get_rendition_path(self.home, self.image_info, self.size[0])
        with suppress(OSError), Image.open(path) as rendition:
            if self._is_whole_image and rendition.size == self.size:
                return path
        return None

    def render(self) -> RenderedImage:
        if self.needs_pyramid and (pyramid_path := self._ensure_pyramid()):
            reduction = min(self.box.width / self.size[0], self.box.height / self.size[1])
            return RenderedImage(self._crop_to_jpeg(_open_level(pyramid_path, reduction)), False)
        path = get_resized_jpeg(self.home, self.image_info, self.source_width)
        source = pyvips.Image.jpegload(str(path), access="sequential")
        is_degraded = source.width < self.source_width
        if self._is_whole_image and (is_degraded or (source.width, source.height) == self.size):
            return RenderedImage(path.read_bytes(), is_degraded)
        return RenderedImage(self._crop_to_jpeg(source), is_degraded)

    def _crop_to_jpeg(self, source: Any) -> bytes:
        x, width = scale_span(self.box.x, self.box.width, self.max_size[0], source.width)
        y, height = scale_span(self.box.y, self.box.height, self.max_size[1], source.height)
        image = _resize_image(source.crop(x, y, width, height), self.size)
        return bytes(image.jpegsave_buffer(Q=JPEG_QUALITY, keep="none"))

    def _ensure_pyramid(self) -> Path | None:
        """Return the tile pyramid's path, or None if the original is missing or modified."""
        path = get_rendition_path(self.home, self.image_info, self.max_size[0]).with_suffix(".tif")
        if path.exists():
            return path
        original_path = self.home.path / self.image_info.path
        with _pyramid_lock:
            if not path.exists() and _has_digest(original_path, self.image_info.digest):
                logger.info("Building the tile pyramid of %s", original_path)
                try:
                    _write_pyramid(original_path, self.max_size, path)
                except pyvips.Error:
                    # libvips cannot read some formats, such as JPEG 2000; Pillow decodes those.
                    jpeg_path = get_resized_jpeg(self.home, self.image_info, self.max_size[0])
                    _write_pyramid(jpeg_path, self.max_size, path)
        return path if path.exists() else None


def _has_digest(path: Path, digest: str) -> bool:
    try:
        return compute_image_digest(path) == digest
    except InputError:
        return False


def _write_pyramid(source_path: Path, size: Size, path: Path) -> None:
    source = pyvips.Source.new_from_file(str(source_path))
    image = pyvips.Image.new_from_source(source, "", access="sequential", fail_on="error")
    if image.get_typeof("orientation") and image.get("orientation") != 1:
        # Rotation needs random access, for which libvips decodes to a temporary file.
        image = pyvips.Image.new_from_source(source, "", fail_on="error").autorot()
    if image.get_typeof("icc-profile-data"):
        image = image.icc_transform("srgb", embedded=True, intent="perceptual")
    image = image.colourspace("srgb")
    if image.hasalpha():
        image = image.flatten(background=255)
    path.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=path.parent) as directory:
        staging_path = Path(directory) / path.name
        _resize_image(image, size).tiffsave(
            str(staging_path),
            tile=True,
            tile_width=TILE_SIDE,
            tile_height=TILE_SIDE,
            pyramid=True,
            compression="jpeg",
            Q=JPEG_QUALITY,
            bigtiff=True,
            keep="none",
        )
        staging_path.replace(path)


def _open_level(pyramid_path: Path, reduction: float) -> Any:
    """Open the pyramid's smallest level that is reduced by at most `reduction`."""
    level_count = pyvips.Image.tiffload(str(pyramid_path)).get_n_pages()
    level = min(level_count - 1, int(math.log2(max(reduction, 1))))
    return pyvips.Image.tiffload(str(pyramid_path), page=level)


def scale_span(start: float, length: float, extent: int, new_extent: int) -> tuple[int, int]:
    """Convert (start, length) on an axis of `extent` pixels to one of `new_extent` pixels."""
    new_start = min(round(start * new_extent / extent), new_extent - 1)
    return new_start, max(1, round((start + length) * new_extent / extent) - new_start)


def _resize_image(image: Any, size: Size) -> Any:
    return image.resize(size[0] / image.width, vscale=size[1] / image.height)
