from io import BytesIO

import numpy as np
import pytest
from PIL import ExifTags, Image

from paragone.home import Home
from paragone.model.records import ImageInfo
from paragone.vision import tiles
from paragone.vision.image_loading import compute_image_digest, open_image
from paragone.vision.thumbnails import write_thumbnail
from paragone.vision.tiles import ImageRequest, PixelBox
from tests.vision.samples import make_quadrant_image, make_random_image, make_swapped_profile


@pytest.fixture(params=["rendition", "pyramid"])
def request_factory(request, tmp_path, monkeypatch):
    if request.param == "pyramid":
        monkeypatch.setattr(tiles, "MAX_RENDITION_PIXELS", 0)

    def create_request(path, box, size, max_size=None):
        home, image = Home.create(tmp_path / "home"), open_image(path)
        image_info = ImageInfo(
            path=str(path),
            digest=compute_image_digest(path),
            width=image.width,
            height=image.height,
        )
        write_thumbnail(home, image_info.digest, image)
        return ImageRequest(home, image_info, max_size or image.size, PixelBox(*box), size)

    return create_request


def decode_pixels(rendered_image):
    return np.array(Image.open(BytesIO(rendered_image.jpeg)), float)


def make_rotation_exif():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "Private name"
    return exif


@pytest.mark.parametrize(
    ("file_name", "mode", "options"),
    [
        ("rotated.jpg", "RGB", {"exif": make_rotation_exif()}),
        ("profile.tif", "RGB", {"icc_profile": make_swapped_profile()}),
        ("transparent.png", "RGBA", {}),
        ("grey.png", "L", {}),
        ("scan.jp2", "RGB", {}),
    ],
)
def test_region_matches_decoded_original(request_factory, tmp_path, file_name, mode, options):
    image = make_random_image(0, 1100, 700).convert(mode)
    if mode == "RGBA":
        image.putalpha(100)
    image.save(tmp_path / file_name, **options)
    for box, size in [((100, 200, 512, 400), (512, 400)), ((50, 0, 600, 700), (86, 100))]:
        x, y, width, height = box
        expected = open_image(tmp_path / file_name).resize(size, box=(x, y, x + width, y + height))
        rendered_image = request_factory(tmp_path / file_name, box, size).render()
        assert np.abs(decode_pixels(rendered_image) - expected).mean() < 4
        assert b"Private name" not in rendered_image.jpeg


def test_crop_has_no_detail_beyond_max_size(request_factory, tmp_path):
    stripes = np.tile(np.uint8([0, 255]), (800, 600))
    Image.fromarray(stripes).save(path := tmp_path / "stripes.png")
    full_crop = request_factory(path, (16, 16, 64, 64), (64, 64)).render()
    limited_crop = request_factory(path, (16, 16, 64, 64), (64, 64), max_size=(300, 200)).render()
    assert decode_pixels(full_crop).std() > 100 > 5 > decode_pixels(limited_crop).std()


def test_missing_original_gives_degraded_region_until_it_returns(request_factory, tmp_path):
    make_quadrant_image(1200, 800).save(path := tmp_path / "original.png")
    image_request = request_factory(path, (1199, 799, 1, 1), (1, 1))
    moved_path = path.rename(tmp_path / "moved.png")
    assert image_request.render().is_degraded
    moved_path.rename(path)
    assert not image_request.render().is_degraded
