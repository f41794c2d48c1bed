"""Divide a career into periods, and estimate the mean of a per-work value in each."""

from bisect import insort
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from paragone.analysis.array_types import FloatArray, IndexArray

MIN_PERIOD_WORKS = 3
MAX_PERIODS = 8
CONFIDENCE = 0.95


class PeriodMeans(NamedTuple):
    """Arrays of shape (period_count, series_count)."""

    means: FloatArray
    margins: FloatArray
    """Half the width of each confidence interval. NaN if there is only one work."""


def split_into_periods(years: FloatArray) -> list[IndexArray]:
    """Group the indices of `years`, which must not be empty, into about sqrt(n) periods.

    Each split is the one that most reduces the squared deviations of the years, so a period rarely
    spans a gap in the career. Works of one year stay together, and no split leaves fewer than
    MIN_PERIOD_WORKS works on either side.
    """
    order, bounds = np.argsort(years, kind="stable"), [0, len(years)]
    for _ in range(min(round(len(years) ** 0.5), MAX_PERIODS) - 1):
        gains = np.concatenate(
            [_compute_split_gains(years[order[start:end]]) for start, end in pairwise(bounds)]
        )
        if gains.any():
            insort(bounds, int(gains.argmax()) + 1)
    return [order[start:end] for start, end in pairwise(bounds)]


def _compute_split_gains(years: FloatArray) -> FloatArray:
    """Return the gain of a split after each of the sorted `years`; 0 where none is allowed."""
    left_counts = np.arange(1, len(years) + 1)
    right_counts = len(years) - left_counts
    is_allowed = np.minimum(left_counts, right_counts) >= MIN_PERIOD_WORKS
    is_allowed &= np.diff(years, append=years[-1]) > 0
    gains = np.cumsum(years - years.mean()) ** 2 * len(years)
    return np.asarray(np.where(is_allowed, gains / (left_counts * right_counts).clip(min=1), 0))


def estimate_period_means(values: FloatArray, periods: list[IndexArray]) -> PeriodMeans:
    """Average `values`, of shape (work_count, series_count), over each of `periods`.

    The intervals are Student's, with the variance pooled over the periods. A bootstrap of the
    three or four works of one period would give intervals that are far too narrow.
    """
    from scipy.special import stdtrit  # Slow to import, and needed by no other query.

    means = np.array([values[period].mean(axis=0) for period in periods])
    degrees_of_freedom = len(values) - len(periods)
    if not degrees_of_freedom:
        return PeriodMeans(means, np.full_like(means, np.nan))
    residuals = np.concatenate(
        [values[period] - mean for period, mean in zip(periods, means, strict=True)]
    )
    variances = (residuals**2).sum(axis=0) / degrees_of_freedom
    work_counts = np.array([[len(period)] for period in periods])
    quantile = stdtrit(degrees_of_freedom, (1 + CONFIDENCE) / 2)
    return PeriodMeans(means, quantile * np.sqrt(variances / work_counts))
