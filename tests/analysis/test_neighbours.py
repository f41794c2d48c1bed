from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist

from paragone.analysis import neighbours as neighbours_module
from paragone.analysis.array_types import MISSING_INDEX
from paragone.analysis.neighbours import find_nearest_neighbours


def assert_matches_brute_force(vectors, artists, candidate_mask, k):
    neighbours, distances = find_nearest_neighbours(
        vectors, k, artists=artists, candidate_mask=candidate_mask
    )
    all_distances = cdist(vectors, vectors)
    all_distances[(artists[:, None] == artists) & (artists != MISSING_INDEX)] = np.inf
    all_distances[:, ~candidate_mask] = np.inf
    np.fill_diagonal(all_distances, np.inf)
    # Pad with infinity so that MISSING_INDEX (-1) selects an infinite distance.
    all_distances = np.pad(all_distances, ((0, 0), (0, k)), constant_values=np.inf)
    np.testing.assert_allclose(distances, np.sort(all_distances)[:, :k], atol=1e-5)
    np.testing.assert_allclose(
        np.take_along_axis(all_distances, neighbours, 1), distances, atol=1e-5
    )
    assert all(
        len(set(row[row != MISSING_INDEX])) == (row != MISSING_INDEX).sum() for row in neighbours
    )


@given(st.integers(0, 80), st.integers(1, 6), st.integers(1, 5), st.integers(0, 999))
def test_neighbours_match_brute_force_with_ties_and_few_candidates(count, artists, k, seed):
    rng = np.random.default_rng(seed)
    vectors = rng.integers(3, size=(count, 3)).astype(np.float32)
    makers = rng.integers(MISSING_INDEX, artists, size=count)
    with patch.multiple(
        neighbours_module, _TILE_SIZE=[1024, 30, 7][seed % 3], _TILES_PER_PARTITION=2
    ):
        assert_matches_brute_force(vectors, makers, rng.random(count) < 0.8, k)


def test_neighbours_within_radii_are_exact_for_vectors_far_from_the_origin():
    rng = np.random.default_rng(0)
    vectors = (30 + rng.normal(size=(500, 16))).astype(np.float32)
    expected, distances = find_nearest_neighbours(vectors, 3)
    actual, _ = find_nearest_neighbours(vectors, 3, radii=distances[:, 1])
    np.testing.assert_array_equal(actual[:, :2], expected[:, :2])
    assert (actual[:, 2] == MISSING_INDEX).any()


@pytest.mark.parametrize("width", [4, 128])
def test_neighbours_match_brute_force_across_tiles_with_dominant_artist(width):
    rng = np.random.default_rng(0)
    vectors = rng.normal(size=(2500, width)).astype(np.float32)
    makers = np.where(rng.random(2500) < 0.5, 7, rng.integers(MISSING_INDEX, 40, size=2500))
    assert_matches_brute_force(vectors, makers, rng.random(2500) < 0.95, 3)


def test_rows_outside_query_mask_are_candidates_but_have_no_neighbours():
    rng = np.random.default_rng(0)
    vectors = rng.normal(size=(6000, 8)).astype(np.float32)
    candidate_mask, query_mask = rng.random((2, 6000)) < 0.6
    neighbours, _ = find_nearest_neighbours(
        vectors, 3, candidate_mask=candidate_mask, query_mask=query_mask
    )
    all_distances = np.where(candidate_mask, cdist(vectors, vectors), np.inf)
    np.fill_diagonal(all_distances, np.inf)
    np.testing.assert_array_equal(
        neighbours[query_mask], all_distances[query_mask].argsort()[:, :3]
    )
    assert (neighbours[~query_mask] == MISSING_INDEX).all()
