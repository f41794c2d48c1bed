import struct
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import pyvips
from hypothesis import given
from hypothesis import strategies as st
from PIL import ExifTags, Image, ImageCms, ImageOps

from paragone.errors import ImageError, LimitError
from paragone.vision import limits
from paragone.vision.image_loading import compute_image_digest, decode_original, open_image
from tests.vision.samples import (
    BLUE,
    GREEN,
    GREY,
    RED,
    make_jpeg_with_declared_size,
    make_png_with_declared_size,
    make_quadrant_image,
    make_random_image,
    make_swapped_profile,
    sample_quadrants,
    serialize_image,
)

FORMATS = ["JPEG", "PNG", "TIFF", "WEBP", "JPEG2000", "AVIF", "GIF", "BMP"]


def has_quadrant_colours(image, colours, tolerance=6):
    return image.mode == "RGB" and np.abs(sample_quadrants(image) - colours).max() <= tolerance


def convert_to_16_bit(image, interpretation):
    pixels = pyvips.Image.new_from_array(np.asarray(image).astype(np.uint16) * 257)
    return pixels.copy(interpretation=interpretation)


@pytest.mark.parametrize("format_name", FORMATS)
def test_each_format_opens_from_bytes_and_from_path_with_any_extension(format_name, tmp_path):
    path = tmp_path / "Dürer [detail].jpg"
    path.write_bytes(serialize_image(make_quadrant_image(), format_name))
    assert has_quadrant_colours(open_image(path), [RED, GREEN, BLUE, GREY])
    assert open_image(path.read_bytes()) == open_image(path)


