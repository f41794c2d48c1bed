import copy
import random
from dataclasses import replace
from unittest.mock import patch

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.distance import cdist

from paragone.analysis import neighbours
from paragone.analysis.array_types import MISSING_INDEX
from paragone.analysis.influence_model import InfluenceModel
from paragone.lenses import PRESETS
from paragone.model.graph import Credit
from paragone.model.records import Attribution
from paragone.stores.array_names import serialize_analysis
from paragone.stores.edition_files import RecordTable, write_record_table
from paragone_ingest.publishing.change_set import ChangeSet
from tests.analysis.synthetic_data import SyntheticCollection

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


@pytest.fixture
def collection():
    collection = SyntheticCollection()
    for index in range(10):
        collection.add_artist(f"a{index}", 1500 + 10 * index, style=f"style {index % 2}")
    return collection


def get_uncounted_ids(analysis):
    return analysis.arrays.painting_ids[~analysis.arrays.is_counted].tolist()


@pytest.mark.parametrize("preset", PRESETS.values(), ids=PRESETS)
def test_links_are_three_nearest_works_by_other_artists(collection, preset):
    collection.add_painting()
    analysis = collection.run_analysis(preset)
    vectors = analysis.arrays.vectors[preset.links]
    artists = np.array([str(painting.artist_id) for painting in collection.paintings])
    distances = np.where(artists[:, None] == artists, np.inf, cdist(vectors, vectors))
    assert (analysis.arrays.links.rows == distances.argsort()[:, :3]).all()
    np.testing.assert_allclose(
        analysis.arrays.links.distances, np.sort(distances)[:, :3], rtol=1e-5
    )


