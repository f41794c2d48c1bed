import pytest

from paragone.errors import InputError
from paragone.formats.iiif_image import parse_region, parse_size
from paragone.vision.limits import MAX_DECODED_PIXELS
from paragone.vision.tiles import PixelBox

FULL_SIZE = 300, 200


@pytest.mark.parametrize(
    ("region", "size", "expected_box", "expected_size"),
    [
        ("full", "max", (0, 0, 300, 200), (300, 200)),
        ("square", "100,", (50, 0, 200, 200), (100, 100)),
        ("125,15,200,200", "max", (125, 15, 175, 185), (175, 185)),
        ("pct:10,25,50.0,50", ",50", (30, 50, 150, 100), (75, 50)),
        ("full", "225,100", (0, 0, 300, 200), (225, 100)),
        ("full", "!225,100", (0, 0, 300, 200), (150, 100)),
        ("full", "!900,900", (0, 0, 300, 200), (300, 200)),
        ("full", "pct:50", (0, 0, 300, 200), (150, 100)),
    ],
)
def test_region_and_size_are_parsed(region, size, expected_box, expected_size):
    box = parse_region(region, FULL_SIZE)
    assert (box, parse_size(size, box)) == (expected_box, expected_size)


@pytest.mark.parametrize("region", ["300,0,9,9", "0,0,0,9", "-1,0,9,9", "1,2,3", "pct:0,0,nan,1"])
def test_invalid_region_is_rejected(region):
    with pytest.raises(InputError, match="region"):
        parse_region(region, FULL_SIZE)


@pytest.mark.parametrize(
    "size", ["301,", ",201", "9,201", "pct:101", "0,", "!0,9", "pct:0", "full"]
)
def test_invalid_or_upscaled_size_is_rejected(size):
    with pytest.raises(InputError, match="size must"):
        parse_size(size, PixelBox(0, 0, *FULL_SIZE))


def test_max_size_of_huge_region_is_within_max_area():
    width, height = parse_size("max", PixelBox(0, 0, 40_000, 30_000))
    assert 0.999 * MAX_DECODED_PIXELS < width * height <= MAX_DECODED_PIXELS