@pytest.mark.parametrize("format_name", ["JPEG", "PNG", "TIFF", "WEBP"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_exif_orientation_is_applied(format_name, orientation, tmp_path):
    image = make_quadrant_image()
    image.getexif()[ExifTags.Base.Orientation] = orientation
    path = tmp_path / "turned"
    path.write_bytes(serialize_image(image, format_name, exif=image.getexif()))
    upright = ImageOps.exif_transpose(image)
    decoded = decode_original(path, compute_image_digest(path), min_side=40)
    assert has_quadrant_colours(decoded.image, sample_quadrants(upright))
    assert decoded.full_size == upright.size


def test_invalid_metadata_is_ignored():
    jpeg = serialize_image(
        make_quadrant_image(), "JPEG", exif=b"Exif\0\0nonsense!", icc_profile=b"no profile"
    )
    assert has_quadrant_colours(open_image(jpeg), [RED, GREEN, BLUE, GREY])


@pytest.mark.parametrize(
    ("format_name", "mode"),
    [
        *((format_name, "L") for format_name in FORMATS),
        *(("PNG", mode) for mode in ("P", "LA", "RGBA")),
        *(("TIFF", mode) for mode in ("P", "LA", "RGBA", "CMYK")),
        ("JPEG", "CMYK"),
    ],
)
def test_other_modes_are_converted_to_rgb(format_name, mode):
    image = make_quadrant_image().quantize() if mode == "P" else make_quadrant_image().convert(mode)
    assert has_quadrant_colours(
        open_image(serialize_image(image, format_name)), sample_quadrants(image.convert("RGB"))
    )


@pytest.mark.parametrize("format_name", ["PNG", "TIFF"])
def test_one_bit_images_decode_to_black_and_white(format_name):
    image = make_quadrant_image().convert("L").point(lambda level: 255 * (level > 100)).convert("1")
    assert has_quadrant_colours(
        open_image(serialize_image(image, format_name)), sample_quadrants(image.convert("RGB"))
    )


@pytest.mark.parametrize("format_name", ["PNG", "TIFF", "JPEG2000"])
def test_16_bit_grayscale_is_scaled_without_clipping(format_name):
    grey = make_quadrant_image().convert("L")
    high_bit_depth = Image.fromarray(np.asarray(grey).astype(np.uint16) * 257)
    assert has_quadrant_colours(
        open_image(serialize_image(high_bit_depth, format_name)),
        sample_quadrants(grey.convert("RGB")),
        tolerance=1,
    )


def test_float_grayscale_is_scaled_from_unit_range():
    grey = make_quadrant_image().convert("L")
    high_bit_depth = Image.fromarray(np.asarray(grey, np.float32) / 255)
    assert has_quadrant_colours(
        open_image(serialize_image(high_bit_depth, "TIFF")),
        sample_quadrants(grey.convert("RGB")),
        tolerance=1,
    )


@pytest.mark.parametrize(
    ("suffix", "mode", "interpretation"),
    [
        (".png", "RGB", "rgb16"),
        (".png", "RGBA", "rgb16"),
        (".tif", "RGB", "rgb16"),
        (".tif", "CMYK", "cmyk"),
    ],
)
def test_16_bit_colour_is_scaled(suffix, mode, interpretation):
    high_bit_depth = convert_to_16_bit(
        make_quadrant_image().convert(mode), interpretation
    ).write_to_buffer(suffix)
    assert has_quadrant_colours(open_image(high_bit_depth), [RED, GREEN, BLUE, GREY], tolerance=1)


@pytest.mark.parametrize("space", ["lab", "scrgb"])
def test_lab_and_linear_tiffs_are_converted_to_srgb(space):
    image = pyvips.Image.new_from_array(np.asarray(make_quadrant_image()), interpretation="srgb")
    tiff = image.colourspace(space).write_to_buffer(".tif")
    assert has_quadrant_colours(open_image(tiff), [RED, GREEN, BLUE, GREY])


@pytest.mark.parametrize("format_name", ["PNG", "TIFF", "WEBP", "JPEG2000"])
def test_transparency_is_composited_over_white(format_name):
    image = make_quadrant_image().convert("RGBA")
    image.paste((0, 0, 0, 0), (0, 0, 60, 40))
    assert has_quadrant_colours(
        open_image(serialize_image(image, format_name), min_side=40),
        [(255,) * 3, GREEN, BLUE, GREY],
    )


@pytest.mark.parametrize("format_name", ["JPEG", "PNG", "TIFF", "WEBP"])
def test_colour_profile_is_applied_and_removed(format_name):
    opened = open_image(
        serialize_image(make_quadrant_image(), format_name, icc_profile=make_swapped_profile())
    )
    assert has_quadrant_colours(opened, np.fliplr([RED, GREEN, BLUE, GREY]))
    assert not opened.info


def test_jpeg_2000_colour_profile_is_applied():
    jp2 = bytearray(serialize_image(make_quadrant_image(), "JPEG2000"))
    profile = make_swapped_profile()
    header, colour = jp2.index(b"jp2h") - 4, jp2.index(b"colr") - 4
    jp2[colour : colour + 15] = struct.pack(">I", 11 + len(profile)) + b"colr\2\0\0" + profile
    struct.pack_into(">I", jp2, header, struct.unpack_from(">I", jp2, header)[0] + len(profile) - 4)
    assert has_quadrant_colours(open_image(bytes(jp2)), np.fliplr([RED, GREEN, BLUE, GREY]))


def test_profile_for_another_mode_is_ignored():
    lab = ImageCms.ImageCmsProfile(ImageCms.createProfile("LAB")).tobytes()
    assert has_quadrant_colours(
        open_image(serialize_image(make_quadrant_image(), "JPEG", icc_profile=lab)),
        [RED, GREEN, BLUE, GREY],
    )


@given(st.sampled_from(FORMATS), st.integers(1, 300), st.integers(1, 300), st.integers(1, 80))
def test_reduced_shorter_side_is_between_min_side_and_twice_min_side(
    format_name, width, height, min_side
):
    opened = open_image(
        serialize_image(make_random_image(0, width, height), format_name), min_side=min_side
    )
    assert min(width, height, min_side) <= min(opened.size) <= 2 * min_side


def test_jpeg_2000_with_one_resolution_level_opens_reduced():
    jp2 = serialize_image(make_quadrant_image(401, 303), "JPEG2000", num_resolutions=1)
    assert has_quadrant_colours(open_image(jp2, min_side=30), [RED, GREEN, BLUE, GREY])


@pytest.mark.parametrize("format_name", FORMATS)
@pytest.mark.parametrize("kept_fraction", [0.1, 0.6, 0.9])
def test_truncated_file_is_rejected(format_name, kept_fraction):
    content = serialize_image(make_random_image(1, 300, 200), format_name)
    with pytest.raises(ImageError, match="damaged or truncated"):
        open_image(content[: int(len(content) * kept_fraction)], min_side=50)


@pytest.mark.filterwarnings("ignore")
@given(st.sampled_from(FORMATS), st.lists(st.tuples(st.integers(4, 300), st.integers(0, 255))))
def test_corrupt_file_decodes_or_raises_image_or_limit_error(format_name, changes):
    damaged = bytearray(serialize_image(make_random_image(2), format_name))
    for offset, byte in changes:
        damaged[offset] = byte
    try:
        assert open_image(bytes(damaged), min_side=32).mode == "RGB"
    except (ImageError, LimitError) as error:
        assert str(error).endswith(".")


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"", "empty"),
        (b"<html>Not found</html>", "not a JPEG"),
        (serialize_image(make_quadrant_image(), "PCX"), "not a JPEG"),
        (b"RIFF\0\0\0\0WAVE", "not a JPEG"),
    ],
    ids=["empty", "html", "gif", "wave"],
)
def test_unsupported_content_is_rejected_with_reason(content, reason):
    with pytest.raises(ImageError, match=reason):
        open_image(content)


