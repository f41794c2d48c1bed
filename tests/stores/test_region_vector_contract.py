"""Contract tests for both vector stores, with several byte vectors per painting in a namespace."""

from functools import partial

import numpy as np
import pytest
from qdrant_client import QdrantClient

from paragone.analysis.details import REGION_DIMENSION
from paragone.detail_index.region_search import FilteredGridIndex, build_region_points
from paragone.home import Home
from paragone.model.filters import Filter
from paragone.settings import Settings
from paragone.stores.vectors import Points, VectorQuery, create_vector_store
from paragone.stores.vectors.server import ServerStore

pytestmark = pytest.mark.filterwarnings("ignore:Payload indexes", "ignore:Local mode")


@pytest.fixture(params=["embedded", "client"])
def store_factory(request, qdrant_settings, tmp_path):
    """A function that returns one home's store for a namespace."""
    home = Home.create(tmp_path)
    if request.param == "embedded":
        return partial(create_vector_store, home, Settings(qdrant_url=None))
    if qdrant_settings["qdrant_url"]:
        return partial(create_vector_store, home, Settings(**qdrant_settings))
    return partial(ServerStore, QdrantClient(":memory:"), home)


def make_regions(**positions):
    """Build points on a line. Each painting's artist is its id in upper case."""
    ids = [id for id, coordinates in positions.items() for _ in coordinates]
    rows = [[x, 255] for coordinates in positions.values() for x in coordinates]
    vectors = {"region": np.array(rows, np.uint8).reshape(-1, 2)}
    return Points(ids, vectors, [id.upper() for id in ids], *[[None] * len(ids)] * 4)


def search_regions(reader, **options):
    query = VectorQuery(np.array([0, 255], np.float32), 10, **options)
    return reader.search("region", [query])[0]


def test_regions_of_a_painting_are_filtered_replaced_and_deleted_together(store_factory):
    store = store_factory("details")
    first = store.write("regions", 1, make_regions(a=[1, 3, 200], b=[2, 4], c=[5, 6]))
    second = store.write("regions", 2, make_regions(a=[9]), removed_ids=["b"], base_name=first)

    reader = store.open(first, 1)
    only_a = [("a", 1), ("a", 3), ("a", 200)]
    assert search_regions(reader, filter=Filter(artists=("A",))) == only_a
    assert search_regions(reader, exclude=["a", "c"]) == [("b", 2), ("b", 4)]
    assert search_regions(store.open(second, 2)) == [("c", 5), ("c", 6), ("a", 9)]


def test_many_regions_without_metadata_are_selected_by_id(store_factory):
    vectors = np.random.default_rng(0).integers(0, 255, (10, 64, REGION_DIMENSION), np.uint8)
    digest_by_id = dict.fromkeys("abcdefghij", "digest")
    store = store_factory("details")
    points = build_region_points(dict(zip(digest_by_id, vectors, strict=True)))
    reader = store.open(store.write("regions", 1, points), 1)
    for excluded_ids in {"a"}, set("abcdefgh"), set(digest_by_id):
        index = FilteredGridIndex(None, reader, digest_by_id, excluded_ids)
        [hits] = index.search_regions(np.zeros((1, REGION_DIMENSION)), 640)
        assert {id for id, _ in hits} == digest_by_id.keys() - excluded_ids


def test_deleting_old_editions_spares_other_namespaces(store_factory):
    stores = [store_factory(""), store_factory("details")]
    for store, other_store in (stores, stores[::-1]):
        name = store.write("regions", 1, make_regions(a=[1]))
        other_store.delete_old_editions((), oldest_edition=2)
        assert search_regions(store.open(name, 1)) == [("a", 1)]
