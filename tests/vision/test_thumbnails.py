from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from paragone.errors import NotFoundError
from paragone.home import Home
from paragone.model.records import ImageInfo
from paragone.vision import limits, thumbnails
from paragone.vision.image_loading import compute_image_digest, open_image
from paragone.vision.thumbnails import get_resized_jpeg, get_thumbnail_path, write_thumbnail
from tests.vision.samples import make_quadrant_image, make_random_image, sample_quadrants


@pytest.fixture
def home(tmp_path):
    return Home.create(tmp_path / "home")


@pytest.fixture
def original(tmp_path):
    make_quadrant_image(1200, 800).save(tmp_path / "original.png")
    return tmp_path / "original.png"


@pytest.fixture
def image_info(home, original):
    picture = ImageInfo(
        path=str(original), digest=compute_image_digest(original), width=1200, height=800
    )
    write_thumbnail(home, picture.digest, open_image(original))
    return picture


def read_jpeg_size(path):
    with Image.open(path, formats=["JPEG"]) as image:
        return image.size


@pytest.mark.parametrize(
    ("width", "size"),
    [(1, (1, 1)), (150, (150, 100)), (480, (480, 320)), (900, (900, 600)), (5000, (1200, 800))],
)
def test_resized_jpeg_has_requested_width_without_upscaling(home, image_info, width, size):
    assert read_jpeg_size(get_resized_jpeg(home, image_info, width)) == size


def test_resized_jpeg_is_cached(home, image_info, original):
    get_resized_jpeg(home, image_info, 900)
    original.unlink()
    assert read_jpeg_size(get_resized_jpeg(home, image_info, 900)) == (900, 600)


def test_thumbnail_is_used_only_while_original_is_missing(home, image_info, original):
    moved = original.rename(original.with_name("moved.png"))
    assert read_jpeg_size(get_resized_jpeg(home, image_info, 150)) == (150, 100)
    assert read_jpeg_size(get_resized_jpeg(home, image_info, 900)) == (480, 320)
    moved.rename(original)
    assert read_jpeg_size(get_resized_jpeg(home, image_info, 900)) == (900, 600)


def test_replaced_original_is_not_served(home, image_info, original):
    make_random_image(0, 1200, 800).save(original)
    served = open_image(get_resized_jpeg(home, image_info, 900))
    assert np.abs(sample_quadrants(served) - sample_quadrants(make_quadrant_image())).max() < 6


def test_original_is_used_when_thumbnail_is_empty(home, image_info):
    get_thumbnail_path(home, image_info.digest).write_bytes(b"")
    assert read_jpeg_size(get_resized_jpeg(home, image_info, 150)) == (150, 100)


def test_missing_image_error_names_file_without_directory(home, image_info, tmp_path):
    missing = replace(image_info, path=str(tmp_path / "lost.jpg"), digest="0" * 64)
    with pytest.raises(NotFoundError, match=r"image lost\.jpg is missing"):
        get_resized_jpeg(home, missing, 150)


def test_image_over_pixel_limit_is_served_at_half_size(home, image_info, monkeypatch):
    for module in (limits, thumbnails):
        monkeypatch.setattr(module, "MAX_DECODED_PIXELS", 500_000)
    assert read_jpeg_size(get_resized_jpeg(home, image_info, 1200)) == (600, 400)


def test_thumbnail_longer_side_is_capped(home):
    write_thumbnail(home, "scroll", make_random_image(0, 8192, 200))
    assert read_jpeg_size(get_thumbnail_path(home, "scroll")) == (2048, 50)
