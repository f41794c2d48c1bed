"""A format-1 home and backup, which every later release must open without data loss.

Never regenerate the archives. They contain 16 demo images whose source directory was deleted.
`format-1-killed` is the home's Neo4j 5.26 directory after a SIGKILL following one more review.
"""

import shutil
from pathlib import Path

import pytest

from paragone import Collection, Verdict
from paragone.home import Home
from paragone.progress import ignore_progress
from paragone.settings import Settings
from paragone_ingest.backup import restore_backup
from paragone_ingest.pipeline import run_ingest
from paragone_ingest.record_merge import IngestOptions
from paragone_ingest.verification import verify_home

ARCHIVE_PATH = Path(__file__).with_name("format-1.tar.xz")


@pytest.fixture
def unpacked_archive(tmp_path):
    shutil.unpack_archive(ARCHIVE_PATH, tmp_path / "stored")
    return tmp_path / "stored"


def assert_fixture_contents(collection):
    master, pupil = collection.artists(order="born")
    paintings = collection.paintings(first=None)
    assert (len(paintings), master.born, pupil.born) == (15, 1800, 1830)
    assert [painting.title for painting in paintings].count("Corrected") == 1
    assert {(review.verdict, review.note) for review in collection.reviews()} == {
        (Verdict.REJECT, "Never met."),
        (Verdict.CORRECT, None),
        (Verdict.HIDE, None),
    }
    assert [influence.source for influence in collection.documented_sources(pupil.id)] == [
        "A catalogue"
    ]
    assert collection.documented_sources(pupil.id)[0].rank == 1
    assert collection.evidence(pupil.id, master.id, aligned=False)[0].percentile is not None
    assert not collection.suggested_sources(pupil.id)
    assert len(collection.similar(paintings[0].id, first=3)) == 3
    assert 1800 < collection.estimate_origin(paintings[0].id).year < 1900
    assert paintings[0].image(100).stat().st_size


def test_home_opens_and_accepts_another_ingest(unpacked_archive):
    settings = Settings(home=unpacked_archive / "home", neo4j_linger=0)
    with Collection(Home.open(settings.home), settings) as collection:
        assert_fixture_contents(collection)
        assert verify_home(settings, ignore_progress).problems == []
        report = run_ingest(IngestOptions(), settings)
        assert report.edition == 2
        assert any(note.startswith("The ranker changed: this version") for note in report.notes)
        assert_fixture_contents(collection)


def test_review_is_recovered_from_old_neo4j_transaction_log(unpacked_archive):
    shutil.rmtree(unpacked_archive / "home" / "neo4j")
    shutil.unpack_archive(ARCHIVE_PATH.with_name("format-1-killed.tar.xz"), unpacked_archive)
    settings = Settings(home=unpacked_archive / "home", neo4j_linger=0)
    with Collection(Home.open(settings.home), settings) as collection:
        assert len(collection.reviews()) == 4
        assert collection.painting("07e4f0e88520f732").title == "Written just before the kill"
        assert run_ingest(IngestOptions(), settings).edition == 2


def test_backup_is_restored(unpacked_archive, empty_settings):
    restore_backup(unpacked_archive / "backup.zip", empty_settings, ignore_progress)
    with Collection(Home.open(empty_settings.home), empty_settings) as collection:
        assert_fixture_contents(collection)
