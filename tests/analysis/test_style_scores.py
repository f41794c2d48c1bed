import numpy as np
import pytest

from paragone.analysis.array_types import MISSING_INDEX
from paragone.analysis.style_scores import StyleCrossValidation
from paragone.errors import InputError

ARTISTS = np.arange(40).repeat(6)
STYLES = ARTISTS % 2


def make_noise(row_count, column_count, seed=0):
    return np.random.default_rng(seed).normal(size=(row_count, column_count)).astype(np.float32)


def test_separable_styles_score_1():
    scores = StyleCrossValidation(STYLES, ARTISTS, 3).score_vectors(
        make_noise(240, 4) + 20 * STYLES[:, None].astype("f")
    )
    assert (scores.random_split.value, scores.by_artist.value, scores.links.value) == (1, 1, 1)


def test_artist_only_features_pass_random_split_and_fail_grouped_split():
    artist_vectors = make_noise(40, 60)[ARTISTS] + make_noise(240, 60, seed=1) / 10
    scores = StyleCrossValidation(STYLES, ARTISTS, 3).score_vectors(artist_vectors)
    assert scores.random_split.value > 0.95
    assert scores.by_artist.value < 0.7
    assert scores.links.value < 0.7


def test_metric_is_not_fitted_on_test_labels():
    # With 120 columns, a metric fitted on all rows would separate the styles perfectly.
    scores = StyleCrossValidation(STYLES[:120], ARTISTS[:120], 3).score_vectors(
        make_noise(120, 120), "lmnn"
    )
    assert max(scores.random_split.value, scores.by_artist.value, scores.links.value) < 0.7


def test_links_are_computed_with_learned_metric():
    noisy_vectors = np.c_[
        STYLES + make_noise(240, 1)[:, 0] / 10, 5 * make_noise(240, 6, seed=1)
    ].astype("f")
    cross_validation = StyleCrossValidation(STYLES, ARTISTS, 3)
    assert cross_validation.score_vectors(noisy_vectors).links.value < 0.65
    assert cross_validation.score_vectors(noisy_vectors, "lmnn").links.value > 0.95


def test_chance_baseline_uses_majority_style_and_random_links():
    chance = StyleCrossValidation((ARTISTS < 10).astype(int), ARTISTS, 3).score_chance_baseline()
    assert chance.by_artist.value == 0.75
    assert chance.links.value == pytest.approx(0.75 * 29 / 39 + 0.25 * 9 / 39)


def test_single_artist_styles_are_counted():
    assert (
        StyleCrossValidation(
            np.where(ARTISTS < 3, ARTISTS + 2, STYLES), ARTISTS, 3
        ).count_single_artist_styles()
        == 3
    )


def test_unattributed_paintings_form_singleton_groups():
    cross_validation = StyleCrossValidation(STYLES, np.full(240, MISSING_INDEX), 3)
    assert (
        cross_validation.score_vectors(
            make_noise(240, 2) + 20 * STYLES[:, None].astype("f")
        ).by_artist.value
        == 1
    )


@pytest.mark.parametrize(
    ("styles", "artists"), [(STYLES, ARTISTS % 4), ((ARTISTS == 0).astype(int), ARTISTS)]
)
def test_too_few_artists_error_states_requirement(styles, artists):
    with pytest.raises(InputError, match="Style evaluation requires"):
        StyleCrossValidation(styles, artists, 3)
