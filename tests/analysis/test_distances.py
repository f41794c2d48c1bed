import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist

from paragone.analysis.array_types import MISSING_INDEX
from paragone.analysis.artist_embeddings import ArtistEmbeddings, compute_percentile
from paragone.analysis.distances import compute_percentile_distances


@given(st.lists(st.floats(-9, 9), min_size=1, max_size=9), st.floats(0, 100))
def test_percentile_matches_numpy(values, q):
    assert compute_percentile(np.array(values), q) == pytest.approx(
        np.percentile(values, q), abs=1e-9
    )


@pytest.mark.parametrize("q", [0, 10, 50, 100])
def test_artist_distances_match_paper_formula(q):
    rng = np.random.default_rng(0)
    sizes = {MISSING_INDEX: 20, 0: 1100, 1: 1, 3: 600, 4: 500, 5: 7}
    artists = rng.permutation(np.repeat(list(sizes), list(sizes.values())))
    vectors = rng.normal(size=(len(artists), 16)).astype(np.float32)
    expected = np.full((6, 6), np.nan)
    for a in sizes.keys() - {MISSING_INDEX}:
        for b in sizes.keys() - {MISSING_INDEX}:
            nearest = cdist(vectors[artists == a], vectors[artists == b]).min(axis=1)
            expected[a, b] = np.percentile(nearest, q)
    actual = compute_percentile_distances(ArtistEmbeddings(vectors, artists, 6), q)
    np.testing.assert_allclose(actual, expected, atol=0.01)


def test_work_count_biases_distance_but_not_cosine_similarity():
    rng = np.random.default_rng(0)
    artists = np.repeat([0, 1, 2], [50, 100, 3000])
    embeddings = ArtistEmbeddings(
        (1 + rng.normal(size=(len(artists), 8))).astype(np.float32), artists, 3
    )
    _, small_distance, large_distance = compute_percentile_distances(embeddings, 50)[0]
    _, small_similarity, large_similarity = embeddings.compute_cosine_similarity(50, np.array([0]))[
        0
    ]
    assert large_distance < 0.8 * small_distance
    assert large_similarity == pytest.approx(small_similarity, abs=0.03)


def test_q_0_uses_most_similar_work_and_q_100_uses_least_similar():
    vectors = np.array([[1, 0], [0, 1], [0, 1], [1, 0]], np.float32)
    embeddings = ArtistEmbeddings(vectors, np.array([0, 0, 0, 1]), 2)
    assert [embeddings.compute_cosine_similarity(q, np.array([0]))[0, 1] for q in (0, 100)] == [
        1,
        0,
    ]
