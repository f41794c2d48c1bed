from itertools import pairwise

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from paragone.analysis.career import (
    MAX_PERIODS,
    MIN_PERIOD_WORKS,
    estimate_period_means,
    split_into_periods,
)


@given(st.lists(st.integers(1850, 1890), min_size=1, max_size=120))
def test_periods_partition_the_works_chronologically(year_list):
    years = np.array(year_list, float)
    periods = split_into_periods(years)
    assert sorted(np.concatenate(periods)) == list(range(len(years)))
    assert len(periods) <= MAX_PERIODS
    assert min(map(len, periods)) >= min(MIN_PERIOD_WORKS, len(years))
    assert all(years[one].max() < years[other].min() for one, other in pairwise(periods))


def test_periods_do_not_span_a_gap_in_the_career():
    years = np.array([1861, 1864, 1865, 1866, 1866, 1866, 1878, 1880, 1881, 1882], float)
    bounds = [(years[period[0]], years[period[-1]]) for period in split_into_periods(years)]
    assert bounds == [(1861, 1865), (1866, 1866), (1878, 1882)]


def test_intervals_of_small_periods_cover_the_true_mean_95_times_in_100():
    periods, true_means = np.split(np.arange(10), [3, 7]), np.array([[0.3], [0.0], [0.1]])
    noise = np.random.default_rng(0).normal(0, 0.1, (10, 4000))
    means, margins = estimate_period_means(true_means.repeat([3, 4, 3], axis=0) + noise, periods)
    coverage = (np.abs(means - true_means) <= margins).mean(axis=1)
    assert np.abs(coverage - 0.95).max() < 0.015


def test_single_work_has_no_interval():
    means, margins = estimate_period_means(np.array([[0.4]]), [np.array([0])])
    assert means.item() == 0.4 and np.isnan(margins.item())
