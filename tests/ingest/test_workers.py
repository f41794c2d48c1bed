import threading
from dataclasses import replace

import numpy as np
import pytest
from pydantic import ValidationError

from paragone.analysis import approximate_neighbours, neighbours
from paragone.detail_index.grid_cache import GridCache
from paragone.detail_index.region_search import FilteredGridIndex
from paragone.errors import UnavailableError
from paragone.home import Home
from paragone.progress import ignore_progress
from paragone.settings import Settings
from paragone.stores.array_names import serialize_analysis
from paragone_ingest import analysis, workers
from paragone_ingest.details.discovery import match_new_images
from paragone_ingest.details.encoding import encode_missing_grids
from paragone_ingest.details.match_cache import open_match_cache
from paragone_ingest.features import load_features, read_images
from tests.analysis.synthetic_data import SyntheticCollection

FEATURE_NAMES = ["subject", "style", "miniature"]


def test_results_keep_submission_order(monkeypatch):
    monkeypatch.setattr(workers, "cpu_count", lambda: 2)
    second_is_done = threading.Event()
    jobs = [lambda: second_is_done.wait(10) and "first", lambda: second_is_done.set() or "second"]
    assert list(workers.run_in_thread_pool(jobs)) == ["first", "second"]


@pytest.mark.parametrize("address", ["local", "ray://127.0.0.1:10001"])
def test_ray_address_must_name_existing_cluster(address):
    with pytest.raises(ValidationError):
        Settings(ray_address=address)


@pytest.fixture
def cluster(monkeypatch):
    """Two nodes of one core each, on loopback."""
    monkeypatch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")
    monkeypatch.setenv("RAY_USAGE_STATS_ENABLED", "0")
    ray_cluster = pytest.importorskip("ray.cluster_utils", reason="needs the ray extra")
    # Disable the API server: it queries cloud metadata endpoints even with usage statistics off.
    monkeypatch.setattr("ray._private.node.Node.start_api_server", lambda *_, **__: None)
    node = {"num_cpus": 1, "object_store_memory": 200_000_000, "node_ip_address": "127.0.0.1"}
    cluster = ray_cluster.Cluster(True, head_node_args=node | {"include_dashboard": False})
    cluster.add_node(**node, include_dashboard=False)
    yield cluster
    cluster.shutdown()


@pytest.fixture
def cluster_calls(monkeypatch):
    """The name of each function that is mapped on the cluster."""
    names, map_on_cluster = [], workers._map_on_cluster

    def record_call(function, *arguments, **options):
        names.append(function.__name__)
        return map_on_cluster(function, *arguments, **options)

    monkeypatch.setattr(workers, "_map_on_cluster", record_call)
    return names


@pytest.mark.slow
def test_cluster_analysis_equals_local_analysis(cluster, cluster_calls, tmp_path, monkeypatch):
    monkeypatch.setattr(neighbours, "_TILE_SIZE", 16)
    monkeypatch.setattr(approximate_neighbours, "CELL_SIZE", 200)
    collection = SyntheticCollection()
    for index in range(250):
        collection.add_artist(f"a{index:03}", 1500 + index, work_count=4)
    mapper = workers.create_mapper(Settings(home=tmp_path, ray_address=cluster.address))

    def assert_equal_results():
        actual, expected = collection.run_analysis(map_partitions=mapper), collection.run_analysis()
        np.testing.assert_equal(*(serialize_analysis(a.arrays) for a in (actual, expected)))
        assert replace(actual, arrays=None) == replace(expected, arrays=None)

    assert_equal_results()
    assert cluster_calls == ["search_tiles", "suggest_for_batch"]
    monkeypatch.setattr(analysis, "MAX_EXACT_SEARCH_ROWS", 0)
    monkeypatch.setattr(analysis, "MAX_EXACT_ARTISTS", 0)
    assert_equal_results()
    assert cluster_calls[2:] == ["search_cell", "suggest_for_batch"]


@pytest.mark.slow
def test_cluster_encoding_matches_local_after_worker_loss(
    cluster, demo_directory, tmp_path, monkeypatch
):
    monkeypatch.setattr(workers, "_JOBS_PER_TASK", 1)
    (truncated := tmp_path / "torn.jpg").write_bytes(
        next(demo_directory.glob("*/*.jpg")).read_bytes()[:900]
    )
    paths = [str(path) for path in sorted(demo_directory.glob("*/*.jpg"))]

    def encode_in_new_home(name, progress, **overrides):
        home, settings = Home.create(tmp_path / name), Settings(**overrides)
        results = read_images([*paths, str(truncated)], FEATURE_NAMES, home, settings, progress)
        images = [results[path] for path in paths]
        thumbnails = {file.name: file.read_bytes() for file in home.thumbnails.rglob("[!.]*.jpg")}
        features = load_features(images, FEATURE_NAMES, home, Settings(), lambda *_: pytest.fail())
        return images, str(results[str(truncated)]), thumbnails, features

    def remove_worker(stage, done, total):
        if stage == "Encoding" and done > total / 4 and cluster.worker_nodes:
            cluster.remove_node(*cluster.worker_nodes, allow_graceful=False)

    cluster_result = encode_in_new_home("cluster", remove_worker, ray_address=cluster.address)
    assert not cluster.worker_nodes
    np.testing.assert_equal(cluster_result, encode_in_new_home("alone", ignore_progress))
    with pytest.raises(UnavailableError, match="same paths on every node"):
        list(workers.run_on_cluster([str], cluster.address, tmp_path / "not mounted"))


@pytest.mark.slow
def test_cluster_writes_the_same_grids_as_local_encoding(cluster, collection, riders, tmp_path):
    home, images = Home.create(tmp_path), [painting.picture for painting in riders]
    unreadable = replace(images[0], digest="0" * 64)
    settings = Settings(ray_address=cluster.address)
    failed_digests = encode_missing_grids([*images, unreadable], home, settings, ignore_progress)
    assert failed_digests == {unreadable.digest}
    for image in images:
        actual, expected = (GridCache(h).read_grid(image.digest) for h in (home, collection.home))
        np.testing.assert_array_equal(actual, expected)


@pytest.mark.slow
def test_cluster_discovers_the_same_matches_as_local_threads(
    cluster, cluster_calls, collection, tmp_path
):
    stored = collection.view.snapshot.details.load_index()
    index = FilteredGridIndex(GridCache(collection.home), stored.vectors, stored.digest_by_id)

    def discover_matches(name, **overrides):
        mapper = workers.create_mapper(Settings(home=collection.home.path, **overrides))
        with open_match_cache(Home.create(tmp_path / name)) as cache:
            match_new_images(index, cache, ignore_progress, mapper)
            return cache.read_matches(), cache.read_compared_pairs()

    expected = discover_matches("alone")
    assert discover_matches("cluster", ray_address=cluster.address) == expected
    assert expected[0] and cluster_calls == ["match_pairs"]
