"""Decode any supported image file to 8-bit sRGB, with its EXIF orientation applied."""

import hashlib
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, partial
from io import SEEK_END, BufferedIOBase, BytesIO
from pathlib import Path
from typing import IO, cast

from PIL import Image

from paragone.errors import ImageError
from paragone.vision import decoders
from paragone.vision.encoders.gpu_detection import has_usable_gpu
from paragone.vision.limits import Size, SizeFunction, check_file_size

IMAGE_SUFFIXES = frozenset(
    {".jpg", ".jpeg", ".jpe", ".jfif", ".png", ".tif", ".tiff", ".webp", ".jp2", ".jpx", ".j2k"}
    | {".avif", ".heic", ".heif", ".hif", ".gif", ".bmp"}
)
FORMAT_NAMES = "JPEG, PNG, TIFF, WebP, JPEG 2000, AVIF, HEIC, GIF or BMP"

# The format is detected from the file signature, not the extension.
_FORMATS: dict[str, tuple[bytes, decoders.Decoder]] = {
    "JPEG": (rb"\xff\xd8\xff", decoders.decode_jpeg),
    "PNG": (rb"\x89PNG", partial(decoders.decode_streaming, format_name="PNG")),
    "TIFF": (rb"II[*+]\0|MM\0[*+]", partial(decoders.decode_streaming, format_name="TIFF")),
    "JPEG 2000": (rb"\0\0\0\x0cjP  |\xff\x4f\xff\x51", decoders.decode_jpeg_2000),
    **{
        format_name: (signature, partial(decoders.decode_unreduced, format_name=format_name))
        for format_name, signature in {
            "WebP": rb"RIFF....WEBP",
            # The generic brand "mif1" is followed by the compatible brands.
            "AVIF": rb"....ftyp(?:m[is]f1.*)?avi[fs]",
            "HEIC": rb"....ftyp(?:he[iv][cxms]|m[is]f1)",
            "GIF": rb"GIF8[79]a",
            "BMP": rb"BM.{12}.\0\0\0",
        }.items()
    },
}
_EXIF_TRANSPOSES: dict[object, Image.Transpose] = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


@dataclass(frozen=True, slots=True)
class DecodedImage:
    image: Image.Image
    full_size: Size
    """Size after EXIF orientation and before reduction."""


def open_image(source: Path | bytes, *, min_side: int | None = None) -> Image.Image:
    """Decode `source` to sRGB and apply its EXIF orientation.

    If `min_side` is given, the image may be decoded at reduced resolution, which is faster, but
    its shorter side is never reduced below `min_side` pixels.
    """
    with _open_source(source) as file:
        return _decode_file(file, min_side).image


def compute_image_digest(path: Path) -> str:
    """Return the SHA-256 of `path`. An unsupported signature raises ImageError before hashing."""
    with _open_source(path) as file:
        _detect_format(file)
        return _hash_file(file)


def decode_original(
    path: Path, digest: str, min_side: int, compute_size: SizeFunction | None = None
) -> DecodedImage:
    """Decode `path` like `open_image`, raising ImageError if its SHA-256 is not `digest`.

    With `compute_size`, a GPU may decode the file and resize it to `compute_size(full_size)`.
    """
    with _open_source(path) as file:
        if _hash_file(file) != digest:
            raise ImageError("The file has changed since it was read. Ingest it again.")
        return _decode_file(file, min_side, compute_size)


def build_read_error(error: OSError | ValueError) -> ImageError:
    cause = getattr(error, "strerror", None) or error
    return ImageError(f"The file cannot be read: {cause}. Check its path and its permissions.")


@contextmanager
def _open_source(source: Path | bytes) -> Iterator[BufferedIOBase]:
    try:
        if isinstance(source, Path) and source.exists() and not source.is_file():
            raise ImageError("The path is a directory or a device. Specify an image file.")
        with BytesIO(source) if isinstance(source, bytes) else source.open("rb") as file:
            check_file_size(file.seek(0, SEEK_END))
            yield file
    except OSError as error:
        raise build_read_error(error) from error


def _hash_file(file: BufferedIOBase) -> str:
    file.seek(0)
    return hashlib.file_digest(file, "sha256").hexdigest()


def _detect_format(file: BufferedIOBase) -> str:
    file.seek(0)
    if not (header := file.read(40)):
        raise ImageError("The file is empty. Export or copy it again.")
    for format_name, (signature, _) in _FORMATS.items():
        if re.match(signature, header, re.DOTALL):
            return format_name
    raise ImageError(f"The file is not a {FORMAT_NAMES} image. Convert it to one.")


@cache
def _select_jpeg_decoder(compute_size: SizeFunction) -> decoders.Decoder:
    if not has_usable_gpu():
        return decoders.decode_jpeg
    from paragone.vision.encoders.torch_runtime import select_device
    from paragone.vision.gpu_jpeg import GpuJpegDecoder

    return GpuJpegDecoder(select_device(), compute_size)


def _decode_file(
    file: BufferedIOBase, min_side: int | None, compute_size: SizeFunction | None = None
) -> DecodedImage:
    format_name = _detect_format(file)
    _, decoder = _FORMATS[format_name]
    if compute_size and format_name == "JPEG":
        decoder = _select_jpeg_decoder(compute_size)
    file.seek(0)
    try:
        raw_image = decoder(cast(IO[bytes], file), min_side)
    except decoders.DECODE_ERRORS as error:
        raise ImageError(
            f"The {format_name} is damaged or truncated ({error}). Export or copy it again."
        ) from error
    transpose = _EXIF_TRANSPOSES.get(raw_image.orientation)
    width, height = raw_image.full_size
    return DecodedImage(
        raw_image.image if transpose is None else raw_image.image.transpose(transpose),
        (height, width) if raw_image.orientation in (5, 6, 7, 8) else (width, height),
    )
