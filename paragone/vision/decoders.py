"""Per-format decoders. Each checks the header, then decodes at the lowest sufficient resolution.

TIFF and PNG are streamed with libvips; other formats use Pillow.
"""

import io
import re
import struct
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import IO, Any

from PIL import ExifTags, Image
from PIL.AvifImagePlugin import AvifImageFile
from PIL.BmpImagePlugin import BmpImageFile
from PIL.GifImagePlugin import GifImageFile
from PIL.Jpeg2KImagePlugin import Jpeg2KImageFile
from PIL.JpegImagePlugin import JpegImageFile
from PIL.WebPImagePlugin import WebPImageFile

from paragone.errors import LimitError
from paragone.vision.colour import to_srgb
from paragone.vision.limits import MAX_STRIP_BYTES, Size, enforce_decode_limits

DECODE_ERRORS = (OSError, SyntaxError, ValueError, EOFError, IndexError, TypeError, struct.error)
"""Exceptions that a decoder may raise for a corrupt file with a valid signature."""

_JPEG_2000_HEADER_BYTES = 2**23

# Pillow's global limit would reject large scans that are decoded reduced; `limits` replaces it.
Image.MAX_IMAGE_PIXELS = None


@dataclass(frozen=True, slots=True)
class RawImage:
    """An sRGB image before its EXIF orientation is applied."""

    image: Image.Image
    full_size: Size
    orientation: object
    """Value of the EXIF orientation tag."""


Decoder = Callable[[IO[bytes], int | None], RawImage]
"""Takes a file and a `min_side`."""


def decode_jpeg(file: IO[bytes], min_side: int | None) -> RawImage:
    image = JpegImageFile(file)
    width, height = full_size = image.size
    reduction = min(8, _compute_reduction_factor(full_size, min_side))
    format_name = "progressive JPEG" if image.info.get("progressive") else "JPEG"
    with enforce_decode_limits(format_name, full_size, reduction):
        image.draft(None, (width // reduction, height // reduction))
        return load_raw_image(image, full_size, min_side)


def decode_unreduced(file: IO[bytes], min_side: int | None, *, format_name: str) -> RawImage:
    """Decode a format that has no reduced resolutions. Of an animation, use the first frame."""
    try:
        image = _UNREDUCED_OPENERS[format_name](file)
        with enforce_decode_limits(format_name, image.size, 1):
            return load_raw_image(image, image.size, min_side)
    except RuntimeError as error:  # libavif and libheif report corrupt data this way.
        raise OSError(str(error)) from error


def _open_heic(file: IO[bytes]) -> Image.Image:
    from pi_heif import HeifImageFile

    image: Image.Image = HeifImageFile(file)
    return image


_UNREDUCED_OPENERS: dict[str, Callable[[IO[bytes]], Image.Image]] = {
    "WebP": WebPImageFile,
    "AVIF": AvifImageFile,
    "HEIC": _open_heic,
    "GIF": GifImageFile,
    "BMP": BmpImageFile,
}


def decode_jpeg_2000(file: IO[bytes], min_side: int | None) -> RawImage:
    # Pillow exposes neither the colour profile nor the number of resolution levels.
    header = file.read(_JPEG_2000_HEADER_BYTES)
    profile = re.search(rb"(?s)(.{4})colr[\2\3]..", header)
    coding = re.search(rb"(?s)\xff\x52\0.{6}(.)", header.partition(b"\xff\x4f\xff\x51")[2])
    file.seek(0)
    image = Jpeg2KImageFile(file)
    if profile:
        end = profile.start() + int.from_bytes(profile[1])
        image.info["icc_profile"] = header[profile.end() : end]
    width, height = full_size = image.size
    reduction = min(
        2 ** ord(coding[1]) if coding else 1, _compute_reduction_factor(full_size, min_side)
    )
    with enforce_decode_limits("JPEG 2000", full_size, reduction):
        image.reduce = reduction.bit_length() - 1
        # Pad the size: Pillow rounds the reduced size to nearest and fails if OpenJPEG rounds up.
        image._size = width + -width % reduction, height + -height % reduction
        return load_raw_image(image, full_size, min_side)


def decode_streaming(file: IO[bytes], min_side: int | None, *, format_name: str) -> RawImage:
    import pyvips

    # Cached operations would keep their files open and their strips in memory.
    pyvips.cache_set_max(0)
    load = pyvips.Image.pngload_source
    if format_name == "TIFF":
        # A compressed strip is loaded in full, and some programs write an image as a single strip.
        # Keep libvips's 50 MB strip limit for uploads and for files over MAX_STRIP_BYTES.
        allow_large_strips = (
            not isinstance(file, io.BytesIO) and file.seek(0, io.SEEK_END) <= MAX_STRIP_BYTES
        )
        file.seek(0)
        load = partial(pyvips.Image.tiffload_source, unlimited=allow_large_strips)
    source = pyvips.SourceCustom()
    source.on_read(file.read)
    source.on_seek(file.seek)
    try:
        image = load(source, access="sequential", fail_on="error")
        header = {name: image.get(name) for name in image.get_fields()}
        full_size = image.width, image.height
        reduction = _compute_reduction_factor(full_size, min_side)
        format_name = "interlaced PNG" if header.get("interlaced") else format_name
        with enforce_decode_limits(format_name, full_size, reduction):
            pixels = to_srgb(_convert_to_pillow(image, reduction), header.get("icc-profile-data"))
    except pyvips.Error as error:
        if "byte limit" in error.detail:
            raise LimitError(
                "The TIFF has compressed strips that exceed the decoder's memory limit. "
                "Save it in tiles, or in strips of a few rows."
            ) from error
        raise OSError(error.detail.strip().partition("\n")[0] or error.message) from error
    return RawImage(pixels, full_size, header.get("orientation"))


def _convert_to_pillow(image: Any, reduction: int) -> Image.Image:
    """Convert a libvips `image` to 8-bit Pillow, keeping the colour space of its ICC profile."""
    if image.format == "float" and image.bands < 3:
        image = (image * 255).cast("uchar").copy(interpretation="b-w")
    mode, space = {
        "b-w": ("L", "b-w"),
        "grey16": ("L", "b-w"),
        "cmyk": ("CMYK", "cmyk"),
    }.get(image.interpretation, ("RGB", "srgb"))
    if image.bands > len(mode) and mode != "CMYK":
        image = image[: len(mode) + 1].colourspace(space).flatten(background=255)
    image = image[: len(mode)]
    if reduction > 1:
        image = image.shrink(reduction, reduction)
    image = image.colourspace(space).cast("uchar", shift=True)
    return Image.frombytes(mode, (image.width, image.height), image.write_to_memory())


def load_raw_image(image: Image.Image, full_size: Size, min_side: int | None) -> RawImage:
    image.load()
    orientation = read_orientation(image)
    image = to_srgb(image, image.info.get("icc_profile"))
    if (reduction := _compute_reduction_factor(image.size, min_side)) > 1:
        image = image.reduce(reduction)
    return RawImage(image, full_size, orientation)


def read_orientation(image: Image.Image) -> object:
    with suppress(*DECODE_ERRORS):  # Invalid EXIF data must not fail the decode.
        return image.getexif().get(ExifTags.Base.Orientation)
    return None


def _compute_reduction_factor(size: Size, min_side: int | None) -> int:
    """Return the largest power of two that keeps the shorter side at `min_side` or more."""
    return 1 << max(0, (min(size) // min_side).bit_length() - 1) if min_side else 1
