import json
import shutil
from zipfile import ZipFile

import pytest

from paragone import Collection, Verdict
from paragone.errors import HomeError, InputError
from paragone.home import FORMAT_VERSION, Home
from paragone.progress import ignore_progress
from paragone_ingest.backup import create_backup, restore_backup
from paragone_ingest.verification import verify_home


def collect_results(collection):
    paintings = collection.paintings(first=None)
    return (
        paintings,
        [[m.painting.id for m in collection.similar(p.id, first=3)] for p in paintings[:20]],
        [collection.suggested_sources(artist.id, struck=True) for artist in collection.artists()],
        collection.reviews(),
    )


@pytest.fixture(scope="module")
def demo_backup(collection, demo_server, tmp_path_factory):
    """A backup of the running demo with two reviews, and the query results at that time."""
    reviews = [
        collection.review(Verdict.REJECT, collection.open_suggestions()[0].pair, note="No."),
        collection.review(Verdict.CORRECT, [collection.paintings()[0].id], title="Corrected"),
    ]
    archive_path = tmp_path_factory.mktemp("backup") / "demo.zip"
    create_backup(archive_path, collection.settings, ignore_progress)
    expected = collect_results(collection)
    for review in reviews:
        collection.undo(review.id)
    return archive_path, expected


@pytest.fixture
def restored_collection(demo_backup, empty_settings):
    """The backup, restored by a second attempt after one that failed before activation."""

    def fail_before_activation(stage, done, total):
        if (stage, done) == ("Publishing", 2):
            raise InterruptedError

    with pytest.raises(InterruptedError):
        restore_backup(demo_backup[0], empty_settings, fail_before_activation)
    stages = []
    restore_backup(demo_backup[0], empty_settings, lambda stage, *_: stages.append(stage))
    assert "Encoding" not in stages
    with Collection(Home.open(empty_settings.home), empty_settings) as collection:
        yield collection


def test_restore_reproduces_results_and_rejects_non_empty_home(
    collection, demo_backup, restored_collection
):
    archive_path, expected = demo_backup
    assert collect_results(restored_collection) == expected
    backed_up_edition = collection.describe_edition()
    assert restored_collection.describe_edition(backed_up_edition.number) == backed_up_edition
    assert restored_collection.describe_edition().number == backed_up_edition.number + 1
    with pytest.raises(HomeError, match="already contains a collection"):
        restore_backup(archive_path, restored_collection.settings, ignore_progress)


def test_backup_contains_no_secrets(demo_backup, demo_server):
    password = (demo_server.home / "neo4j" / "password").read_bytes()
    with ZipFile(demo_backup[0]) as archive:
        archive_bytes = b"".join(map(archive.read, archive.namelist()))
    assert demo_server.token.encode() not in archive_bytes and password not in archive_bytes


def test_truncated_backup_is_rejected_before_home_is_created(demo_backup, empty_settings, tmp_path):
    (truncated := tmp_path / "cut.zip").write_bytes(demo_backup[0].read_bytes()[:-5000])
    with pytest.raises(InputError, match="damaged"):
        restore_backup(truncated, empty_settings, ignore_progress)
    assert not empty_settings.home.exists()


def test_verify_reports_missing_data_and_repair_rebuilds_it(demo_backup, restored_collection):
    def run_verify(**options):
        return verify_home(restored_collection.settings, ignore_progress, **options)

    assert run_verify().problems == []
    next(restored_collection.home.thumbnails.rglob("*.jpg")).unlink()
    restored_collection.database.connection.driver.execute_query(
        "MATCH (l:Link) WITH l LIMIT 1 DETACH DELETE l"
    )
    assert run_verify().problems == [
        "1 thumbnails are missing.",
        "Neo4j has 287 Link nodes; expected 288.",
    ]
    shutil.rmtree(restored_collection.home.editions)
    shutil.rmtree(restored_collection.home.vectors, ignore_errors=True)
    report = run_verify(repair=True)
    assert (report.problems, len(report.repaired)) == ([], 2)
    assert collect_results(restored_collection)[:2] == demo_backup[1][:2]


def test_home_with_newer_format_is_rejected_unmodified(tmp_path):
    (tmp_path / "home.json").write_text(json.dumps({"format": FORMAT_VERSION + 1, "id": "x"}))
    with pytest.raises(HomeError, match="Upgrade Paragone"):
        Home.create(tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["home.json"]
