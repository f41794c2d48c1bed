import networkx as nx
import numpy as np
import pytest

from paragone.analysis import neighbours
from paragone.analysis.copy_candidates import (
    MAX_COPY_NEIGHBOURS,
    MAX_RELATIVE_DISTANCE,
    NEIGHBOUR_COUNT,
    compute_relative_distances,
)
from paragone.analysis.copy_candidates import find_candidate_pairs as shortlist_given


def find_candidates(fingerprints):
    candidate_mask = neighbours.build_landmark_mask(len(fingerprints))
    return shortlist_given(
        fingerprints,
        neighbours.find_nearest_neighbours(
            fingerprints, NEIGHBOUR_COUNT, candidate_mask=candidate_mask
        ),
    )


def make_fingerprints(count, mean_distance=1.6, seed=0):
    """Make `count` fingerprints about `mean_distance` apart, as for real paintings."""
    points = np.random.default_rng(seed).normal(size=(count, 384))
    return (points * mean_distance / 768**0.5).astype(np.float32)


@pytest.mark.parametrize("max_landmarks", [8000, 60])
def test_copies_are_candidates_even_if_neither_is_landmark(monkeypatch, max_landmarks):
    monkeypatch.setattr(neighbours, "MAX_LANDMARKS", max_landmarks)
    fingerprints = make_fingerprints(600)
    fingerprints[500:510] = fingerprints[:10] + make_fingerprints(10, seed=1) / 2
    assert find_candidates(fingerprints)[0].tolist() == [
        [index, 500 + index] for index in range(10)
    ]


def test_candidate_threshold_scales_with_local_density():
    varied, series = make_fingerprints(50, 2.2), make_fingerprints(50, 1.1, seed=1) + 1
    varied[1] = varied[0] + series[1] - series[0]
    assert find_candidates(np.vstack([varied, series]))[0].tolist() == [[0, 1]]


def test_shared_placeholder_image_yields_linear_pair_count():
    pairs, *_ = find_candidates(
        np.vstack([np.ones((1100, 384), np.float32), make_fingerprints(20)])
    )
    assert list(nx.connected_components(nx.Graph(pairs.tolist()))) == [set(range(1100))]
    assert len(pairs) <= NEIGHBOUR_COUNT * MAX_COPY_NEIGHBOURS * 1100


@pytest.mark.parametrize("count", [1, 2, 100])
def test_upload_is_within_max_relative_distance_of_its_original_only(count):
    fingerprints, (unrelated,) = make_fingerprints(count, 2), make_fingerprints(1, 2, seed=1)
    *_, local_scales = find_candidates(fingerprints)
    copy_distances = compute_relative_distances(
        fingerprints[0] + unrelated / 2, fingerprints, local_scales
    )
    assert np.flatnonzero(copy_distances <= MAX_RELATIVE_DISTANCE).tolist() == [0]
    assert (
        compute_relative_distances(unrelated, fingerprints, local_scales).min()
        > MAX_RELATIVE_DISTANCE
    )
