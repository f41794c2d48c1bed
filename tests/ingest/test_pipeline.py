import shutil

import numpy as np
import pytest

from paragone import Collection, Verdict
from paragone.errors import HomeError, InputError
from paragone.home import Home, acquire_write_lock
from paragone.progress import ignore_progress
from paragone.stores.graph.database import Database
from paragone.stores.graph.paintings import clear_content_hashes
from paragone_ingest.edition_data import build_edition_data
from paragone_ingest.pipeline import open_publisher, run_dry_ingest, run_ingest
from paragone_ingest.record_merge import IngestOptions
from paragone_ingest.stored_state import StoredState

SUGGESTIONS_QUERY = """MATCH (a)-[edge:MAY_BE_INFLUENCED_BY]->(b)
    RETURN a.id, b.id, properties(edge) ORDER BY a.id, b.id"""


@pytest.fixture
def ingest_runner(settings):
    def ingest_sources(*sources, action=run_ingest, progress=lambda *_: None, **options):
        return action(
            IngestOptions(sources=[str(s) for s in sources], **options), settings, progress
        )

    return ingest_sources


@pytest.fixture
def live_collection(settings):
    with Collection(Home.open(settings.home), settings) as collection:
        yield collection


def list_images(directory):
    return sorted(directory.glob("*/*.jpg"))


def get_counts(report):
    return report.added, report.updated, report.unchanged, report.removed


def get_ids_by_digest(collection):
    return {painting.picture.digest: painting.id for painting in collection.paintings(first=None)}


def run_cypher(collection, query):
    driver = collection.database.connection.driver
    return [tuple(row) for row in driver.execute_query(query).records]


def collect_results(collection):
    """Return the results of API and Cypher queries, excluding the edition number."""
    paintings = collection.paintings(first=None)
    return (
        [(p.id, p.title, p.artist_id, p.earliest) for p in paintings],
        [
            [(m.painting.id, round(m.distance, 4)) for m in collection.similar(p.id)]
            for p in paintings
        ],
        [(artist, collection.suggested_sources(artist.id)) for artist in collection.artists()],
        sorted(
            run_cypher(
                collection, "MATCH (p)-[:HAS_LINK]->(l)-[:TO]->(q) RETURN p.id, l.rank, q.id"
            )
        ),
    )


def test_second_run_changes_and_encodes_nothing(ingest_runner, paintings_directory):
    first, stages = ingest_runner(paintings_directory), []
    second = ingest_runner(paintings_directory, progress=lambda stage, *_: stages.append(stage))
    assert (get_counts(first), get_counts(second)) == ((24, 0, 0, 0), (0, 0, 24, 0))
    assert (first.edition, second.edition) == (1, 1)
    assert not {"Encoding", "Analysing", "Publishing"} & set(stages)


def test_graph_links_equal_brute_force_search(ingest_runner, paintings_directory, live_collection):
    ingest_runner(paintings_directory)
    paintings, snapshot = live_collection.paintings(first=None), live_collection.view.snapshot
    vector = {
        p.id: snapshot.get_vector(snapshot.preset.links, p.id).astype(float) for p in paintings
    }
    expected = set()
    for painting in paintings:
        others = [other.id for other in paintings if other.artist != painting.artist]
        others.sort(key=lambda id: np.linalg.norm(vector[id] - vector[painting.id]))
        expected |= {(painting.id, rank, id) for rank, id in enumerate(others[:3], 1)}
        assert [match.painting.id for match in live_collection.similar(painting.id)] == others[:10]
    assert set(collect_results(live_collection)[-1]) == expected


def test_invalid_image_is_skipped_and_others_are_added(ingest_runner, paintings_directory):
    broken = list_images(paintings_directory)[0]
    broken.write_bytes(broken.read_bytes()[:300])
    report = ingest_runner(paintings_directory)
    assert (report.added, [skipped.source for skipped in report.skipped]) == (23, [str(broken)])


def test_painting_with_corrupted_image_is_unchanged(ingest_runner, paintings_directory):
    ingest_runner(paintings_directory)
    list_images(paintings_directory)[0].write_bytes(b"")
    report = ingest_runner(paintings_directory, prune=True)
    assert (get_counts(report), len(report.skipped), report.paintings) == ((0, 0, 23, 0), 1, 24)


