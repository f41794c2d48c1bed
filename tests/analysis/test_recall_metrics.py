import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from paragone.analysis.recall_metrics import bootstrap_mean_by_artist, compute_hits, estimate_recall

EXCLUDED = -np.inf


def test_pair_is_hit_when_rank_is_at_most_k():
    scores = np.array([[EXCLUDED, 0.2, 0.9, 0.5]] * 4)
    pairs = np.array([[0, 2], [0, 3], [0, 1]])
    assert [compute_hits(scores, pairs, k).tolist() for k in (1, 2, 3)] == [
        [1, 0, 0],
        [1, 1, 0],
        [1, 1, 1],
    ]


@pytest.mark.parametrize("excluded_score", [EXCLUDED, np.nan])
def test_non_candidate_pair_is_never_hit(excluded_score):
    scores = np.array([[EXCLUDED, excluded_score, 1.0]] * 3)
    assert compute_hits(scores, np.array([[0, 1], [0, 2]]), 25).tolist() == [0, 1]


def test_constant_ranking_scores_at_chance_level():
    scores = np.array([[EXCLUDED, EXCLUDED, 0, 0, 0, 0, 0, 0, 0, 0]] * 10)
    assert compute_hits(scores, np.array([[0, 2], [0, 9]]), 2).tolist() == [0.25, 0.25]


@given(st.lists(st.integers(0, 3), min_size=2, max_size=12), st.integers(1, 12))
def test_hits_sum_to_k_regardless_of_ties(row, k):
    scores = np.array([row], dtype=float)
    all_pairs = np.array([[0, b] for b in range(len(row))])
    assert compute_hits(scores, all_pairs, k).sum() == pytest.approx(min(k, len(row)))


def test_interval_of_independent_hits_matches_binomial():
    hits = np.tile([1.0, 0.0], 200)
    estimate = bootstrap_mean_by_artist(hits, np.arange(400))
    assert (estimate.low, estimate.value, estimate.high) == pytest.approx(
        (0.451, 0.5, 0.549), abs=0.006
    )


def test_repeated_hits_of_one_artist_do_not_narrow_interval():
    hits, artists = np.tile([1.0, 0.0], 10), np.arange(20)
    assert bootstrap_mean_by_artist(hits.repeat(9), artists.repeat(9)) == bootstrap_mean_by_artist(
        hits, artists
    )


def test_paired_interval_detects_gain_when_separate_intervals_overlap():
    pairs = np.c_[np.arange(100), np.arange(100) + 1]
    worse, better = (np.arange(100) < 45).astype(float), (np.arange(100) < 55).astype(float)
    assert estimate_recall(better, pairs).low < estimate_recall(worse, pairs).high
    assert estimate_recall(better - worse, pairs).low > 0