def test_castellano_connects_artist_to_most_frequent_first_link(collection):
    analysis = collection.run_analysis(PRESETS["castellano"])
    first_link_artists = (analysis.arrays.links.rows[:, 0] // 8).reshape(10, 8)
    most_linked = [np.bincount(row).argmax() for row in first_link_artists]
    expected = {tuple(sorted((f"a{a}", f"a{b}"))) for a, b in enumerate(most_linked)}
    assert {(edge.one, edge.other) for edge in analysis.resemblances} == expected


def test_default_graph_is_connected_and_every_edge_has_links(collection):
    analysis = collection.run_analysis()
    graph = nx.Graph((edge.one, edge.other) for edge in analysis.resemblances)
    assert len(graph) == 10
    assert nx.is_connected(graph)
    ends = np.sort(
        [np.arange(80).repeat(3) // 8, analysis.arrays.links.rows.ravel() // 8], axis=0
    ).T
    names = [(f"a{first}", f"a{second}") for first, second in ends]
    assert all(0 < e.links == names.count((e.one, e.other)) for e in analysis.resemblances)


def test_painter_degree_does_not_grow_with_work_count():
    collection = SyntheticCollection()
    for index in range(30):
        collection.add_artist(f"a{index:02}", 1500)
    collection.add_artist("prolific", 1500, work_count=0)
    for _ in range(400):
        collection.add_painting(
            "prolific", 0.3 * collection.centroids["prolific"] + collection.draw_noise()
        )

    def compute_degree(preset):
        edges = collection.run_analysis(PRESETS[preset]).resemblances
        return sum("prolific" in (edge.one, edge.other) for edge in edges)

    assert compute_degree("default") < 7
    assert compute_degree("castellano") > 14


def test_duplicate_copy_workshop_and_hidden_works_are_excluded_from_evidence(collection):
    workshop = Credit(name="a1", attribution=Attribution.WORKSHOP, artist_id="a1")
    similar_vector = collection.centroids["a0"]
    excluded_ids = [
        collection.add_painting("a0", collection.rows[0]),
        collection.add_painting("a1", collection.rows[1] + 0.01, earliest=1570, latest=1570),
        collection.add_painting(None, similar_vector, makers=(workshop,)),
        collection.add_painting("a1", 1.5 * similar_vector, hidden=True),
    ]
    analysis = collection.run_analysis()
    evidence = InfluenceModel(PRESETS["default"], analysis.arrays).find_evidence(
        "a1", "a0", limit=99
    )
    assert get_uncounted_ids(analysis) == excluded_ids
    assert len(evidence) == 8
    assert {id for e in evidence for id in (e.painting, e.source)}.isdisjoint(excluded_ids)
    assert 83 not in analysis.arrays.links.rows


def test_duplicate_photographs_do_not_increase_scores_or_link_counts(collection):
    before = collection.run_analysis()
    for _ in range(12):
        collection.add_painting("a3", collection.rows[24], earliest=1550, latest=1590)
    after = collection.run_analysis()
    scores = [suggestion.score for suggestion in before.suggestions]
    assert [suggestion.score for suggestion in after.suggestions] == pytest.approx(scores, abs=1e-5)
    links = {(edge.one, edge.other): edge.links for edge in before.resemblances}
    assert all(e.links <= links.get((e.one, e.other), e.links) for e in after.resemblances)


def test_earlier_work_of_copy_pair_is_counted(collection):
    collection.add_painting("a0", collection.rows[79], earliest=1520, latest=1520)
    assert get_uncounted_ids(collection.run_analysis()) == ["p00079"]


def test_copy_of_hidden_painting_is_counted(collection):
    hidden = collection.add_painting("a0", hidden=True)
    collection.add_painting("a0", collection.rows[-1])
    assert get_uncounted_ids(collection.run_analysis()) == [hidden]


def test_reviews_override_copy_detection(collection):
    duplicate_id = collection.add_painting("a0", collection.rows[0])
    reviews = {
        "not_copies": [(duplicate_id, "p00000")],
        "copies": [("p00003", "p00002"), ("gone", duplicate_id)],
    }
    assert get_uncounted_ids(collection.run_analysis(**reviews)) == ["p00003"]


def test_given_projections_are_kept_and_missing_ones_fitted(collection):
    before = collection.run_analysis()
    collection.add_artist("newcomer", 1600)
    after = collection.run_analysis(projections={"style": before.arrays.projections["style"]})
    np.testing.assert_allclose(
        after.arrays.vectors["style"][:80], before.arrays.vectors["style"], atol=1e-6
    )
    assert not np.allclose(
        after.arrays.vectors["subject"][:80], before.arrays.vectors["subject"], atol=1e-3
    )


@settings(max_examples=15)
@given(st.integers(0, 999), st.integers(0, 30))
def test_incremental_update_equals_rebuild_with_same_projections(
    tmp_path_factory, seed, change_count
):
    rng, full_collection = random.Random(seed), SyntheticCollection()
    for index in range(10):
        full_collection.add_artist(f"a{index}", 1500 + 10 * index)
    full_collection.rows[7] = full_collection.rows[50] + 1e-3

    def sample_edition():
        subset, kept = copy.copy(full_collection), sorted(rng.sample(range(80), 80 - change_count))
        subset.rows = [full_collection.rows[row] for row in kept]
        subset.paintings = [full_collection.paintings[row] for row in kept]
        for row in rng.sample(range(len(kept)), change_count // 3):
            edit = rng.choice([{"hidden": True}, {"makers": full_collection.paintings[0].makers}])
            subset.paintings[row] = replace(subset.paintings[row], **edit)
        return subset

    earlier, later = sample_edition(), sample_edition()
    directory = tmp_path_factory.mktemp("edition")
    write_record_table(directory, ChangeSet(earlier.paintings).iter_records())
    records = RecordTable.from_directory(directory)
    with patch.object(neighbours, "MAX_LANDMARKS", 30):
        before = earlier.run_analysis()
        previous_analysis = ChangeSet(later.paintings, before.arrays, records).previous_analysis
        updated = later.run_analysis(
            projections=before.arrays.projections, previous_analysis=previous_analysis
        )
        rebuilt = later.run_analysis(projections=before.arrays.projections)
    assert (~previous_analysis.is_changed).any()
    np.testing.assert_equal(serialize_analysis(updated.arrays), serialize_analysis(rebuilt.arrays))
    assert updated.suggestions == rebuilt.suggestions


def test_analysis_is_deterministic(collection):
    first, second = collection.run_analysis(), collection.run_analysis()
    assert (first.suggestions, first.resemblances) == (second.suggestions, second.resemblances)
    np.testing.assert_equal(serialize_analysis(first.arrays), serialize_analysis(second.arrays))


def test_map_positions_paintings_nearest_to_their_artist():
    collection = SyntheticCollection()
    for index in range(6):
        collection.add_artist(f"a{index}", work_count=30)
    arrays = collection.run_analysis().arrays
    closest = cdist(arrays.map.painting_points, arrays.map.artist_points).argmin(axis=1)
    assert (closest == arrays.artists).all()


@settings(max_examples=30)
@given(
    st.lists(
        st.tuples(st.sampled_from([None, "a", "b"]), st.integers(0, 2), st.booleans()), max_size=5
    ),
    st.sampled_from(["default", "castellano"]),
)
def test_tiny_collection_produces_valid_analysis(paintings, preset):
    collection = SyntheticCollection()
    images = [collection.draw_noise() for _ in range(3)]
    for artist in sorted({artist for artist, *_ in paintings if artist}):
        collection.add_artist(artist, work_count=0)
    for artist, image_index, hidden in paintings:
        collection.add_painting(artist, images[image_index], hidden=hidden)
    analysis = collection.run_analysis(PRESETS[preset])
    assert all(np.isfinite(vectors).all() for vectors in analysis.arrays.vectors.values())
    assert (
        (analysis.arrays.links.rows == MISSING_INDEX) == np.isinf(analysis.arrays.links.distances)
    ).all()
    assert all(0 < suggestion.score < 1 for suggestion in analysis.suggestions)
    points = analysis.arrays.map.painting_points
    assert ((points >= 0) & (points <= 1)).all()
