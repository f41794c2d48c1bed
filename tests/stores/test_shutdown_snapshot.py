"""Reading a home whose local Neo4j is stopped."""

import shutil
import time

import pytest
from filelock import FileLock

from paragone import Collection, Verdict
from paragone.errors import DataLossError, NotFoundError, UnavailableError
from paragone.home import Home
from paragone.settings import Settings
from paragone.stores.leases import is_lock_held
from paragone.stores.local_neo4j.runtime_directory import RuntimeDirectory
from paragone.stores.local_neo4j.shutdown_snapshot import ShutdownSnapshot
from paragone_ingest.pipeline import run_ingest
from paragone_ingest.record_merge import IngestOptions
from tests.fixtures import run_paragone, run_server

HIDE_MUTATION = "mutation ($id: ID!) { hidePainting(painting: $id) { id } }"
COUNT_QUERY = "{ paintings { totalCount } }"


@pytest.fixture
def store_file(tmp_path):
    (tmp_path / "run").mkdir()
    (path := tmp_path / "data" / "databases" / "neostore").parent.mkdir(parents=True)
    path.write_bytes(b"original")
    return path


@pytest.fixture
def snapshot(tmp_path, store_file):
    snapshot = ShutdownSnapshot(RuntimeDirectory(tmp_path))
    snapshot.stage_result("RETURN 1", "home", [(1,)])
    assert snapshot.read_result("RETURN 1", "home") is None
    snapshot.commit()
    return snapshot


def test_result_is_specific_to_its_statement_and_home(snapshot):
    assert snapshot.read_result("RETURN 1", "home") == [[1]]
    assert snapshot.read_result("RETURN 2", "home") is None
    assert snapshot.read_result("RETURN 1", "other home") is None


@pytest.mark.parametrize(
    "change_file",
    [
        lambda path: path.write_bytes(b"cut"),
        lambda path: path.unlink(),
        lambda path: path.with_name("added").touch(),
        lambda path: shutil.rmtree(path.parents[1]),
    ],
)
def test_changed_data_files_invalidate_snapshot(snapshot, store_file, tmp_path, change_file):
    change_file(store_file)
    assert snapshot.read_result("RETURN 1", "home") is None
    snapshot.delete_if_invalid()
    with FileLock(RuntimeDirectory(tmp_path).supervisor_lock_file):
        assert snapshot.read_result("RETURN 1", "home") is None


def test_snapshot_stays_valid_only_while_its_supervisor_runs(snapshot, store_file, tmp_path):
    with FileLock(RuntimeDirectory(tmp_path).supervisor_lock_file):
        snapshot.delete_if_invalid()
        store_file.write_bytes(b"changed by Neo4j's startup")
        assert snapshot.read_result("RETURN 1", "home") == [[1]]
    assert snapshot.read_result("RETURN 1", "home") is None


def is_supervised(home):
    runtime_directory = RuntimeDirectory(home.neo4j)
    with runtime_directory.create_lease_lock():
        return is_lock_held(runtime_directory.supervisor_lock_file)


def wait_until_stopped(home):
    deadline = time.monotonic() + 180
    while is_supervised(home):
        assert time.monotonic() < deadline, "Neo4j is still running"
        time.sleep(0.1)


@pytest.mark.slow
def test_reads_need_no_neo4j_and_see_every_review(
    paintings_directory, demo_server, closed_port, tmp_path
):
    settings = Settings(home=tmp_path / "home", neo4j_linger=0)
    home = Home.create(settings.home)
    shutil.copytree(Home.open(demo_server.home).features, home.features)
    with Collection(home, settings) as writer:
        run_ingest(IngestOptions(sources=[str(paintings_directory)]), settings)
        first, second = (painting.id for painting in writer.paintings(first=2))
        writer.review(Verdict.HIDE, [first])
        expected = list(writer.similar(second)), list(writer.open_suggestions()), writer.sources()
    wait_until_stopped(home)
    shutil.copytree(home.neo4j, tmp_path / "old-neo4j")

    with Collection(home, settings) as reader:
        actual = list(reader.similar(second)), list(reader.open_suggestions()), reader.sources()
        assert actual == expected
        for id in (first, "unknown"):
            with pytest.raises(NotFoundError):
                reader.painting(id)
        assert "23" in run_paragone("status", "--home", home.path).stdout
        assert not is_supervised(home)

        with run_server("serve", home.path) as server:
            assert server.query_data(COUNT_QUERY) == {"paintings": {"totalCount": 23}}
            assert server.client.get("/ready").json() == {"ready": True}
            health = server.client.get("/health")
            assert (health.status_code, health.json()["status"]) == (503, "starting")
            # On a busy machine, Neo4j can take longer to start than a request may wait.
            while "errors" in (
                result := server.post_query(HIDE_MUTATION, as_owner=True, id=second)
            ):
                assert "still starting" in result["errors"][0]["message"]
                assert reader.paintings().total == 23
            assert server.client.get("/health").status_code == 200
            assert reader.paintings().total == 22
    wait_until_stopped(home)

    with pytest.raises(UnavailableError, match="cannot be reached"):
        Collection(
            home, settings.model_copy(update={"neo4j_uri": f"bolt://127.0.0.1:{closed_port}"})
        )
    with Collection(home, settings) as reader:
        assert (reader.paintings().total, reader.database.is_connected) == (22, False)

    # The old directory has a valid snapshot, in which `second` is not hidden.
    shutil.rmtree(home.neo4j)
    (tmp_path / "old-neo4j").rename(home.neo4j)
    with pytest.raises(DataLossError, match="1 of 2 reviews"):
        Collection(home, settings)
