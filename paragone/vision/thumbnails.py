"""Resized JPEGs: thumbnails written during ingest, and other widths generated on demand."""

import io
import os
from pathlib import Path

from PIL import Image

from paragone.errors import InputError, NotFoundError
from paragone.home import THUMBNAIL_DIRECTORY, Home, write_atomically
from paragone.model.records import ImageInfo
from paragone.vision.image_loading import decode_original, open_image
from paragone.vision.limits import MAX_DECODED_PIXELS, MAX_JPEG_SIDE, Size, SizeFunction

_MAX_THUMBNAIL_SIDES = 320, 2048
"""Maximum (shorter, longer) side in pixels; sufficient for encoding if the original is missing."""
JPEG_QUALITY = 88


def get_thumbnail_path(home: Home, digest: str) -> Path:
    return Path(_format_thumbnail_path(home, digest))


def get_rendition_path(home: Home, image_info: ImageInfo, width: int) -> Path:
    return home.path / "renditions" / image_info.digest[:2] / f"{image_info.digest}-{width}.jpg"


def has_thumbnail(home: Home, digest: str) -> bool:
    return _is_nonempty_file(_format_thumbnail_path(home, digest))


def compute_thumbnail_size(size: Size) -> Size:
    shorter, longer = _MAX_THUMBNAIL_SIDES
    scale = min(1, shorter / min(size), longer / max(size))
    return max(1, round(size[0] * scale)), max(1, round(size[1] * scale))


def write_thumbnail(home: Home, digest: str, image: Image.Image) -> None:
    size = compute_thumbnail_size(image.size)
    write_atomically(get_thumbnail_path(home, digest), _encode_jpeg(image, size))


def open_stored_image(
    home: Home, image_info: ImageInfo, min_side: int, compute_size: SizeFunction | None = None
) -> Image.Image:
    """Open the original file, or fall back to the thumbnail if it is missing or modified."""
    return _open_original(home, image_info, min_side, compute_size) or open_image(
        _require_thumbnail(home, image_info)
    )


def get_resized_jpeg(home: Home, image_info: ImageInfo, width: int) -> Path:
    """Return the path of a cached JPEG of `width`, capped at the available width (no upscaling)."""
    width = max(1, min(width, _compute_max_width(image_info)))
    height = max(1, round(image_info.height * width / image_info.width))
    path = get_rendition_path(home, image_info, width)
    if _is_nonempty_file(path):
        return path
    thumbnail = get_thumbnail_path(home, image_info.digest)
    image = open_image(thumbnail) if _is_nonempty_file(thumbnail) else None
    if image and image.width == width:
        return thumbnail
    if not image or image.width < width:
        image = _open_original(home, image_info, min_side=min(width, height))
    if not image:
        return _require_thumbnail(home, image_info)
    write_atomically(path, _encode_jpeg(image, (width, height)))
    return path


def _format_thumbnail_path(home: Home, digest: str) -> str:
    """Return the path as `str`: each ingest checks every thumbnail, and `Path` is slow to build."""
    return f"{home.path}/{THUMBNAIL_DIRECTORY}/{digest[:2]}/{digest}.jpg"


def _is_nonempty_file(path: Path | str) -> bool:
    """Return whether `path` exists and has content. A power failure can leave an empty file."""
    try:
        return os.path.getsize(path) > 0  # noqa: PTH202
    except FileNotFoundError:
        return False


def _open_original(
    home: Home, image_info: ImageInfo, min_side: int, compute_size: SizeFunction | None = None
) -> Image.Image | None:
    try:
        path = home.path / image_info.path
        return decode_original(path, image_info.digest, min_side, compute_size).image
    except InputError:
        return None


def _require_thumbnail(home: Home, image_info: ImageInfo) -> Path:
    if not has_thumbnail(home, image_info.digest):
        raise NotFoundError(
            f"The image {Path(image_info.path).name} is missing or modified, "
            "and has no thumbnail.\n"
            "Restore the file and ingest its source again."
        )
    return get_thumbnail_path(home, image_info.digest)


def _compute_max_width(image_info: ImageInfo) -> int:
    """Halve the width until the image is within MAX_DECODED_PIXELS and MAX_JPEG_SIDE."""
    width, height = float(image_info.width), float(image_info.height)
    while width * height > MAX_DECODED_PIXELS or max(width, height) > MAX_JPEG_SIDE:
        width, height = width / 2, height / 2
    return int(width)


def _encode_jpeg(image: Image.Image, size: Size) -> bytes:
    file = io.BytesIO()
    image.resize(size, Image.Resampling.BICUBIC).save(file, "JPEG", quality=JPEG_QUALITY)
    return file.getvalue()
