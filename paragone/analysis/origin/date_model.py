"""Dates from the nearest dated works, with a range that is calibrated by conformal prediction."""

import math
from dataclasses import dataclass

import numpy as np

from paragone.analysis.array_types import FloatArray, IndexArray
from paragone.analysis.origin.candidates import select_top_columns

COVERAGE = 0.8
DATING_WORKS = 50
RANK_OFFSET = 5
"""The work of 0-based rank r has weight 1 / (r + RANK_OFFSET)."""
AGREEMENT_YEARS = 30
"""For the median, a work also counts by the weight of the works within about this many years."""
MIN_SPREAD_YEARS = 2

_POINTS_PER_RANGE = 5


@dataclass(frozen=True)
class DateQuantiles:
    """One row per query."""

    years: FloatArray
    """Columns (low, median, high). COVERAGE of the neighbours' weight is from low to high."""
    neighbours: IndexArray
    """Columns of the similarities, nearest first."""

    def scale_range(self, factor: float) -> FloatArray:
        """Return (earliest, latest) years, at `factor` times each quantile's distance."""
        median = self.years[:, 1:2]
        spreads = np.abs(self.years[:, ::2] - median) + MIN_SPREAD_YEARS
        ranges: FloatArray = median + factor * spreads * [-1, 1]
        return ranges


def compute_date_quantiles(
    similarities: FloatArray, years: FloatArray, artist_shares: FloatArray
) -> DateQuantiles:
    """`years` has (earliest, latest) for each column of `similarities`, or NaN.

    `artist_shares` has the shape of `similarities`. In the columns of one artist it holds the share
    of the row's weight that is reserved for that artist, and elsewhere 0. A row with no dated
    neighbour gets NaN.
    """
    similarities = np.where(np.isnan(years).any(axis=1), -np.inf, similarities)
    neighbours = select_top_columns(similarities, DATING_WORKS)
    is_neighbour = np.isfinite(np.take_along_axis(similarities, neighbours, 1))
    weights: FloatArray = is_neighbour / (np.arange(neighbours.shape[1]) + RANK_OFFSET)
    shares = np.take_along_axis(artist_shares, neighbours, 1) * is_neighbour
    reserved_share = shares.max(axis=1, keepdims=True)
    weights = (1 - reserved_share) * _normalize_weights(
        weights
    ) + reserved_share * _normalize_weights(weights * shares)
    neighbour_years = np.nan_to_num(years[neighbours])
    midpoints = neighbour_years.mean(axis=-1)
    gaps = np.abs(midpoints[:, :, None] - midpoints[:, None])
    agreement = np.matvec(np.exp(-gaps / AGREEMENT_YEARS), weights)
    columns = [
        _compute_quantile(neighbour_years, weights, (1 - COVERAGE) / 2),
        _compute_quantile(neighbour_years, weights * agreement, 0.5),
        _compute_quantile(neighbour_years, weights, (1 + COVERAGE) / 2),
    ]
    return DateQuantiles(np.column_stack(columns), neighbours)


def compute_required_factors(quantiles: DateQuantiles, true_years: FloatArray) -> FloatArray:
    """Return the `scale_range` factor that covers each of several years within `true_years`."""
    median = quantiles.years[:, 1:2]
    errors = _sample_ranges(true_years) - median
    earlier, later = np.hsplit(quantiles.scale_range(1) - median, 2)
    factors: FloatArray = np.maximum(errors / earlier, errors / later)
    return factors


def select_conformal_factor(required_factors: FloatArray) -> float | None:
    """Return the factor that covers COVERAGE of new works; None if there are too few rows."""
    required_factors = required_factors[~np.isnan(required_factors).any(axis=1)]
    row_count = len(required_factors)
    covered_count = math.ceil(COVERAGE * (row_count + 1))
    if covered_count >= row_count:
        return None
    return float(np.quantile(required_factors, covered_count / row_count))


def _normalize_weights(weights: FloatArray) -> FloatArray:
    normalized: FloatArray = weights / weights.sum(axis=1, keepdims=True).clip(min=1e-30)
    return normalized


def _compute_quantile(years: FloatArray, weights: FloatArray, level: float) -> FloatArray:
    """Return each row's weighted quantile of the ranges in `years`; NaN if it has no weight."""
    points = _sample_ranges(years).reshape(len(years), -1)
    point_weights = weights.repeat(_POINTS_PER_RANGE, axis=1)
    quantiles, rows = np.full(len(years), np.nan), weights.any(axis=1)
    if rows.any():
        quantiles[rows] = np.quantile(
            points[rows], level, axis=1, weights=point_weights[rows], method="inverted_cdf"
        )
    return quantiles


def _sample_ranges(years: FloatArray) -> FloatArray:
    """Replace each (earliest, latest) on the last axis with evenly spaced years between them."""
    fractions = (np.arange(_POINTS_PER_RANGE) + 0.5) / _POINTS_PER_RANGE
    points: FloatArray = years[..., :1] + np.diff(years) * fractions
    return points
