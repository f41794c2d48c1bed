from dataclasses import replace

import numpy as np
import pytest

from paragone.analysis.ranking_baselines import Rankings
from paragone.analysis.recall_metrics import compute_hits
from paragone.model.graph import DocumentedInfluence
from tests.analysis.synthetic_data import SyntheticCollection

PUPIL_COUNT = 24


@pytest.fixture(scope="module")
def collection():
    """Masters, their pupils, and one early artist who is visually unrelated to all others."""
    collection = SyntheticCollection()
    for index in range(PUPIL_COUNT):
        collection.add_artist(f"master{index}", 1500 + index, work_count=5)
    for index in range(PUPIL_COUNT):
        collection.add_artist(
            f"pupil{index}", 1560 - index, work_count=5, influenced_by=f"master{index}"
        )
    collection.add_artist("famous", 1300, work_count=5)
    return collection


@pytest.fixture(scope="module")
def rankings(collection):
    return Rankings(collection.build_model())


MASTER_PAIRS = np.array([(PUPIL_COUNT + index, index) for index in range(PUPIL_COUNT)])
FAMOUS_PAIRS = np.array([(PUPIL_COUNT + index, 2 * PUPIL_COUNT) for index in range(PUPIL_COUNT)])


def compute_recall(scores, pairs, k=2):
    return compute_hits(scores, pairs, k).mean()


def test_image_rankings_outperform_date_and_shuffled_baselines(rankings):
    image_rankings = (
        rankings.rank_with_preset(),
        rankings.rank_by_distance("style", 50),
        rankings.rank_by_distance_and_dates("style", 50),
    )
    assert all(compute_recall(scores, MASTER_PAIRS) > 0.9 for scores in image_rankings)
    assert all(
        compute_recall(baseline_scores, MASTER_PAIRS) < 0.3
        for baseline_scores in (
            rankings.rank_by_dates(),
            rankings.rank_by_date_terms(),
            rankings.rank_shuffled(0),
        )
    )


def test_rankings_satisfy_time_rule(rankings):
    assert not rankings.allowed[-1].any()
    for scores in (
        rankings.rank_with_preset(),
        rankings.rank_shuffled(1),
        rankings.rank_held_out(MASTER_PAIRS),
    ):
        assert (np.isfinite(scores) == rankings.allowed).all()


def test_training_finds_source_from_citation_features_alone(rankings):
    pairs = np.concatenate([MASTER_PAIRS, FAMOUS_PAIRS])
    assert compute_recall(rankings.rank_with_preset(), FAMOUS_PAIRS) == 0
    assert compute_recall(rankings.rank_held_out(pairs), pairs) > 0.9
    baseline_scores = rankings.rank_held_out(pairs, use_images=False)
    assert compute_recall(baseline_scores, FAMOUS_PAIRS) == 1
    assert compute_recall(baseline_scores, MASTER_PAIRS) < 0.3


def test_held_out_ranking_is_independent_of_artists_own_pairs(rankings):
    modified_pairs = MASTER_PAIRS.copy()
    modified_pairs[0, 1] = 2 * PUPIL_COUNT
    before, after = rankings.rank_held_out(MASTER_PAIRS), rankings.rank_held_out(modified_pairs)
    assert (before[PUPIL_COUNT] == after[PUPIL_COUNT]).all()
    assert (before != after).any()


def make_influences(count, origin="documented"):
    return [
        DocumentedInfluence(influenced=f"pupil{n}", influencer="famous", origin=origin)
        for n in range(count)
    ]


def test_min_training_pairs_enable_suggesting_undocumented_influences(collection):
    dangling_influence = DocumentedInfluence(influenced="pupil23", influencer="no longer here")
    analysis = collection.run_analysis(documented=[*make_influences(20), dangling_influence])
    ranks = {s.influenced: s.rank for s in analysis.suggestions if s.influencer == "famous"}
    assert ranks["pupil23"] <= 2
    assert "pupil0" not in ranks


@pytest.mark.parametrize("documented", [make_influences(19), make_influences(24, "confirmed")])
def test_too_few_pairs_or_confirmed_suggestions_do_not_train_ranker(collection, documented):
    assert (
        collection.run_analysis(documented=documented).suggestions
        == collection.run_analysis().suggestions
    )


def test_learned_term_counts_only_with_a_stored_weight(collection):
    ranker = collection.build_model(documented=make_influences(20)).ranker
    pupil = np.array([PUPIL_COUNT + 23])
    assert {"documented", "recency"} <= ranker.compute_score_parts(pupil).keys()
    weights = {name: weight for name, weight in ranker.weights.items() if name != "documented"}
    assert replace(ranker, weights=weights).compute_score_parts(pupil).keys() == weights.keys()


def test_preset_ranking_ignores_learned_weights(collection, rankings):
    learned = Rankings(collection.build_model(documented=make_influences(24)))
    assert (learned.rank_with_preset() == rankings.rank_with_preset()).all()


def test_pairs_violating_time_rule_are_ignored_in_training(rankings):
    assert compute_recall(rankings.rank_held_out(FAMOUS_PAIRS[:, ::-1]), MASTER_PAIRS) > 0.9
