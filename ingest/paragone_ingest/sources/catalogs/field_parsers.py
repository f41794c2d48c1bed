"""Parse makers, years and identifiers from catalog fields."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from paragone.model.records import Maker
from paragone.parsing.authorities import parse_entity_uri
from paragone.parsing.dates import LifeDates, parse_life_dates, parse_year, parse_years
from paragone.parsing.makers import parse_maker, parse_nationality
from paragone.parsing.roles import apply_roles
from paragone_ingest.downloads.urls import is_http_url


def build_maker(
    name: str,
    *,
    qualifier: str = "",
    role: str = "",
    life: str = "",
    born: str = "",
    died: str = "",
    nationality: str = "",
    uris: tuple[str, ...] = (),
    is_person: bool = True,
) -> Maker | None:
    """Return a `Maker`, or None if `name` is empty or `role` is publisher, sitter or similar."""
    parsed_maker = parse_maker(name)
    if not (parsed_maker := parsed_maker and apply_roles(parsed_maker, qualifier, role)):
        return None
    if not (parsed_maker.is_person and is_person):
        return Maker(name=parsed_maker.name, attribution=parsed_maker.attribution, is_person=False)
    # Year columns are search bounds and rank last: for "active 1752–78" the Met has 1715 and 1815.
    life_date_candidates = (
        parse_life_dates(life),
        LifeDates(
            parsed_maker.born, parsed_maker.died, parsed_maker.active_from, parsed_maker.active_to
        ),
        LifeDates(parse_catalog_year(born), parse_catalog_year(died)),
    )
    return replace(
        parsed_maker,
        nationality=parse_nationality(nationality or life)
        or nationality
        or parsed_maker.nationality,
        uris=normalize_uris([*uris, *parsed_maker.uris]),
        **next(
            (life for life in life_date_candidates if life != LifeDates()), LifeDates()
        )._asdict(),
    )


@lru_cache(maxsize=1 << 16)
def resolve_year_range(
    date: str, earliest: str = "", latest: str = ""
) -> tuple[int | None, int | None]:
    """Return (`earliest`, `latest`) as years, or the range in `date` if they contradict it."""
    first = parse_catalog_year(earliest)
    last = parse_catalog_year(latest)
    start, end = parse_years(date)
    if first is None or last is None or first > last:
        single_year = first if last is None else last
        return (single_year, single_year) if start is None else (start, end)
    if start is not None and end is not None and (end < first or last < start):
        return start, end
    return first, last


@lru_cache(maxsize=1 << 12)
def parse_catalog_year(text: str) -> int | None:
    """Parse the year from a number or an ISO timestamp, such as "-0450-01-01T00:00:00Z"."""
    if match := re.fullmatch(r"(-?\d{1,6})(?:-\d\d-\d\d(?:T.*)?)?", text):
        return int(match[1]) if 0 < abs(int(match[1])) < 9999 else None
    return parse_year(text)


def normalize_uris(texts: Iterable[str]) -> tuple[str, ...]:
    """Convert authority ids to entity URIs, keep other HTTP URLs, and drop everything else."""
    uris = (parse_entity_uri(text) or (is_http_url(text) and text) for text in texts)
    return tuple(dict.fromkeys(uri for uri in uris if uri))
