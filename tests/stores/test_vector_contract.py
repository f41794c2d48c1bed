"""Contract tests for both vector stores. Without Docker, qdrant-client runs in local mode."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from qdrant_client import QdrantClient

from paragone.errors import InputError, UnavailableError
from paragone.home import Home
from paragone.model.filters import Filter
from paragone.settings import Settings
from paragone.stores.vectors import VectorQuery, create_vector_store
from paragone.stores.vectors.server import ServerStore
from tests.stores.sample_points import make_collinear_points, make_random_points, search_brute_force

pytestmark = pytest.mark.filterwarnings("ignore:Payload indexes", "ignore:Local mode")

POINTS = make_random_points(600)
ZERO = np.zeros(1, np.float32)


@pytest.fixture(scope="module", params=["embedded", "client"])
def store_factory(request, qdrant_settings, tmp_path_factory):
    """A function that creates a store for a new home. Client-based stores share one Qdrant."""
    local_mode = QdrantClient(":memory:")

    def create_store():
        home = Home.create(tmp_path_factory.mktemp("home"))
        if request.param == "embedded":
            return create_vector_store(home, Settings(qdrant_url=None))
        if qdrant_settings["qdrant_url"]:
            return create_vector_store(home, Settings(**qdrant_settings))
        return ServerStore(local_mode, home)

    return create_store


@pytest.fixture
def store(store_factory):
    return store_factory()


@pytest.fixture(scope="module")
def reader(store_factory):
    store = store_factory()
    return store.open(store.write("lenses", 1, POINTS), 1)


def get_distances_by_id(reader):
    return dict(reader.search("style", [VectorQuery(ZERO, 100)])[0])


def build_subset_strategy(column):
    return st.lists(st.sampled_from([*sorted(set(column) - {None}), "absent"]), max_size=3).map(
        tuple
    )


years = st.none() | st.sampled_from([-50, -40, 0, 10, 1500, 1510, 1511, 1520, 1530])
filters = st.builds(
    Filter,
    artists=st.none() | build_subset_strategy(POINTS.artist_ids),
    styles=st.none() | build_subset_strategy(POINTS.styles),
    collections=st.none() | build_subset_strategy(POINTS.collections),
    rights=st.none() | build_subset_strategy(POINTS.rights),
    columns=st.dictionaries(st.just("medium"), build_subset_strategy(["OIL", "ink", "Oil; Ink"])),
    made_after=years,
    from_year=years,
    to_year=years,
    made_before=years,
    without_artists=build_subset_strategy(POINTS.artist_ids),
)


@given(
    lens=st.sampled_from(list(POINTS.vectors)),
    query_arguments=st.lists(
        st.tuples(
            st.integers(0, 5),
            st.integers(0, 30),
            filters,
            build_subset_strategy(POINTS.ids[:6]),
            build_subset_strategy(POINTS.ids[:6]),
        ),
        max_size=4,
    ),
)
def test_batch_search_matches_brute_force(reader, lens, query_arguments):
    queries = [VectorQuery(POINTS.vectors[lens][row], *rest) for row, *rest in query_arguments]
    for query, hits in zip(queries, reader.search(lens, queries), strict=True):
        expected = search_brute_force(POINTS, lens, query)
        assert [hit.id for hit in hits] == [id for _, id in expected]
        assert [hit.distance for hit in hits] == pytest.approx([d for d, _ in expected], abs=1e-5)


def test_shorter_page_is_prefix_of_longer_page_with_tied_distances(store):
    tied = {f"t{number:02}": 2 for number in range(70)}
    reader = store.open(store.write("lenses", 1, make_collinear_points(z=1, **tied, a=3)), 1)
    pages = reader.search("style", [VectorQuery(ZERO, limit) for limit in range(1, 75)])
    for limit, page in enumerate(pages, 1):
        assert [hit.id for hit in page] == ["z", *tied, "a"][:limit]


def test_reader_is_thread_safe(reader):
    def find_nearest_id(row):
        return reader.search("style", [VectorQuery(POINTS.vectors["style"][row], 1)])[0][0].id

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(find_nearest_id, range(40))) == POINTS.ids[:40]


def test_reader_is_isolated_from_later_editions(store):
    first = store.write("lenses", 1, make_collinear_points(kept=1, moved=2, old=3))
    early_reader = store.open(first, 1)
    second = store.write(
        "lenses", 2, make_collinear_points(moved=5, new=4), removed_ids=["old"], base_name=first
    )
    third = store.write(
        "lenses", 3, make_collinear_points(old=6), removed_ids=["new", "absent"], base_name=second
    )

    assert (
        get_distances_by_id(early_reader)
        == get_distances_by_id(store.open(first, 1))
        == {"kept": 1, "moved": 2, "old": 3}
    )
    assert get_distances_by_id(store.open(second, 2)) == {"kept": 1, "new": 4, "moved": 5}
    assert get_distances_by_id(store.open(third, 3)) == {"kept": 1, "moved": 5, "old": 6}
    assert store.open(third, 3).count() == 3


def test_previous_edition_stays_readable_after_new_projection(store):
    first = store.write("lenses", 1, make_collinear_points(a=1))
    second = store.write("lenses", 2, make_random_points(5))
    assert get_distances_by_id(store.open(first, 1)) == {"a": 1}
    assert store.open(second, 2).count() == 5


@pytest.mark.parametrize("change", [{}, {"c": 3}])
def test_rewriting_edition_discards_previous_attempt(store, change):
    first = store.write("lenses", 1, make_collinear_points(a=1, b=2))
    store.write(
        "lenses", 2, make_collinear_points(a=7, leftover=9), removed_ids=["b"], base_name=first
    )
    second = store.write("lenses", 2, make_collinear_points(**change), base_name=first)
    assert get_distances_by_id(store.open(second, 2)) == {"a": 1, "b": 2, **change}


def test_rewriting_first_edition_replaces_all_points(store):
    store.write("lenses", 1, make_random_points(5))
    assert get_distances_by_id(
        store.open(store.write("lenses", 1, make_collinear_points(a=1)), 1)
    ) == {"a": 1}


def test_empty_edition_is_readable(store):
    reader = store.open(store.write("lenses", 1, make_collinear_points()), 1)
    assert (reader.count(), get_distances_by_id(reader)) == (0, {})


def test_delete_old_editions_preserves_points_of_kept_editions(store):
    old = store.write("lenses", 1, make_collinear_points(a=1))
    second = store.write("lenses", 2, make_collinear_points(a=2, b=3))
    third = store.write(
        "lenses", 3, make_collinear_points(a=4), removed_ids=["b"], base_name=second
    )
    store.delete_old_editions({second, third}, oldest_edition=2)

    assert get_distances_by_id(store.open(second, 2)) == {"a": 2, "b": 3}
    assert get_distances_by_id(store.open(third, 3)) == {"a": 4}
    with pytest.raises(UnavailableError, match="missing"):
        store.open(old, 1)


def test_vectors_are_isolated_between_homes(store_factory):
    first_store, second_store = store_factory(), store_factory()
    name = first_store.write("lenses", 1, make_collinear_points(a=1))
    second_store.write("lenses", 1, make_collinear_points(b=2))
    second_store.delete_old_editions((), oldest_edition=2)
    assert get_distances_by_id(first_store.open(name, 1)) == {"a": 1}


def test_store_is_healthy_before_first_write(store):
    assert store.is_healthy()


@pytest.mark.parametrize("non_finite", [np.nan, np.inf])
def test_non_finite_vectors_are_rejected(non_finite):
    with pytest.raises(InputError, match="style vector of b"):
        make_collinear_points(a=1, b=non_finite)
    with pytest.raises(InputError, match="NaN"):
        VectorQuery(np.array([non_finite], np.float32), 1)
