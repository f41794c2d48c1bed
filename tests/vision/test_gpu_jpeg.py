"""The GPU's JPEG decoder against the CPU's. Without a GPU, torch runs it on the CPU."""

import io
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from PIL import ExifTags, Image

from paragone.vision import decoders
from paragone.vision.encoders.torch_runtime import select_device
from paragone.vision.gpu_jpeg import GpuJpegDecoder
from tests.vision.samples import make_random_image, make_swapped_profile

OUTPUT_SIZE = 150, 100


@pytest.fixture(scope="module")
def decode():
    decoder = GpuJpegDecoder(select_device(), lambda _: OUTPUT_SIZE)
    return lambda content: decoder(io.BytesIO(content), 100)


def encode_jpeg(seed=0, mode="RGB", **options):
    image = make_random_image(seed, 30, 20).resize((1260, 840)).convert(mode)
    image.save(file := io.BytesIO(), "JPEG", **options)
    return file.getvalue()


def compute_mean_error(actual, content):
    expected = decoders.decode_jpeg(io.BytesIO(content), None).image.resize(actual.image.size)
    return np.abs(np.int16(actual.image) - np.int16(expected)).mean()


def test_each_concurrent_call_gets_its_own_image(decode):
    contents = [encode_jpeg(seed) for seed in range(6)]
    with ThreadPoolExecutor(6) as pool:
        for actual, content in zip(pool.map(decode, contents), contents, strict=True):
            assert (actual.image.size, actual.full_size) == (OUTPUT_SIZE, (1260, 840))
            assert compute_mean_error(actual, content) < 1.5


def test_colour_profile_is_applied(decode):
    content = encode_jpeg(icc_profile=make_swapped_profile())
    actual = decode(content)
    assert actual.image.size == OUTPUT_SIZE
    assert compute_mean_error(actual, content) < 1.5 < compute_mean_error(actual, encode_jpeg())


@pytest.mark.parametrize("orientation", [3, 6])
def test_orientation_is_returned_and_not_applied(decode, orientation):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    actual = decode(encode_jpeg(exif=exif))
    assert (actual.orientation, actual.full_size) == (orientation, (1260, 840))
    assert compute_mean_error(actual, encode_jpeg()) < 1.5


@pytest.mark.parametrize("options", [{"progressive": True}, {"mode": "CMYK"}, {"keep_rgb": True}])
def test_unsupported_jpeg_is_decoded_on_the_cpu(decode, options):
    content = encode_jpeg(**options)
    assert decode(content) == decoders.decode_jpeg(io.BytesIO(content), 100)


def test_truncated_jpeg_raises(decode):
    with pytest.raises(OSError, match="truncated"):
        decode(encode_jpeg()[:-2000])
