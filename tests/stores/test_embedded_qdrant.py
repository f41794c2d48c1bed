import subprocess
import sys
from dataclasses import replace
from hashlib import sha256

import numpy as np
import pytest

from paragone.errors import UnavailableError
from paragone.model.filters import Filter
from paragone.stores.vectors import Points, VectorQuery
from paragone.stores.vectors.embedded import EmbeddedStore
from paragone.stores.vectors.reader import MAX_EXACT_SEARCH_POINTS
from paragone.stores.vectors.shard_files import IMMUTABLE_FILE_NAMES
from tests.stores.sample_points import make_collinear_points, make_random_points

READER_SCRIPT = """
import pathlib, sys
from paragone.stores.vectors.embedded import EmbeddedStore
reader = EmbeddedStore(pathlib.Path(sys.argv[1])).open(sys.argv[2], 1)
print(reader.count(), flush=True)
input()
"""


def compute_digest(path):
    return sha256(path.read_bytes()).digest()


def list_private_copies(directory):
    return [copy for copy in (directory / "copies").iterdir() if copy.is_dir()]


def test_private_copy_is_deleted_after_reader_process_is_killed(tmp_path):
    store = EmbeddedStore(tmp_path)
    name = store.write("lenses", 1, make_collinear_points(a=1, b=2))
    command = [sys.executable, "-c", READER_SCRIPT, tmp_path, name]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as reader_process:
        assert int(reader_process.stdout.readline()) == 2
        store.delete_old_editions({name}, 1)
        assert len(list_private_copies(tmp_path)) == 1
        reader_process.kill()
    store.delete_old_editions({name}, 1)
    assert not list_private_copies(tmp_path)


def test_reader_survives_shard_deletion_and_deletes_its_copy_on_close(tmp_path):
    store = EmbeddedStore(tmp_path)
    reader = store.open(store.write("lenses", 1, make_collinear_points(a=1)), 1)
    store.delete_old_editions((), 2)
    assert reader.search("style", [VectorQuery(np.zeros(1, np.float32), 1)]) == [[("a", 1)]]
    reader.close()
    assert not list_private_copies(tmp_path)


def test_corrupt_shard_error_suggests_repair(tmp_path):
    store = EmbeddedStore(tmp_path)
    name = store.write("lenses", 1, make_collinear_points(a=1))
    for segment_file in (tmp_path / "shards").rglob("segment.json"):
        segment_file.write_text("{")
    with pytest.raises(UnavailableError, match="verify --repair"):
        store.open(name, 1)
    assert not list_private_copies(tmp_path)


@pytest.mark.slow
def test_update_of_indexed_shard_links_its_large_files_and_changes_none(tmp_path):
    rng, count = np.random.default_rng(0), MAX_EXACT_SEARCH_POINTS + 1000
    points = replace(
        make_random_points(count), vectors={"style": rng.random((count, 256), np.float32)}
    )
    store = EmbeddedStore(tmp_path)
    base_name = store.write("lenses", 1, points)
    base_files = [path for path in (tmp_path / "shards").rglob("*") if path.is_file()]
    expected_digests = list(map(compute_digest, base_files))

    changed = replace(make_random_points(5), vectors={"style": np.zeros((5, 256), np.float32)})
    name = store.write("lenses", 2, changed, removed_ids=["p9"], base_name=base_name)
    query = VectorQuery(points.vectors["style"][9], 1)
    assert store.open(base_name, 1).search("style", [query])[0][0].id == "p9"
    assert store.open(name, 2).search("style", [query])[0][0].id != "p9"
    assert list(map(compute_digest, base_files)) == expected_digests
    assert {path.name for path in base_files if path.stat().st_nlink > 1} == IMMUTABLE_FILE_NAMES


@pytest.mark.slow
def test_hnsw_recall_stays_high_when_one_artist_has_a_third_of_points(tmp_path):
    rng, count = np.random.default_rng(0), 2 * MAX_EXACT_SEARCH_POINTS
    artists = rng.integers(1, 1000, count) * (rng.random(count) > 1 / 3)
    axis_scales = np.arange(1, 65) ** -0.5  # Decaying variance, as in principal components.
    centroids = rng.normal(size=(1000, 64))
    matrix = ((centroids[artists] + rng.normal(size=(count, 64))) * axis_scales).astype(np.float32)
    ids, names, unknown = list(map(str, range(count))), list(map(str, artists)), [None] * count
    store = EmbeddedStore(tmp_path)
    points = Points(ids, {"style": matrix}, names, *[unknown] * 4)
    reader = store.open(store.write("lenses", 1, points), 1)

    for rows in np.flatnonzero(artists == 0)[:200], np.flatnonzero(artists)[:200]:
        queries = [
            VectorQuery(matrix[row], 10, Filter(without_artists=(names[row],))) for row in rows
        ]
        true_positive_count = 0
        for row, hits in zip(rows, reader.search("style", queries), strict=True):
            distances = np.linalg.norm(matrix - matrix[row], axis=1)
            distances[artists == artists[row]] = np.inf
            true_positive_count += len(
                set(np.argsort(distances)[:10]) & {int(hit.id) for hit in hits}
            )
        assert true_positive_count / (10 * len(rows)) >= 0.98
