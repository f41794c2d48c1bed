"""Chronological constraints on influence between artists. Unknown years are NaN."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, overload

import numpy as np

from paragone.analysis.array_types import MISSING_INDEX, FloatArray, IndexArray, Mask
from paragone.model.records import Biography

FIRST_WORK_AGE = 30
"""Assumed age at the first active year of an artist with no birth year, usually a dated work."""
ESTIMATED_YEARS_MARGIN = 50
"""How far an artist's career may extend beyond active years that no life date supports."""


@overload
def satisfies_time_rule(source_from: float | None, influenced_to: float | None) -> bool: ...
@overload
def satisfies_time_rule(source_from: FloatArray, influenced_to: FloatArray) -> Mask: ...
def satisfies_time_rule(source_from: Any, influenced_to: Any) -> Any:
    """The time rule: a source's first active year is at most the influenced artist's last.

    An unknown year (None or NaN) satisfies the rule.
    """
    if source_from is None or influenced_to is None:
        return True
    # `^ True` negates a bool and an array alike; `<=` would be False for NaN.
    return (source_from > influenced_to) ^ True


def find_date_conflict(influenced: Biography, influencer: Biography) -> str | None:
    """Return the reason why the artists' dates rule out an influence, or None if they do not.

    This overrules a historian, so it applies the time rule with a margin where the active years
    may be estimated from a few works.
    """
    start, end = influencer.active_from, influenced.active_to
    if start is None or end is None:
        return None
    margin = ESTIMATED_YEARS_MARGIN * [influencer.born, influenced.died].count(None)
    if satisfies_time_rule(start, end + margin):
        return None
    return f"{influencer.name} was active from {start}, and {influenced.name} until {end}"


@dataclass(frozen=True)
class ActivePeriods:
    """Years per artist. Methods return shape (len(artists), artist_count): influenced by source."""

    born: FloatArray
    active_from: FloatArray
    active_to: FloatArray
    earliest_work_year: FloatArray
    """Lower bound on the dates of the artist's works in the collection."""
    latest_work_year: FloatArray

    @classmethod
    def from_years(
        cls, artist_years: FloatArray, artists: IndexArray, painting_years: FloatArray
    ) -> ActivePeriods:
        """Build from per-artist years and per-painting artist indices and date ranges.

        `artist_years` has columns (born, active_from, active_to) and `painting_years` has columns
        (earliest, latest).
        """
        is_attributed = artists != MISSING_INDEX
        earliest, latest = np.full(len(artist_years), np.inf), np.full(len(artist_years), -np.inf)
        # NaN propagates: one undated work makes the artist's bound unknown.
        with np.errstate(invalid="ignore"):
            np.minimum.at(earliest, artists[is_attributed], painting_years[is_attributed, 0])
            np.maximum.at(latest, artists[is_attributed], painting_years[is_attributed, 1])
        born, active_from, active_to = artist_years.T
        return cls(born, active_from, active_to, earliest, latest)

    @cached_property
    def is_undated(self) -> Mask:
        is_undated: Mask = np.isnan(self.active_from) & np.isnan(self.active_to)
        return is_undated

    def end_career(self, artist: int, last_year: float) -> ActivePeriods:
        """Return a copy in which `artist` stops by `last_year`. NaN changes nothing."""
        active_to, latest_work_year = self.active_to.copy(), self.latest_work_year.copy()
        for years in (active_to, latest_work_year):
            years[artist] = np.fmin(years[artist], last_year)
        return replace(self, active_to=active_to, latest_work_year=latest_work_year)

    def build_time_rule_mask(self, artists: IndexArray) -> Mask:
        """Return True for each other artist who satisfies the time rule as a source."""
        allowed = satisfies_time_rule(self.active_from, self.active_to[artists, None])
        allowed[np.arange(len(artists)), artists] = False
        return allowed

    def build_evidence_mask(self, artists: IndexArray) -> Mask:
        """Return False where all of the source's works are dated after all of the artist's."""
        has_evidence: Mask = ~(self.earliest_work_year > self.latest_work_year[artists, None])
        return has_evidence

    def compute_birth_gaps(self, artists: IndexArray) -> FloatArray:
        """Return the artist's birth year minus the source's; positive if the source is older."""
        gaps: FloatArray = self._birth_years[artists, None] - self._birth_years
        return gaps

    def map_birth_gaps(
        self, function: Callable[[FloatArray], FloatArray], artists: IndexArray
    ) -> FloatArray:
        """Apply an elementwise `function` to `compute_birth_gaps`, once per distinct birth year."""
        years, columns = np.unique(self._birth_years, return_inverse=True)
        return function(self._birth_years[artists, None] - years).take(columns, axis=1)

    @cached_property
    def _birth_years(self) -> FloatArray:
        return np.where(np.isnan(self.born), self.active_from - FIRST_WORK_AGE, self.born)


def compute_birth_gap_cost(birth_gaps: FloatArray) -> FloatArray:
    """Return the cost of the dates-only baseline, which image-based rankings must outperform."""
    cost: FloatArray = np.log1p(birth_gaps.clip(min=0) / 40) - birth_gaps.clip(max=0) / 10
    return np.nan_to_num(cost, nan=1.0)
