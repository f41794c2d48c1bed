"""Decide whether the dates of two artists are those of one person."""

from dataclasses import dataclass
from enum import Enum, auto
from math import inf
from statistics import median

from paragone.artists.clustering import has_date_conflict
from paragone.model.records import Biography
from paragone_ingest.artists.name_matching import NameMatch

MAX_WORK_DATE_RANGE = 30
"""A work whose date is less precise than this number of years is not evidence."""
_MIN_WORKING_AGE = 12
_MAX_WORKING_AGE = 100
_MAX_CAREER_YEARS = 70
_MAX_MEDIAN_GAP = 25
"""Less than the usual gap between a parent's works and a child's."""
_MAX_FIRST_WORK_GAP = 10
"""Half of the least usual gap between the start of a parent's career and a child's."""
_TOLERANCE_YEARS = 3
_MIN_DATED_WORKS = 5


class DateMatch(Enum):
    CONFLICT = auto()
    UNCERTAIN = auto()
    AGREE = auto()


@dataclass(frozen=True)
class ArtistEvidence:
    biography: Biography
    painting_ids: list[str]
    """The artist's own works."""
    work_years: list[float]
    """The midpoint of each precisely dated own work."""


def compare_dates(first: ArtistEvidence, second: ArtistEvidence, names: NameMatch) -> DateMatch:
    """Compare life dates or, if either artist lacks them, the dates of their works."""
    one, other = first.biography, second.biography
    if has_date_conflict(one, other):
        return DateMatch.CONFLICT
    if one.born is not None and other.born is not None:
        # Siblings can be born a year apart.
        tolerance = 1 if names is NameMatch.WEAK else _TOLERANCE_YEARS
        is_same_life = abs(one.born - other.born) < tolerance or (
            one.died is not None and one.died == other.died
        )
        return DateMatch.AGREE if is_same_life else DateMatch.UNCERTAIN
    cross_checks = [(one, second.work_years), (other, first.work_years)]
    if any(years and not _is_work_year(life, median(years)) for life, years in cross_checks):
        return DateMatch.CONFLICT
    has_years = bool(first.work_years and second.work_years)
    median_gap = abs(median(first.work_years) - median(second.work_years)) if has_years else 0
    if median_gap > _MAX_CAREER_YEARS:
        return DateMatch.CONFLICT
    if (
        names is NameMatch.WEAK
        or median_gap > _MAX_MEDIAN_GAP
        or not all(_is_work_year(life, year) for life, years in cross_checks for year in years)
    ):
        return DateMatch.UNCERTAIN
    overlaps = (
        _spans_median(first.work_years, second.work_years),
        _spans_median(second.work_years, first.work_years),
    )
    if names is NameMatch.FAMILY:
        # The works of a parent and a child can interleave, but the parent's begin earlier.
        is_agreed = (
            all(overlaps)
            and min(len(first.work_years), len(second.work_years)) >= _MIN_DATED_WORKS
            and abs(min(first.work_years) - min(second.work_years)) <= _MAX_FIRST_WORK_GAP
        )
    else:
        is_agreed = any(overlaps) or any(life.born and years for life, years in cross_checks)
    return DateMatch.AGREE if is_agreed else DateMatch.UNCERTAIN


def _is_work_year(biography: Biography, year: float) -> bool:
    born, died = biography.born, biography.died
    is_of_age = born is None or _MIN_WORKING_AGE <= year - born <= _MAX_WORKING_AGE
    return is_of_age and year <= (inf if died is None else died + _TOLERANCE_YEARS)


def _spans_median(years: list[float], other_years: list[float]) -> bool:
    """Return whether the median of `other_years` is within the range of `years`."""
    return bool(years and other_years) and (
        min(years) - _TOLERANCE_YEARS <= median(other_years) <= max(years) + _TOLERANCE_YEARS
    )
