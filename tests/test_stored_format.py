"""Every stored value of format 1 must read back, from a home and from a backup.

Never regenerate `format-1-golden.tar.xz`. Version 0.2.0 wrote its home and backup, with a
non-default value in every stored field and a review of every verdict, and dumped what it then read
into `expected.json`. The last two reviews are malformed, which that version allowed.
"""

import dataclasses
import io
import json
import shutil
from datetime import datetime
from pathlib import Path

import numpy as np
import pytest

from paragone import Collection, Filter
from paragone.home import FORMAT_VERSION, Home
from paragone.progress import ignore_progress
from paragone.settings import Settings
from paragone.stores.connection import connect
from paragone.stores.graph.database import Database
from paragone.stores.graph.editions import read_edition
from paragone.stores.graph.records import read_identities, read_sources
from paragone.stores.graph.reviews import read_reviews
from paragone_ingest.backup import restore_backup
from paragone_ingest.pipeline import run_ingest
from paragone_ingest.record_merge import IngestOptions

MODEL_FINGERPRINT = "cb324b21d76d268e"


@pytest.fixture
def golden(tmp_path):
    shutil.unpack_archive(Path(__file__).with_name("format-1-golden.tar.xz"), tmp_path / "golden")
    return tmp_path / "golden"


@pytest.fixture
def expected(golden):
    values = json.loads((golden / "expected.json").read_bytes())
    for summary in values["summaries"]:
        summary["other_artist_ids"] = summary.pop("also_credited")
    return values


@pytest.fixture
def forbid_encoding(monkeypatch):
    def fail(*_):
        pytest.fail("A cached image was encoded again.")

    monkeypatch.setattr("paragone.vision.encoders.Encoder.preprocess_image", fail)


def project(actual, expected):
    """Convert `actual` to JSON values, keeping of each object the attributes in `expected`."""
    if isinstance(actual, datetime):
        return actual.isoformat()
    if dataclasses.is_dataclass(actual) or hasattr(actual, "_fields"):
        return {name: project(getattr(actual, name), value) for name, value in expected.items()}
    if isinstance(actual, dict):
        return {key: project(value, expected.get(key)) for key, value in actual.items()}
    if isinstance(actual, list | tuple):
        return [project(*pair) for pair in zip(actual, expected, strict=True)]
    return actual


def assert_values_equal(actual, expected):
    assert project(actual, expected) == expected


def assert_owned_data(collection, expected):
    database = collection.database
    painting_ids = [painting["id"] for painting in expected["paintings"]]
    paintings = collection.paintings_by_id(painting_ids, hidden=True)
    assert_values_equal(paintings, expected["paintings"])
    assert_values_equal(read_reviews(database), expected["reviews"])
    sources = [
        dataclasses.replace(source, biographies=source.all_biographies)
        for source in read_sources(database).values()
    ]
    assert_values_equal(sources, expected["sources"])
    assert {painting.source for painting in paintings} <= {source.id for source in sources}
    assert len({source.name for source in sources}) == len(sources)
    assert_values_equal(read_identities(database), expected["identities"])
    _, graph = read_edition(database)
    assert_values_equal(graph.artists, expected["artists"])
    assert_values_equal(graph.documented, expected["documented"])


def assert_columns_are_private_and_searchable(collection):
    collection.export("linked-art", file := io.BytesIO())
    assert b"Oil on canvas" in file.getvalue() and b"Insurance" not in file.getvalue()
    for filter in Filter(columns={"Medium": ("Oil on canvas",)}), Filter(rights=("restricted",)):
        expected_ids = {painting.id for painting in collection.paintings(filter=filter, first=None)}
        example_id = min(expected_ids ^ {p.id for p in collection.paintings(first=None)})
        matches = collection.similar(example_id, filter=filter, same_artist=True, first=100)
        assert {match.painting.id for match in matches} == expected_ids != set()


def test_home_keeps_every_value_through_an_interrupted_migration(
    golden, expected, forbid_encoding, monkeypatch
):
    home, settings = Home.open(golden / "home"), Settings(home=golden / "home", neo4j_linger=0)
    run_in_batches = Database.run_in_batches

    def run_then_interrupt(*arguments):
        run_in_batches(*arguments)
        raise KeyboardInterrupt

    with connect(home, settings):
        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            patch.setattr(Database, "run_in_batches", run_then_interrupt)
            Collection(home, settings)

        with Collection(home, settings) as collection:
            assert home.read_format_version() == FORMAT_VERSION
            assert_owned_data(collection, expected)
            edition, graph = read_edition(collection.database)
            assert_values_equal(edition, expected["edition"] | {"model": MODEL_FINGERPRINT})
            assert_values_equal(graph.measures, expected["measures"])
            assert_values_equal(graph.resemblances, expected["resemblances"])
            assert_values_equal(graph.suggestions, expected["suggestions"])
            assert_values_equal(collection.view.snapshot.summaries, expected["summaries"])

            assert_columns_are_private_and_searchable(collection)

            assert run_ingest(IngestOptions(), settings).edition == 3
            assert_columns_are_private_and_searchable(collection)
            assert_owned_data(collection, expected)


def test_backup_keeps_every_value_and_its_projections(
    golden, expected, empty_settings, forbid_encoding, monkeypatch
):
    monkeypatch.delattr("paragone_ingest.analysis.fit_projection")
    restore_backup(golden / "backup.zip", empty_settings, ignore_progress)
    with Collection(Home.open(empty_settings.home), empty_settings) as collection:
        assert_owned_data(collection, expected)
    vectors = np.load(empty_settings.home / "editions/1/vectors.blend.npy")
    np.testing.assert_allclose(
        vectors, np.load(golden / "home/editions/2/vectors.blend.npy"), atol=1e-4
    )
