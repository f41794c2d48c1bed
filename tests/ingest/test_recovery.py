import random
import shutil
import time

import pytest

from paragone import Collection, Verdict
from paragone.errors import CorruptStoreError, DataLossError, HomeError
from paragone.home import Home
from paragone.progress import ignore_progress
from paragone.settings import Settings
from paragone.stores.graph.recovery_copies import list_recovery_copies
from paragone.stores.leases import is_lock_held
from paragone.stores.local_neo4j.runtime_directory import RuntimeDirectory
from paragone_ingest.pipeline import run_ingest
from paragone_ingest.record_merge import IngestOptions
from paragone_ingest.verification import verify_home
from tests.fixtures import run_paragone


def ingest_and_review(directory, settings):
    """Ingest `directory`, record reviews that no edition contains, and return the contents."""
    run_ingest(IngestOptions(sources=[str(directory)]), settings)
    with Collection(Home.open(settings.home), settings) as collection:
        first, second = (painting.id for painting in collection.paintings(first=2))
        collection.review(Verdict.HIDE, [first], note="On loan", author="Ana")
        collection.review(Verdict.CORRECT, [second], title="Corrected")
        collection.undo(collection.review(Verdict.HIDE, [second]).id)
    return read_contents(settings)


def read_contents(settings):
    with Collection(Home.open(settings.home), settings) as collection:
        return (
            list(collection.reviews()),
            [(painting.id, painting.title, painting.record) for painting in collection.paintings()],
            [artist.id for artist in collection.artists()],
            list(collection.sources()),
        )


def repair_home(settings):
    report = verify_home(settings, ignore_progress, repair=True)
    assert report.problems == []
    return " ".join(report.repaired)


def test_each_kind_of_loss_is_refused_then_repaired(paintings_directory, settings, tmp_path):
    expected = ingest_and_review(paintings_directory, settings)
    home = Home.open(settings.home)
    with Collection(home, settings) as open_collection:
        run_cypher = open_collection.database.connection.driver.execute_query

        run_cypher("MATCH (review:Review {verdict: 'hide'}) DELETE review")
        with pytest.raises(DataLossError, match="1 of 3 reviews"):
            read_contents(settings)
        assert "1 of 3 reviews" in repair_home(settings)
        assert (read_contents(settings), [*list_recovery_copies(home)]) == (expected, [1])

        run_cypher("MATCH (node) DETACH DELETE node")
        with pytest.raises(DataLossError, match="paragone verify --repair"):
            run_ingest(IngestOptions(sources=[str(paintings_directory)]), settings)
        with pytest.raises(DataLossError, match="this home had one"):
            open_collection.paintings()
        # A crash can leave an incomplete line at the end of the journal.
        with next(home.recovery.glob("*.jsonl")).open("a") as journal:
            journal.write('\n{"id": "review:')
        assert "no collection" in repair_home(settings)
        assert read_contents(settings) == expected

        run_cypher("MATCH (record:Record) WITH record LIMIT 1 SET record.data = '{'")
        with pytest.raises(CorruptStoreError, match="unreadable record"):
            run_ingest(IngestOptions(), settings)
        with pytest.raises(DataLossError, match="paintings in Neo4j differ"):
            verify_home(settings, ignore_progress)
        repair_home(settings)
        assert read_contents(settings) == expected

        list_recovery_copies(home)[3].write_bytes(b"damaged")
        assert "copy of edition 3 is damaged" in verify_home(settings, ignore_progress).problems[0]
        run_cypher("MATCH (node) DETACH DELETE node")
        assert "records are those of edition 2" in repair_home(settings)
        assert (read_contents(settings), [*list_recovery_copies(home)]) == (expected, [4, 3, 2])

    copied = settings.model_copy(update={"home": tmp_path / "copy"})
    shutil.copytree(home.path, copied.home)
    with pytest.raises(HomeError, match="is a copy of"):
        read_contents(copied)
    home.path.rename(tmp_path / "retired")
    assert read_contents(copied) == expected


@pytest.mark.slow
@pytest.mark.parametrize("damage", ["deleted", "overwritten", "truncated"])
def test_local_neo4j_is_recovered(damage, paintings_directory, demo_server, tmp_path):
    settings = Settings(home=tmp_path / "home", neo4j_linger=3)
    home = Home.create(settings.home)
    shutil.copytree(Home.open(demo_server.home).features, home.features)
    expected = ingest_and_review(paintings_directory, settings)
    while is_lock_held(RuntimeDirectory(home.neo4j).supervisor_lock_file):
        time.sleep(0.2)

    store_files = [path for path in home.neo4j.glob("data/databases/neo4j/*") if path.is_file()]
    if damage == "deleted":
        shutil.rmtree(home.neo4j)
    for path in store_files if damage == "overwritten" else ():
        path.write_bytes(random.Random(0).randbytes(path.stat().st_size))
    if damage == "truncated":
        (home.neo4j / "data/databases/neo4j/neostore.propertystore.db.strings").write_bytes(b"")

    status = run_paragone("status", "--home", home.path, env={"PARAGONE_NEO4J_LINGER": "5"})
    assert status.returncode == 1 and "paragone verify --repair" in status.stderr, status
    with pytest.raises((DataLossError, CorruptStoreError)):
        run_ingest(IngestOptions(sources=[str(paintings_directory)]), settings)
    repair_home(settings)
    assert read_contents(settings) == expected
    assert bool([*home.path.glob("neo4j-damaged-*")]) == (damage != "deleted")
