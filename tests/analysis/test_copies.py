import numpy as np
import pytest
from PIL import Image, ImageEnhance, ImageOps

from paragone.analysis.copies import (
    COPY_THRESHOLD,
    find_copies,
    find_image_copies,
    select_originals,
)
from paragone.lenses import PRESETS
from paragone.settings import Settings
from paragone.vision.encoding import encode_images

PRESET = PRESETS["default"]
ALTERATIONS = {
    "resized": lambda image: image.resize((90, 70)),
    "cropped": lambda image: image.crop((0, 40, 205, 245)),
    "framed": lambda image: ImageOps.expand(image, 36, "goldenrod"),
    "recoloured": lambda image: ImageEnhance.Contrast(image.convert("L")).enhance(0.5),
}


def make_random_image(seed):
    pixels = np.random.default_rng(seed).integers(256, size=(14, 14, 3), dtype=np.uint8)
    return Image.fromarray(pixels).resize((256, 256), Image.Resampling.BICUBIC)


def make_features(images, start_row=0):
    """Return real miniatures and style features close enough that every pair is a candidate."""
    miniatures = encode_images([i.convert("RGB") for i in images], ["miniature"], Settings())
    return miniatures | {"style": np.eye(64, dtype=np.float32)[start_row : start_row + len(images)]}


def find_suspected_pairs(features):
    copy_index = find_copies(PRESET, features)
    return copy_index.pairs[copy_index.distances <= COPY_THRESHOLD].tolist()


@pytest.mark.parametrize("alter", ALTERATIONS.values(), ids=ALTERATIONS)
def test_altered_copy_is_detected_in_both_directions_and_unrelated_image_is_not(alter):
    original = make_random_image(0)
    copy = alter(make_random_image(0))
    unrelated = alter(make_random_image(1))
    assert find_suspected_pairs(make_features([original, unrelated, copy])) == [[0, 2]]
    copy_index = find_copies(PRESET, make_features([unrelated, original]))
    assert [
        row
        for row, _ in find_image_copies(
            PRESET, make_features([copy], 2), copy_index, COPY_THRESHOLD
        )
    ] == [1]


def test_pairs_are_sorted_by_distance():
    images = [
        make_random_image(0),
        ALTERATIONS["cropped"](make_random_image(0)),
        make_random_image(1),
        make_random_image(1),
    ]
    assert find_suspected_pairs(make_features(images)) == [[2, 3], [0, 1]]


def test_monochromes_are_copies_only_if_style_features_are_equal():
    features = make_features([Image.new("RGB", (64, 64), "navy")] * 3)
    features["style"][2] = features["style"][0]
    assert find_suspected_pairs(features) == [[0, 2]]


def test_earliest_eligible_painting_in_group_is_original():
    chain, years = np.array([[0, 1], [1, 2], [2, 3]]), np.array([np.nan, 1700, 1500, 1600, np.nan])
    eligible = np.array([True, True, False, True, True])
    assert np.flatnonzero(select_originals(chain, eligible, years)).tolist() == [3, 4]