@pytest.mark.parametrize("kept", [[0], [0, 1], [0, -1]], ids=["one", "one artist", "two artists"])
def test_minimal_collections_are_valid(ingest_runner, paintings_directory, live_collection, kept):
    files = list_images(paintings_directory)
    for file in set(files) - {files[index] for index in kept}:
        file.unlink()
    assert ingest_runner(paintings_directory).paintings == len(kept)
    first = live_collection.paintings()[0]
    assert len(live_collection.similar(first.id, same_artist=True)) == len(kept) - 1
    assert len(live_collection.similar(first.id)) == len(live_collection.artists()) - 1


def test_images_without_artists_are_searchable_with_notice(
    ingest_runner, paintings_directory, live_collection
):
    report = ingest_runner(
        flat_directory := list_images(paintings_directory)[0].parent.rename(
            paintings_directory / "scans"
        )
    )
    assert (report.paintings, report.artists) == (8, 0)
    assert (
        len(live_collection.similar(live_collection.paintings()[0].id))
        == len(list(flat_directory.iterdir())) - 1
    )
    assert "--draft-table" in live_collection.get_overview().notices[0]


def test_undated_artists_have_caveat_until_table_provides_dates(
    ingest_runner, paintings_directory, demo_directory, live_collection
):
    assert any("--artists" in note for note in ingest_runner(paintings_directory).notes)
    artist = live_collection.artists()[0]
    assert artist.degree and "undated" in live_collection.suggested_sources(artist.id)[0].caveats
    ingest_runner(artists=demo_directory / "artists.csv")
    assert live_collection.artist(artist.id).born and not live_collection.get_overview().notices


def test_documented_pairs_are_stored_and_unmatched_names_reported(
    ingest_runner, paintings_directory, live_collection, tmp_path
):
    one, other = (
        painter.name.replace("_", " ") for painter in sorted(paintings_directory.iterdir())[:2]
    )
    pairs = tmp_path / "pairs.csv"
    rows = f"influenced,influencer,source\n{one},{other},A Life\n{one},Nobody Known,\n"
    pairs.write_text(rows, encoding="utf-8")
    assert any(
        "Nobody Known" in note
        for note in ingest_runner(paintings_directory, influences=pairs).notes
    )
    ingest_runner(paintings_directory)
    [influence] = live_collection.documented_sources(live_collection.artist(one).id)
    assert (influence.influencer, influence.source) == (live_collection.artist(other), "A Life")


def test_ids_and_reviews_persist_when_files_are_moved_and_renamed(
    ingest_runner, paintings_directory, live_collection
):
    ingest_runner(paintings_directory)
    before = get_ids_by_digest(live_collection)
    reviewed = live_collection.paintings()[0].id
    live_collection.review(Verdict.CORRECT, [reviewed], title="Corrected")
    moved = paintings_directory.rename(paintings_directory.with_name("moved"))
    for index, file in enumerate(list_images(moved)):
        file.rename(file.with_name(f"renamed {index}.JPG"))
    assert get_counts(ingest_runner(moved)) == (0, 24, 0, 0)
    assert get_ids_by_digest(live_collection) == before
    assert live_collection.painting(reviewed).title == "Corrected"


def test_second_directory_with_same_file_names_overwrites_nothing(
    ingest_runner, paintings_directory, tmp_path
):
    for source, file in zip(("one", "two"), list_images(paintings_directory), strict=False):
        (tmp_path / source / "Ann Artist").mkdir(parents=True)
        shutil.copy(file, tmp_path / source / "Ann Artist" / "1.jpg")
        report = ingest_runner(tmp_path / source)
    assert (report.added, report.paintings) == (1, 2)


def test_prune_removes_missing_paintings_and_keeps_reviews(
    ingest_runner, paintings_directory, live_collection, tmp_path
):
    ingest_runner(paintings_directory)
    painting = live_collection.paintings()[0]
    live_collection.review(Verdict.CORRECT, [painting.id], title="Corrected")
    shutil.move(painting.record.image, tmp_path / "away.jpg")
    assert get_counts(ingest_runner(paintings_directory)) == (0, 0, 23, 0)
    assert get_counts(ingest_runner(paintings_directory, prune=True)) == (0, 0, 23, 1)
    assert run_cypher(live_collection, "MATCH (p:Painting) RETURN count(p)") == [(23,)]
    shutil.move(tmp_path / "away.jpg", painting.record.image)
    ingest_runner(paintings_directory)
    assert live_collection.painting(painting.id).title == "Corrected"


