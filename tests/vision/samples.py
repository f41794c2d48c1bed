"""Factories for small test images."""

import io
import struct
import zlib

import numpy as np
from PIL import Image, ImageCms

RED, GREEN, BLUE, GREY = (200, 30, 30), (30, 160, 60), (30, 40, 200), (128, 128, 128)


def make_quadrant_image(width=120, height=80):
    """Make red, green, blue and grey quadrants, so that any rotation or flip is detectable."""
    quadrants = Image.fromarray(np.uint8([[RED, GREEN], [BLUE, GREY]]))
    return quadrants.resize((width, height), Image.Resampling.NEAREST)


def make_random_image(seed, width=96, height=64):
    pixels = np.random.default_rng(seed).integers(256, size=(4, 5, 3), dtype=np.uint8)
    return Image.fromarray(pixels).resize((width, height), Image.Resampling.BICUBIC)


def serialize_image(image, format_name, **options):
    file = io.BytesIO()
    image.save(file, format_name, **options)
    return file.getvalue()


def sample_quadrants(image):
    width, height = image.size
    return np.array(
        [image.getpixel((width * x // 4, height * y // 4)) for y in (1, 3) for x in (1, 3)]
    )


def make_swapped_profile():
    """Make an sRGB profile with red and blue swapped, so that ignoring it is detectable."""
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    return srgb.replace(b"rXYZ", b"swap").replace(b"bXYZ", b"rXYZ").replace(b"swap", b"bXYZ")


def make_png_with_declared_size(width, height, interlaced=False):
    """Make a small PNG whose header declares `width` and `height`."""
    png = serialize_image(make_quadrant_image(), "PNG")
    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, interlaced)
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


def make_jpeg_with_declared_size(width, height, progressive=False):
    jpeg = serialize_image(make_quadrant_image(), "JPEG", progressive=progressive)
    offset = jpeg.index(b"\xff\xc2" if progressive else b"\xff\xc0") + 5
    return jpeg[:offset] + struct.pack(">HH", height, width) + jpeg[offset + 4 :]
