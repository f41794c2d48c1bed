from dataclasses import replace

import numpy as np
import pytest

from paragone.analysis.array_types import MISSING_INDEX
from paragone.analysis.origin import reference_space
from paragone.analysis.origin.estimator import OriginEstimator
from paragone.analysis.origin.scores import score_origins
from tests.analysis.origin.synthetic_works import Population, build_works, estimate_uploads


def get_first_artists(origins):
    artists, probabilities = zip(
        *((origin.artists[0].artist, origin.artists[0].probability) for origin in origins),
        strict=True,
    )
    return np.array(artists), np.array(probabilities)


@pytest.mark.parametrize(
    ("artist_count", "work_count", "separation", "max_sampled_works"),
    [(5, 40, 0.25, 1000), (60, 5, 0.5, 1000), (60, 5, 0.5, 100)],
    ids=["few artists", "few works", "sampled"],
)
def test_probabilities_of_uploads_match_their_accuracy(
    artist_count, work_count, separation, max_sampled_works, monkeypatch
):
    monkeypatch.setattr(reference_space, "MAX_SAMPLED_WORKS", max_sampled_works)
    population = Population(artist_count + 30, separation=separation)
    estimator = OriginEstimator(build_works(population, np.arange(artist_count).repeat(work_count)))
    # One upload in ten is by an absent artist, about as the calibration assumes.
    true_artists = np.concatenate([np.arange(270) % artist_count, artist_count + np.arange(30)])
    origins = estimate_uploads(estimator, population.draw_works(true_artists)[0])
    artists, probabilities = get_first_artists(origins)
    accuracy = (artists == true_artists).mean()
    assert 0.45 < accuracy < 0.9
    assert probabilities.mean() == pytest.approx(accuracy, abs=0.08)
    other_probabilities = np.array([origin.other_artist_probability for origin in origins])
    assert other_probabilities[270:].mean() > 1.3 * other_probabilities[:270].mean()


def test_shuffled_artists_get_no_confident_estimate():
    population, artists = Population(10), np.arange(100) % 10
    works = build_works(population, artists)
    estimator = OriginEstimator(replace(works, artists=population.rng.permutation(artists)))
    rows = np.arange(100)
    origins = estimator.estimate(works.descriptors.describe_rows(rows), rows)
    assert get_first_artists(origins)[1].mean() < 0.3


def test_range_covers_four_in_five_works_by_absent_artists():
    population = Population(400, separation=0.3)
    estimator = OriginEstimator(build_works(population, np.arange(300) % 100))
    features, years = population.draw_works(np.arange(100, 400))
    ranges = [(o.years.earliest, o.years.latest) for o in estimate_uploads(estimator, features)]
    earliest, latest = np.transpose(ranges)
    assert ((earliest <= years[:, 0]) & (years[:, 0] <= latest)).mean() == pytest.approx(
        0.8, abs=0.07
    )
    assert np.median(latest - earliest) < 150


def test_confident_artist_narrows_the_range_to_their_career():
    population = Population(20, separation=2)
    estimator = OriginEstimator(build_works(population, np.arange(160) % 20))
    origins = estimate_uploads(estimator, population.draw_works(np.arange(20))[0])
    assert np.median([origin.years.latest - origin.years.earliest for origin in origins]) < 60


@pytest.mark.parametrize("seed", range(24))
def test_any_small_collection_gives_consistent_estimates(seed):
    population = Population(7, seed=seed)
    rng, count = population.rng, [1, 2, 3, 6, 12, 30][seed % 6]
    works = build_works(population, rng.integers(MISSING_INDEX, rng.integers(7), count))
    works.years[rng.random((count, 2)) < rng.choice([0, 0.3, 1])] = np.nan
    works.is_reference[1:] = rng.random(count - 1) < 0.9
    rows = np.flatnonzero(works.is_reference)
    origins = OriginEstimator(works).estimate(works.descriptors.describe_rows(rows), rows)
    artist_count = len({*works.artists[rows]} - {MISSING_INDEX})
    for row, origin in zip(rows, origins, strict=True):
        probabilities = [likely.probability for likely in origin.artists]
        assert bool(probabilities) == (artist_count >= 3)
        assert probabilities == sorted(probabilities, reverse=True)
        assert sum(probabilities) + origin.other_artist_probability == pytest.approx(1)
        for likely in origin.artists:
            assert {*works.artists[likely.nearest_rows]} == {likely.artist}
            assert {*likely.nearest_rows} <= {*rows} - {row}
        if years := origin.years:
            assert years.earliest <= years.median <= years.latest <= np.nanmax(works.years)
            assert {*years.nearest_rows} <= {*rows} - {row}
            assert not np.isnan(works.years[years.nearest_rows]).any()


def test_catalog_of_one_painter_gets_dates_and_no_artist():
    population = Population(1)
    estimator = OriginEstimator(build_works(population, np.zeros(30, int)))
    [origin] = estimate_uploads(estimator, population.draw_works([0])[0])
    assert (origin.artists, origin.other_artist_probability) == ([], 1)
    assert 0 <= origin.years.median - population.career_starts[0] <= 40


def test_scores_distinguish_true_from_shuffled_labels():
    population = Population(20, separation=1)
    works = build_works(population, np.arange(160) % 20)
    vectors = works.descriptors.describe_rows(np.arange(160))
    scores = score_origins(works, vectors)
    assert min(scores.artists.accuracy.value, scores.artists.absent_auroc) > 0.9
    assert scores.dates.works == 160
    shuffled_works = replace(
        works, artists=population.rng.permutation(works.artists), years=works.years * np.nan
    )
    scores = score_origins(shuffled_works, vectors)
    assert scores.artists.accuracy.value < 0.2
    assert scores.artists.absent_auroc == pytest.approx(0.5, abs=0.15)
    assert scores.dates is None
    assert score_origins(replace(shuffled_works, artists=np.arange(160)), vectors) is None