def test_missing_file_and_directory_are_rejected_with_reason(tmp_path):
    with pytest.raises(ImageError, match="No such file"):
        open_image(tmp_path / "gone.jpg")
    with pytest.raises(ImageError, match="directory"):
        open_image(tmp_path)


@pytest.mark.parametrize(
    ("content", "min_side", "limit"),
    [
        (make_png_with_declared_size(50_000, 50_000), 256, "2,000 megapixels"),
        (
            make_png_with_declared_size(15_000, 15_000, interlaced=True),
            256,
            "interlaced PNG .* 150 megapixels",
        ),
        (make_png_with_declared_size(200_000, 10), 256, "100,000 per side"),
        (
            make_jpeg_with_declared_size(15_000, 15_000, progressive=True),
            256,
            "progressive JPEG .* 180 mega",
        ),
        (make_jpeg_with_declared_size(10_000, 10_000), None, "80 megapixels"),
    ],
    ids=["png", "interlaced", "long", "progressive", "unreduced"],
)
def test_pixel_limit_is_enforced_from_header(content, min_side, limit):
    with pytest.raises(LimitError, match=limit):
        open_image(content, min_side=min_side)


def test_oversized_file_is_rejected(monkeypatch):
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 100)
    with pytest.raises(LimitError, match="GB"):
        open_image(serialize_image(make_quadrant_image(), "JPEG"))


def test_large_single_strip_tiff_opens_from_path_but_not_from_bytes(tmp_path):
    noise = np.random.default_rng(0).integers(256, size=(4200, 4400, 3), dtype=np.uint8)
    path = tmp_path / "scan.tif"
    Image.fromarray(noise).save(path, strip_size=2**30, compression="packbits")
    assert has_quadrant_colours(open_image(path, min_side=100), [GREY] * 4, tolerance=12)
    with pytest.raises(LimitError, match="tiles"):
        open_image(path.read_bytes(), min_side=100)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="reads peak memory from /proc")
@pytest.mark.parametrize("layout", ["", "[tile,compression=jpeg]", "[compression=lzw]"])
def test_500_megapixel_tiff_opens_in_under_1_gb(layout, tmp_path):
    path = tmp_path / "scan.tif"
    small = pyvips.Image.new_from_array(
        np.asarray(make_quadrant_image(250, 200)), interpretation="srgb"
    )
    small.zoom(100, 100).write_to_file(f"{path}{layout}")
    script = (
        "import pathlib, sys; from paragone.vision.image_loading import open_image;"
        "print(*open_image(pathlib.Path(sys.argv[1]), min_side=256).size,"
        "pathlib.Path('/proc/self/status').read_text().split('VmHWM:')[1].split()[0])"
    )
    output = subprocess.check_output([sys.executable, "-c", script, path])
    path.unlink()
    width, height, kilobytes = map(int, output.split())
    print(kilobytes)
    assert (width, height) == (391, 313)
    assert kilobytes < 10**6


def test_heic_is_decoded_upright_and_truncated_heic_is_rejected():
    """The file stores 96 x 64 pixels, red on the left, and a quarter turn clockwise."""
    content = Path(__file__).with_name("rotated.heic").read_bytes()
    image = open_image(content)
    assert image.size == (64, 96)
    assert image.getpixel((32, 10)) == pytest.approx((255, 0, 0), abs=12)
    with pytest.raises(ImageError, match="HEIC is damaged"):
        open_image(content[:-40])
