import shutil

import pytest
from PIL import Image, ImageOps

from paragone import Collection, Verdict
from paragone.detail_index.grid_cache import GridCache
from paragone.errors import InputError
from paragone.home import Home
from paragone.progress import ignore_progress
from paragone_ingest.backup import create_backup, restore_backup
from paragone_ingest.demo.borrowed_figure import PLACEMENTS
from paragone_ingest.details.match_cache import get_match_cache_path
from paragone_ingest.pipeline import run_ingest
from paragone_ingest.record_merge import IngestOptions
from paragone_ingest.verification import verify_home
from tests.detail_samples import INDEXED_IMAGES, find_paintings, get_image_name, get_rider_box

FIRST, SECOND, THIRD = PLACEMENTS


class SimulatedCrash(BaseException):
    pass


@pytest.fixture
def directory(tmp_path, demo_directory):
    for name in INDEXED_IMAGES:
        (target := tmp_path / "paintings" / name).parent.mkdir(parents=True)
        shutil.copy(demo_directory / name, target)
    return tmp_path / "paintings"


@pytest.fixture
def ingest(settings, directory):
    """Ingest `directory`. Returns the report and each stage's total; crashes at `crash_at`."""

    def run(crash_at=None, **options):
        totals = {}

        def record_progress(stage, done_count, total):
            totals[stage] = total
            if (stage, done_count) == crash_at:
                raise SimulatedCrash

        options = IngestOptions(sources=[str(directory)], **options)
        return run_ingest(options, settings, record_progress), totals

    return run


@pytest.fixture
def live_collection(settings):
    with Collection(Home.open(settings.home), settings) as collection:
        yield collection


def run_cypher(collection, query):
    return collection.database.connection.driver.execute_query(query).records


def list_rider_images(collection):
    """Return the images with the rider according to a search, the motif and Neo4j."""
    [first] = find_paintings(collection, [FIRST])
    [motif] = collection.motifs(first.id)
    match_count = len(motif.occurrences) - 1
    matches = collection.search_by_detail(first.id, get_rider_box(first), first=match_count)
    ids = {id for [id] in run_cypher(collection, "MATCH (p)-[:HAS_DETAIL]->() RETURN p.id")}
    assert ids == {o.painting.id for o in motif.occurrences}
    assert ids == {first.id, *(match.painting.id for match in matches)}
    return {get_image_name(occurrence.painting) for occurrence in motif.occurrences}


def test_index_is_optional_remembered_resumable_and_incremental(
    ingest, directory, live_collection, settings
):
    report, totals = ingest()
    assert "paragone ingest --details" in report.hint and "Indexing details" not in totals
    [first] = find_paintings(live_collection, [FIRST])
    assert not live_collection.has_detail_index() and not live_collection.motifs()
    with pytest.raises(InputError, match="--details"):
        live_collection.search_by_detail(first.id)

    get_match_cache_path(live_collection.home).unlink()
    with pytest.raises(SimulatedCrash):
        ingest(details=True, crash_at=("Matching details", 2))
    assert not live_collection.has_detail_index()
    assert verify_home(settings, ignore_progress).problems == [
        "The detail index of the current edition is missing or incomplete."
    ]
    report, totals = ingest()
    assert (report.edition, report.hint, report.details) == (1, None, (6, 3, 1))
    assert totals["Matching details"] == 4 and "Encoding details" not in totals
    assert list_rider_images(live_collection) == {FIRST, SECOND, THIRD}
    assert "Indexing details" not in ingest()[1]

    # Until the interrupted update is completed, the previous index serves the new edition.
    still_life = directory / INDEXED_IMAGES[3]
    mirrored_crop = ImageOps.mirror(Image.open(still_life).crop((80, 60, 560, 440)))
    mirrored_crop.save(still_life.with_name("Crop.jpg"))
    (directory / THIRD).unlink()
    with pytest.raises(SimulatedCrash):
        ingest(prune=True, crash_at=("Matching details", 0))
    assert list_rider_images(live_collection) == {FIRST, SECOND}
    assert not live_collection.suspected_copies()
    report, totals = ingest()
    assert (report.edition, totals["Indexing details"], totals["Matching details"]) == (2, 1, 1)
    [copy] = live_collection.suspected_copies()
    assert {copy.one.file_name, copy.other.file_name} == {"Crop.jpg", still_life.name}
    assert verify_home(settings, ignore_progress).problems == []

    ingest(details=False)
    assert ingest()[0].hint is None and not live_collection.has_detail_index()
    assert not run_cypher(live_collection, "MATCH (node:Detail|Motif) RETURN node")


def test_index_is_repaired_and_restored(ingest, live_collection, settings, tmp_path):
    ingest(details=True)
    home, motifs = live_collection.home, live_collection.motifs()
    [first] = find_paintings(live_collection, [FIRST])
    GridCache(home).get_path(first.picture.digest).write_bytes(b"damaged")
    run_cypher(live_collection, "MATCH ()-[edge:MATCHES]->() WITH edge LIMIT 1 DELETE edge")
    report = verify_home(settings, ignore_progress, repair=True)
    assert report.problems == []
    assert report.repaired == [
        "1 images have no readable patch features.",
        "The Detail nodes in Neo4j differ from the detail index.",
    ]
    assert live_collection.motifs() == motifs

    create_backup(tmp_path / "backup.zip", settings, ignore_progress)
    run_cypher(live_collection, "MATCH (node) DETACH DELETE node")
    new_settings, stages = settings.model_copy(update={"home": tmp_path / "restored"}), set()
    restore_backup(tmp_path / "backup.zip", new_settings, lambda stage, *_: stages.add(stage))
    assert stages.isdisjoint({"Encoding details", "Matching details"})
    with Collection(Home.open(new_settings.home), new_settings) as restored:
        assert list_rider_images(restored) == {FIRST, SECOND, THIRD}
        assert [motif.id for motif in restored.motifs()] == [motif.id for motif in motifs]
    assert run_ingest(IngestOptions(), new_settings).details == (6, 3, 1)


def test_match_reviews_apply_at_the_next_ingest_and_after_a_rebuild(ingest, live_collection):
    ingest(details=True)
    first, second, third = find_paintings(live_collection, PLACEMENTS)
    live_collection.review(Verdict.BORROWING, [second.id, first.id], citation="Letters")
    rejections = [
        live_collection.review(
            Verdict.NOT_MATCH, [third.id, match.painting.id], boxes=[match.own_box, match.box]
        )
        for match in live_collection.shared_details(third.id)
    ]
    report, totals = ingest()
    assert (report.edition, report.details) == (1, (6, 1, 1)) and "Indexing details" not in totals
    assert list_rider_images(live_collection) == {FIRST, SECOND}

    # Hiding a painting deletes its node, and with it the edge.
    count_edges = "RETURN COUNT { ()-[:BORROWS_FROM {source: 'Letters'}]->() }"
    hide = live_collection.review(Verdict.HIDE, [first.id])
    ingest(details=False)
    assert run_cypher(live_collection, count_edges)[0][0] == 0
    live_collection.undo(hide.id)
    ingest(details=True)
    assert run_cypher(live_collection, count_edges)[0][0] == 1
    assert list_rider_images(live_collection) == {FIRST, SECOND}

    for rejection in rejections:
        live_collection.undo(rejection.id)
    assert ingest()[0].details == (6, 3, 1)
