"""Merge the rows of one painting. A query repeats a row for each genre, creator or image."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from paragone.model.records import Record


def get_painting_identity(cells: Mapping[str, str], *, is_query_result: bool) -> Hashable:
    """Return a value that is equal for rows of the same painting.

    Different paintings can share a placeholder image, and a mistyped id can repeat, so neither
    suffices alone. An id that is a URI does.
    """
    if id := cells.get("id"):
        return id if id.startswith("http") else (id, cells.get("image"))
    fields = ("image", "title", "accession") + (() if is_query_result else ("artist", "date"))
    return tuple(map(cells.get, fields))


def merge_records(records: Sequence[Record]) -> Record:
    """Return the first of `records` with the makers, styles, years and metadata of all of them."""
    if len(records) == 1:
        return records[0]
    makers = {(m.name, m.attribution): m for record in records for m in record.makers}
    years = [y for record in records for y in (record.earliest, record.latest) if y is not None]
    labels = dict.fromkeys(label for record in records for label in record.metadata)
    first_values: dict[str, Any] = {
        field: next(filter(None, (getattr(record, field) for record in records)), None)
        for field in ("title", "collection", "accession", "page", "credit")
    }
    return replace(
        records[0],
        **first_values,
        makers=tuple(makers.values()),
        date=_join_distinct(record.date for record in records) or None,
        earliest=min(years, default=None),
        latest=max(years, default=None),
        styles=tuple(dict.fromkeys(style for record in records for style in record.styles)),
        rights=_join_distinct(record.rights for record in records) or None,
        metadata={
            label: _join_distinct(record.metadata.get(label) for record in records)
            for label in labels
        },
    )


def _join_distinct(values: Iterable[str | None]) -> str:
    return "; ".join(dict.fromkeys(filter(None, values)))
