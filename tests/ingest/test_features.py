import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from paragone.analysis.array_types import normalize_rows
from paragone.errors import HomeError, ImageError, LimitError, NotFoundError
from paragone.home import Home
from paragone.progress import ignore_progress
from paragone.settings import Settings
from paragone.vision.encoding import encode_images
from paragone.vision.image_loading import open_image
from paragone.vision.thumbnails import has_thumbnail
from paragone_ingest.features import load_features, read_images
from tests.vision.samples import make_png_with_declared_size, make_random_image

SETTINGS = Settings()


@pytest.fixture
def home(tmp_path):
    return Home.create(tmp_path / "home")


@pytest.fixture
def paths(tmp_path):
    paths = [str(tmp_path / f"{index}.png") for index in range(20)]
    for seed, path in enumerate(paths):
        make_random_image(seed).save(path)
    return paths


def read_with_progress(paths, home, names=("hog",)):
    """Return the image results and the last (done, total) reported for each stage."""
    stages = {}

    def record_progress(stage, done, total):
        stages[stage] = done, total

    return read_images(paths, names, home, SETTINGS, record_progress), stages


def load_feature(images, home, name="hog"):
    return load_features(list(images), [name], home, SETTINGS, ignore_progress)[name]


def encode_paths(paths, name="hog"):
    return encode_images([open_image(Path(path)) for path in paths], [name], SETTINGS)[name]


@pytest.mark.parametrize("name", ["hog", "subject"])
def test_features_are_returned_in_requested_order(paths, home, name):
    images, _ = read_with_progress(paths[:3], home, [name])
    order = [paths[2], paths[0], paths[2]]
    assert np.allclose(
        load_feature(map(images.get, order), home, name), encode_paths(order, name), atol=1e-3
    )
    assert {(image.width, image.height) for image in images.values()} == {(96, 64)}


def test_second_run_reads_and_encodes_nothing(paths, home):
    first, stages = read_with_progress(paths, home)
    assert stages == {"Reading images": (20, 20), "Encoding": (20, 20)}
    assert read_with_progress(paths, home) == (first, {})


def test_identical_images_are_encoded_once(paths, home):
    copies = [shutil.copy(paths[0], home.path / name).name for name in ("a.png", "b.png")]
    images, stages = read_with_progress([paths[0], copies[0]], home)
    assert stages["Encoding"] == (1, 1)
    assert images["a.png"].digest == images[paths[0]].digest
    assert "Encoding" not in read_with_progress(copies, home)[1]


def test_changed_file_is_reencoded(paths, home):
    read_with_progress(paths, home)
    make_random_image(99, 50, 70).save(paths[3])
    images, stages = read_with_progress(paths, home)
    assert stages["Encoding"] == (1, 1)
    assert np.allclose(load_feature(images.values(), home), encode_paths(paths), atol=1e-3)


def test_file_modified_during_run_is_not_cached_under_old_digest(paths, home):
    images = read_images(
        paths[:1], ["hog"], home, SETTINGS, lambda *_: make_random_image(99).save(paths[0])
    )
    assert "changed" in str(images[paths[0]])


def test_invalid_images_are_reported_on_each_run_without_aborting(paths, home):
    truncated, text, huge, deleted = map(Path, paths[:4])
    truncated.write_bytes(truncated.read_bytes()[:500])
    text.write_text("no picture")
    huge.write_bytes(make_png_with_declared_size(60_000, 60_000))
    deleted.unlink()
    for encoded in ((16, 16), None):
        images, stages = read_with_progress([*paths, "no\0name"], home)
        error_types = [type(result) for result in images.values() if isinstance(result, Exception)]
        assert error_types == [ImageError, ImageError, LimitError, ImageError, ImageError]
        assert stages.get("Encoding") == encoded


def test_interrupted_run_resumes(paths, home):
    def interrupt_encoding(stage, done, total):
        if stage == "Encoding":
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        read_images(paths, ["hog"], home, SETTINGS, interrupt_encoding)
    assert read_with_progress(paths, home)[1] == {"Encoding": (12, 12)}


def test_killed_run_resumes_from_last_commit(paths, home):
    script = """
import os, pathlib, sys
from paragone.home import Home
from paragone.settings import Settings
from paragone_ingest import features
features._SECONDS_BETWEEN_COMMITS = -1
def exit_process(stage, done, total):
    if (stage, done) == ("Encoding", 16):
        os._exit(9)
home = Home.open(pathlib.Path(sys.argv[1]))
features.read_images(sys.argv[2:], ["hog"], home, Settings(), exit_process)
"""
    assert subprocess.run([sys.executable, "-c", script, home.path, *paths]).returncode == 9
    images, stages = read_with_progress(paths, home)
    assert stages == {"Encoding": (12, 12)}
    assert np.allclose(load_feature(images.values(), home), encode_paths(paths), atol=1e-3)


def test_missing_thumbnails_are_regenerated_without_encoding(paths, home):
    read_with_progress(paths, home)
    shutil.rmtree(home.thumbnails)
    images, stages = read_with_progress(paths, home)
    assert all(has_thumbnail(home, image.digest) for image in images.values())
    assert stages == {}


def test_new_feature_uses_original_or_falls_back_to_thumbnail(paths, home):
    images, _ = read_with_progress(paths[:3], home)
    expected = encode_paths(paths[:3], "gist")
    Path(paths[1]).unlink()
    make_random_image(99).save(paths[2])
    result = load_feature(images.values(), home, "gist")
    assert np.allclose(result[0], expected[0], atol=1e-3)
    assert np.diag(normalize_rows(result) @ normalize_rows(expected).T).min() > 0.98


def test_error_names_image_without_original_or_thumbnail(paths, home):
    images, _ = read_with_progress(paths[:1], home)
    Path(paths[0]).unlink()
    shutil.rmtree(home.thumbnails)
    with pytest.raises(NotFoundError, match=r"0\.png is missing"):
        load_feature(images.values(), home, "gist")


def test_corrupt_cache_error_suggests_deletion(paths, home):
    read_with_progress(paths[:1], home)
    (home.features / "pictures.sqlite").write_bytes(b"rubbish" * 100)
    with pytest.raises(HomeError, match="delete"):
        read_with_progress(paths[:1], home)