def test_prune_rejects_large_removal_without_force(
    ingest_runner, paintings_directory, live_collection
):
    ingest_runner(paintings_directory)
    for file in list_images(paintings_directory)[4:]:
        file.unlink()
    with pytest.raises(InputError, match="lost 20 of its 24"):
        ingest_runner(paintings_directory, prune=True)
    assert live_collection.get_overview().paintings == 24
    assert ingest_runner(paintings_directory, prune=True, force=True).paintings == 4


def test_dry_run_predicts_ingest_and_changes_nothing(
    ingest_runner, paintings_directory, live_collection
):
    moved_path = list_images(paintings_directory)[0].rename(
        paintings_directory.parent / "aside.jpg"
    )
    ingest_runner(paintings_directory)
    moved_path.rename(list_images(paintings_directory)[0].with_name("new.jpg"))
    list_images(paintings_directory)[-1].unlink()
    dry_report = ingest_runner(paintings_directory, action=run_dry_ingest, prune=True)
    assert live_collection.get_overview().number == 1
    assert (
        get_counts(dry_report)
        == get_counts(ingest_runner(paintings_directory, prune=True))
        == (1, 0, 22, 1)
    )
    assert {id for id, _ in dry_report.records} == set(get_ids_by_digest(live_collection).values())


def test_pinned_reader_keeps_edition_during_publish(
    ingest_runner, paintings_directory, live_collection
):
    ingest_runner(paintings_directory)
    pinned = live_collection.pinned()
    before = collect_results(pinned)[:3]
    shutil.rmtree(list_images(paintings_directory)[0].parent)
    ingest_runner(paintings_directory, prune=True)
    assert collect_results(pinned)[:3] == before
    assert live_collection.get_overview().paintings == 16


class SimulatedCrash(Exception):
    pass


@pytest.mark.parametrize("step", [1, 2, 3])
def test_interrupted_ingest_exposes_one_edition_and_next_ingest_recovers(
    ingest_runner, paintings_directory, live_collection, step
):
    def crash_at_step(stage, done, total):
        if (stage, done) == ("Publishing", step):
            raise SimulatedCrash

    ingest_runner(paintings_directory)
    expected = collect_results(live_collection)
    painter = list_images(paintings_directory)[0].parent
    moved_path = painter.rename(paintings_directory.parent / "aside")
    with pytest.raises(SimulatedCrash):
        ingest_runner(paintings_directory, prune=True, progress=crash_at_step)
    assert (
        live_collection.get_overview().paintings
        == len(live_collection.paintings(first=None))
        == (16 if step == 3 else 24)
    )
    moved_path.rename(painter)
    ingest_runner(paintings_directory)
    assert collect_results(live_collection) == expected


def test_large_collection_keeps_projection_and_updates_incrementally(
    ingest_runner, paintings_directory, live_collection, monkeypatch
):
    monkeypatch.setattr("paragone_ingest.publishing.publisher.ALWAYS_REFIT_BELOW", 10)
    added_path = list_images(paintings_directory)[0]
    moved_path = added_path.rename(paintings_directory.parent / "aside.jpg")
    ingest_runner(paintings_directory)
    before = live_collection.view.snapshot
    moved_path.rename(added_path)
    list_images(paintings_directory)[-1].unlink()
    ingest_runner(paintings_directory, prune=True)
    after, lens = live_collection.view.snapshot, before.preset.links
    for id in before.row_by_id.keys() & after.row_by_id.keys():
        np.testing.assert_allclose(
            after.get_vector(lens, id), before.get_vector(lens, id), atol=1e-5
        )
    [new] = after.row_by_id.keys() - before.row_by_id.keys()
    result_ids = {
        match.painting.id for match in live_collection.similar(new, first=99, same_artist=True)
    }
    assert result_ids == after.row_by_id.keys() - {new}

    updated = collect_results(live_collection), run_cypher(live_collection, SUGGESTIONS_QUERY)
    with open_publisher(
        live_collection.home, live_collection.settings, ignore_progress
    ) as publisher:
        stored = StoredState.from_database(publisher.database)
        edition_data = build_edition_data(
            stored.paintings, stored.sources.values(), stored.unreviewed_artists, stored.reviews
        )
        run_cypher(live_collection, "MATCH (a:Artist) DETACH DELETE a")
        clear_content_hashes(publisher.database)
        publisher.rebuild_edition(edition_data, after.preset, stored, after.arrays.projections)
    assert (
        collect_results(live_collection),
        run_cypher(live_collection, SUGGESTIONS_QUERY),
    ) == updated


