"""Ingest both real collections. Set PARAGONE_TEST_FEATURES to a home that caches their features."""

import json
import os
from pathlib import Path

import pytest

from paragone import Collection
from paragone.home import Home
from tests.doc_examples import extract_commands, run_command
from tests.fixtures import build_environment

pytestmark = pytest.mark.slow

FEATURE_CACHE_HOME = os.environ.get("PARAGONE_TEST_FEATURES")


@pytest.fixture(scope="module")
def cache_home(tmp_path_factory):
    """A home whose features and thumbnails the tests share, so that each image is encoded once."""
    return Home.create(Path(FEATURE_CACHE_HOME or tmp_path_factory.mktemp("cache")))


@pytest.fixture
def command_runner(shared_data, cache_home, empty_settings, tmp_path):
    """A function that runs a command on the shared data and returns the collection and scores."""
    home = Home.create(empty_settings.home)
    for directory in (cache_home.features, cache_home.thumbnails):
        directory.mkdir(exist_ok=True)
        (home.path / directory.name).symlink_to(directory)
    for directory_name in ("best-artworks", "wikiart", "influences"):
        (tmp_path / directory_name).symlink_to(shared_data / directory_name)

    def run_and_read_scores(command):
        run_command(command, tmp_path, build_environment(empty_settings))
        return collection, json.loads(next(tmp_path.glob("*/scores.json")).read_bytes())

    with Collection(home, empty_settings) as collection:
        yield run_and_read_scores


def get_preset_gain_lower_bound(scores, method, lens=None, q=None):
    """Return the lower bound of the paired interval of the preset's gain over `method` at k = 5."""
    rankers = (
        {"method": "preset", "lens": None, "q": None},
        {"method": method, "lens": lens, "q": q},
    )
    [gain] = (g for g in scores["influence"]["gains"] if (g["ranker"], g["over"]) == rankers)
    return gain["at"]["5"]["low"]


def assert_olympia_meets_the_venus_of_urbino(collection):
    evidence = collection.evidence("edouard-manet", "titian", 5)
    file_names = [(pair.painting.file_name, pair.source.file_name) for pair in evidence]
    assert ("Edouard_Manet_41.jpg", "Titian_177.jpg") in file_names


def test_castellano_on_best_artworks_reproduces_published_hubs(command_runner):
    collection, _ = command_runner(extract_commands("reproduce.md")[0])
    artists = collection.artists(order="degree")
    assert (collection.get_overview().paintings, len(artists)) == (8355, 50)
    assert all(artist.born and artist.died for artist in artists)
    assert collection.artist("Albrecht Durer").name == "Albrecht Dürer"
    assert {"Vincent van Gogh", "Edgar Degas", "Titian"} <= {a.name for a in artists[:6]}


def test_saleh_on_wikiart_classifies_styles_better_than_chance(command_runner):
    _, scores = command_runner(extract_commands("reproduce.md")[1])
    assert (scores["paintings"], scores["artists"]) == (5807, 487)
    chance, lenses = scores["styles"]["chance"]["by_artist"], scores["styles"]["lenses"]
    assert all(lens["by_artist"]["low"] > chance["value"] for lens in lenses.values())


@pytest.mark.parametrize("name", ["best-artworks", "wikiart"])
def test_default_preset_outperforms_date_shuffled_and_vgg16_baselines(command_runner, name):
    pairs = f"influences/{name}.csv"
    collection, scores = command_runner(
        f"paragone ingest {name} && paragone evaluate --influences {pairs} --lens vgg16"
    )
    for baseline in ("dates alone", "date terms alone", "preset, pictures shuffled"):
        assert get_preset_gain_lower_bound(scores, baseline) > 0
    assert get_preset_gain_lower_bound(scores, "distance", "vgg16", 50) > 0
    artists, dates = scores["origins"]["artists"], scores["origins"]["dates"]
    if name == "best-artworks":
        assert_olympia_meets_the_venus_of_urbino(collection)
        assert artists["accuracy"]["value"] > 0.8
        assert artists["calibration_error"] < 0.05
    else:
        assert 0.75 < dates["coverage"]["value"] < 0.85
