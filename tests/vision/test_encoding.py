import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw

from paragone.errors import InputError
from paragone.settings import Settings
from paragone.vision import encoding
from paragone.vision.encoders.hog import HOG
from paragone.vision.encoding import (
    FEATURE_DIMENSIONS,
    compute_encoder_fingerprint,
    encode_images,
    encode_text,
)
from tests.vision.samples import make_random_image

SETTINGS = Settings()


def make_striped_image(vertical, period=8):
    wave = 128 + 100 * np.sin(np.arange(128) * 2 * np.pi / period)
    pixels = np.tile(wave.astype(np.uint8), (128, 1))
    return Image.fromarray(pixels if vertical else pixels.T).convert("RGB")


@pytest.mark.parametrize("name", FEATURE_DIMENSIONS)
def test_encoder_returns_one_row_per_image_including_blank_images(name):
    images = [make_random_image(0), Image.new("RGB", (1, 1)), make_random_image(0)]
    rows = encode_images(images, [name], SETTINGS)[name]
    assert (rows.shape, rows.dtype) == ((3, FEATURE_DIMENSIONS[name]), np.float32)
    assert np.isfinite(rows).all()
    assert np.allclose(rows[0], rows[2], atol=1e-4)
    assert not np.allclose(rows[0], rows[1], atol=1e-3)


def test_clip_features_are_independent_of_batch_and_thread():
    images = [*map(make_random_image, range(9)), Image.new("RGB", (9, 9), "white")]
    names = ["subject", "style"]
    batched = encode_images(images, names, SETTINGS)
    with ThreadPoolExecutor(4) as pool:
        unbatched = list(pool.map(lambda image: encode_images([image], names, SETTINGS), images))
    for name in names:
        assert np.allclose(
            np.vstack([features[name] for features in unbatched]), batched[name], atol=1e-2
        )


def test_text_embedding_is_nearest_to_matching_image():
    images = [Image.new("RGB", (200, 200), "white") for _ in range(3)]
    ImageDraw.Draw(images[0]).circle((100, 100), 70, "red")
    ImageDraw.Draw(images[1]).rectangle((40, 40, 160, 160), "blue")
    ImageDraw.Draw(images[2]).regular_polygon((100, 110, 80), 3, fill="green")
    image_vectors = encode_images(images, ["subject"], SETTINGS)["subject"]
    sentences = encode_text(
        ["a red circle", "A Blue Square", "a green triangle"], "subject", SETTINGS
    )
    assert (sentences @ image_vectors.T).argmax(axis=1).tolist() == [0, 1, 2]
    assert np.allclose(np.linalg.norm([*image_vectors, *sentences], axis=1), 1)


def test_any_text_encodes_to_unit_vector():
    texts = ["", "storm " * 100_000, "山水 🌊", "\ud800\0", "<|endoftext|> sea"]
    assert np.allclose(np.linalg.norm(encode_text(texts, "subject", SETTINGS), axis=1), 1)
    assert encode_text([], "subject", SETTINGS).shape == (0, 512)


@pytest.mark.parametrize(("vertical", "direction"), [(True, 0), (False, 4)])
@pytest.mark.parametrize(("period", "scale"), [(3.4, 0), (11.4, 2)])
def test_gist_detects_stripe_orientation_and_scale(vertical, direction, period, scale):
    gist = encode_images([make_striped_image(vertical, period)], ["gist"], SETTINGS)["gist"]
    energy = gist.reshape(4, 8, 16).mean(axis=2)
    assert np.unravel_index(energy.argmax(), energy.shape) == (scale, direction)


@pytest.mark.parametrize(("vertical", "directions"), [(True, [0]), (False, [4, 5])])
def test_hog_detects_stripe_orientation(vertical, directions):
    hog = encode_images([make_striped_image(vertical)], ["hog"], SETTINGS)["hog"]
    histogram = hog.reshape(49, 9, 4).mean(axis=(0, 2))
    assert np.flatnonzero(histogram > 0.01).tolist() == directions


def test_unknown_feature_error_lists_valid_names():
    with pytest.raises(InputError, match=r"'sift'.*subject"):
        encode_images([], ["sift"], SETTINGS)


def test_fingerprint_depends_only_on_its_encoder(monkeypatch):
    hog = compute_encoder_fingerprint(["hog"])
    style = compute_encoder_fingerprint(["style", "subject"])
    changed = [replace(e, side=64) if e is HOG else e for e in encoding.ENCODERS]
    monkeypatch.setattr(encoding, "ENCODERS", changed)
    assert compute_encoder_fingerprint(["hog"]) != hog
    assert compute_encoder_fingerprint(["subject", "style"]) == style


def test_cpu_encoding_does_not_import_torch():
    script = """
import shutil, sys
from PIL import Image
from paragone.settings import Settings
from paragone.vision.encoding import encode_images
from paragone.vision.patch_encoding import encode_patches
shutil.which = lambda program: None
encode_images([Image.new("RGB", (9, 9))], ["subject"], Settings())
encode_patches(Image.new("RGB", (9, 9)), Settings(), 4)
sys.exit("torch" in sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