def test_edges_are_restored_after_interrupted_prune(
    ingest_runner, paintings_directory, live_collection, monkeypatch
):
    def crash_before_links(database, name, rows, **parameters):
        if name == "write/paintings":
            raise SimulatedCrash
        run_in_batches(database, name, rows, **parameters)

    edge_count_query = "MATCH ()-[edge:PAINTED|TO]->() RETURN count(edge)"
    ingest_runner(paintings_directory)
    expected = run_cypher(live_collection, edge_count_query)
    run_in_batches = Database.run_in_batches
    painter = list_images(paintings_directory)[0].parent
    moved_path = painter.rename(paintings_directory.parent / "aside")
    with monkeypatch.context() as patch, pytest.raises(SimulatedCrash):
        patch.setattr(Database, "run_in_batches", crash_before_links)
        ingest_runner(paintings_directory, prune=True)
    moved_path.rename(painter)
    ingest_runner(paintings_directory)
    assert run_cypher(live_collection, edge_count_query) == expected


def test_preset_change_persists_and_keeps_reviews(
    ingest_runner, paintings_directory, live_collection
):
    for file in set(list_images(paintings_directory)) - set(list_images(paintings_directory)[::4]):
        file.unlink()
    ingest_runner(paintings_directory)
    rejected = live_collection.open_suggestions()[0].pair
    live_collection.review(Verdict.REJECT, rejected)
    ingest_runner(preset="castellano")
    ingest_runner(paintings_directory)
    assert (live_collection.get_overview().preset, live_collection.get_overview().number) == (
        "castellano",
        2,
    )
    assert [
        influence.struck for influence in live_collection.list_influences_between(*rejected)
    ] == [True]


def test_corrected_maker_creates_artist_and_undo_removes_it(
    ingest_runner, paintings_directory, live_collection
):
    ingest_runner(paintings_directory)
    painting = live_collection.paintings()[0]
    review = live_collection.review(Verdict.CORRECT, [painting.id], maker="Nova Comer (1800-1870)")
    ingest_runner()
    assert live_collection.painting(painting.id).artist.born == 1800
    live_collection.undo(review.id)
    assert live_collection.painting(painting.id).artist.id == painting.artist.id
    assert ingest_runner().artists == 3


def test_merge_persists_across_ingests(ingest_runner, paintings_directory, live_collection):
    ingest_runner(paintings_directory)
    target_id, source_id = (artist.id for artist in live_collection.artists(first=2))
    live_collection.review(Verdict.MERGE, [target_id, source_id])
    assert (ingest_runner().artists, ingest_runner(paintings_directory).artists) == (2, 2)
    assert (live_collection.artist(source_id).id, live_collection.artist(target_id).works) == (
        target_id,
        16,
    )


def test_concurrent_ingest_is_rejected(ingest_runner, paintings_directory, settings):
    with (
        acquire_write_lock(Home.open(settings.home)),
        pytest.raises(HomeError, match="Another ingest"),
    ):
        ingest_runner(paintings_directory)


def test_database_with_foreign_data_is_rejected_unmodified(
    ingest_runner, paintings_directory, live_collection
):
    live_collection.database.connection.driver.execute_query("CREATE (:Artist {name: 'A singer'})")
    with pytest.raises(HomeError, match="other data"):
        ingest_runner(paintings_directory)
    assert run_cypher(live_collection, "MATCH (node) RETURN node.name") == [("A singer",)]


def test_database_of_another_home_is_rejected(
    ingest_runner, paintings_directory, settings, tmp_path
):
    ingest_runner(paintings_directory)
    other_settings = settings.model_copy(update={"home": tmp_path / "elsewhere"})
    with pytest.raises(HomeError, match="another Paragone home"):
        run_ingest(IngestOptions(sources=[str(paintings_directory)]), other_settings)
