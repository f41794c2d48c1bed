"""Report the makers of a source that could not be interpreted."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from paragone.model.records import Record
from paragone.parsing.maker_phrases import IDENTIFIER

_MAX_LISTED_VALUES = 20
_YEAR_RANGE = re.compile(r"(\d{4})\D{1,3}(\d{4})")
_MIN_LIFESPAN = 25


def build_maker_notes(records: Sequence[Record]) -> list[str]:
    """Return notes on unrecognised roles, ids instead of names, and life dates as work dates."""
    maker_counts = Counter(maker for record in records for maker in record.makers)
    role_counts, identifier_counts = Counter[str](), Counter[str]()
    for maker, count in maker_counts.items():
        if maker.unrecognised_role:
            role_counts[maker.unrecognised_role] += count
        elif IDENTIFIER.fullmatch(maker.name):
            identifier_counts[maker.name] += count
    notes = []
    if role_counts:
        notes.append(
            "Roles or qualifiers that were not recognised, so these works do not count as the "
            f"maker's own: {_format_counts(role_counts, _MAX_LISTED_VALUES)}. If one means own "
            'work, write "artist" in the source, or run `paragone review correct ID --maker NAME`.'
        )
    if identifier_counts:
        notes.append(
            f"Makers that are ids or URLs, and so not artists: {identifier_counts.total():,}, such "
            f"as {_format_counts(identifier_counts, 2)}. Use a column that has their names."
        )
    return notes + _build_life_date_notes(records)


def _build_life_date_notes(records: Sequence[Record]) -> list[str]:
    """Return a note if most makers with several works have one lifetime as the date of all."""
    dates_by_name: dict[str, list[str]] = defaultdict(list)
    for record in records:
        if record.date and record.makers and record.makers[0].is_person:
            dates_by_name[record.makers[0].name].append(record.date)
    distinct_dates = [set(dates) for dates in dates_by_name.values() if len(dates) > 1]
    lifetimes = {
        match[0]
        for first, *others in distinct_dates
        if not others
        and (match := _YEAR_RANGE.fullmatch(first))
        and int(match[2]) - int(match[1]) >= _MIN_LIFESPAN
    }
    if len(lifetimes) <= max(len(distinct_dates) / 2, 1):
        return []
    return [
        f'The dates look like life dates: all works of one artist have "{min(lifetimes)}". If they '
        "are, pass --column years=HEADING --column date= with the heading of that column."
    ]


def _format_counts(counts: Counter[str], limit: int) -> str:
    entries = [f'"{value[:80]}" ({count:,})' for value, count in counts.most_common(limit)]
    return ", ".join(entries) + f" and {len(counts) - limit:,} more" * (len(counts) > limit)
