import csv
from itertools import pairwise

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from paragone.settings import Settings
from paragone.vision.encoding import encode_images
from paragone.vision.image_loading import open_image
from paragone_ingest.demo import synthetic_collection
from paragone_ingest.demo.synthetic_collection import LINEAGES, generate_collection


def generate_small_collection(output_directory, work_count):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(
            synthetic_collection, "_PLACE_NAMES", synthetic_collection._PLACE_NAMES[:work_count]
        )
        generate_collection(output_directory)
    return output_directory


def read_rows(path):
    return list(csv.DictReader(path.read_text("utf-8").splitlines()))


@pytest.fixture(scope="module")
def generated_directory(tmp_path_factory):
    return generate_small_collection(tmp_path_factory.mktemp("drawn"), work_count=2)


def test_work_dates_are_within_painter_lifetime(generated_directory):
    artists = {row["name"]: row for row in read_rows(generated_directory / "artists.csv")}
    assert list(artists) == [name for lineage in LINEAGES for name in lineage]
    for work in read_rows(generated_directory / "paintings.csv"):
        assert artists[work["artist"]]["born"] < work["date"] < artists[work["artist"]]["died"]


def test_generation_is_deterministic(generated_directory, tmp_path):
    for work in read_rows(generate_small_collection(tmp_path, work_count=1) / "paintings.csv"):
        assert (tmp_path / work["image"]).read_bytes() == (
            generated_directory / work["image"]
        ).read_bytes()


def test_pupil_is_nearest_to_teacher_among_older_painters(generated_directory):
    works = read_rows(generated_directory / "paintings.csv")
    images = [open_image(generated_directory / work["image"]) for work in works]
    vectors = encode_images(images, ["subject"], Settings())["subject"]
    makers = np.array([work["artist"] for work in works])
    born = {row["name"]: int(row["born"]) for row in read_rows(generated_directory / "artists.csv")}
    for teacher, pupil in (pair for lineage in LINEAGES for pair in pairwise(lineage)):
        older_painters = [name for name in born if born[name] < born[pupil]]
        distances = [
            cdist(vectors[makers == pupil], vectors[makers == e]).mean() for e in older_painters
        ]
        assert older_painters[np.argmin(distances)] == teacher
        assert max(older_painters, key=born.get) != teacher
