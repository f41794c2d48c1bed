"""Estimate an artist's active period, which constrains whom they can have influenced."""

from collections.abc import Sequence
from datetime import date

from paragone.model.records import Biography, Maker, Record

FIRST_ACTIVE_AGE = 20
MIN_ACTIVE_AGE = 8
MAX_AGE = 110
DEFAULT_CAREER_YEARS = 50
"""Career length assumed when no source gives its start or end."""


def estimate_active_years(
    biography: Biography, work_years: Sequence[tuple[int, int]]
) -> tuple[int | None, int | None]:
    """Return (start, end): as given, else from age 20 to death, else the range of `work_years`.

    `work_years` has (earliest, latest) for each own work. `end` is None if the artist may be alive.
    """
    born, died = biography.born, biography.died
    # Ignore works dated outside the lifetime: they are misdated or misattributed.
    work_years = [work for work in work_years if is_within_lifetime(biography, *work)]
    first_year = min((earliest for earliest, _ in work_years), default=None)
    last_year = max((latest for _, latest in work_years), default=None)

    start = biography.active_from
    if born is not None and (start is None or start < born + MIN_ACTIVE_AGE):
        # Use each work's latest year, so that a vague date ("17th century") cannot move the start.
        start = min([born + FIRST_ACTIVE_AGE, *(latest for _, latest in work_years)])
    end = min((year for year in (biography.active_to, died) if year is not None), default=None)

    if start is None:
        if end is None:
            return first_year, last_year
        start = min(first_year or end, end - DEFAULT_CAREER_YEARS)
    if end is None:
        estimated_birth = born if born is not None else start - FIRST_ACTIVE_AGE
        if estimated_birth + MAX_AGE > date.today().year:
            return start, None
        end = max(last_year or start, start + DEFAULT_CAREER_YEARS)
    return min(start, end), end


def get_own_work_years(record: Record, maker: Maker) -> tuple[int, int] | None:
    """Return the date range of `record`, if it has one and is the own work of `maker`."""
    earliest, latest = record.earliest or record.latest, record.latest or record.earliest
    if earliest is None or latest is None or not maker.attribution.is_own_work:
        return None
    return earliest, latest


def is_within_lifetime(biography: Biography, earliest: int, latest: int) -> bool:
    """Return whether a work dated `earliest` to `latest` is consistent with `biography`."""
    born, died = biography.born, biography.died
    return (born is None or (latest >= born + MIN_ACTIVE_AGE and earliest <= born + MAX_AGE)) and (
        died is None or (earliest <= died and latest >= died - MAX_AGE)
    )
