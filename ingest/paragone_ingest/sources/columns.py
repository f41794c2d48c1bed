"""Map the columns of a user's table to record fields."""

import shlex
from collections.abc import Container, Iterable, Mapping
from itertools import islice
from pathlib import Path

from paragone.errors import InputError
from paragone.parsing.authorities import AUTHORITIES, parse_entity_uri
from paragone_ingest.downloads.urls import is_http_url
from paragone_ingest.sources.cell_values import (
    flatten_cell,
    is_missing_value,
    may_be_list,
    split_list_cell,
    unpack_cell,
)
from paragone_ingest.sources.column_profiles import MIN_FIT, SAMPLE_SIZE, compute_fit
from paragone_ingest.sources.headings import HeadingAliases, find_headings, normalize_heading
from paragone_ingest.sources.tables import Row, Table, open_table

_NAME_FIELDS = frozenset({"title", "artist", "name"})
_SINGLE_VALUE_FIELDS = frozenset({"title", "name", "page"})


class MappedTable:
    """A table whose columns are mapped to fields by `overrides`, then by `aliases`.

    An empty heading in `overrides` leaves its field unmapped.
    """

    def __init__(
        self, path: Path, aliases: HeadingAliases, overrides: Mapping[str, str] | None = None
    ) -> None:
        overrides = {field.strip().lower(): heading for field, heading in (overrides or {}).items()}
        if unknown := sorted(overrides.keys() - aliases.keys()):
            raise InputError(f"Unknown --column field {unknown[0]!r}. Use: {', '.join(aliases)}.")
        expected = [a.key for field in aliases for a in aliases[field] if not a.is_ambiguous]
        self.table: Table = open_table(path, [*expected, *overrides.values()])
        rows = list(islice(self.table.iter_rows([]), SAMPLE_SIZE))
        self.samples = {
            heading: [value for row in rows for value in unpack_cell(row.cells[heading])[:1]]
            for heading in self.table.headings
        }
        self.overridden_fields = frozenset(overrides)
        self.headings = {
            field: self.require_heading(heading) for field, heading in overrides.items() if heading
        }
        for field in aliases:
            if field not in overrides and (heading := self._select_heading(field, aliases)):
                self.headings[field] = heading

    @property
    def unmapped_samples(self) -> dict[str, list[str]]:
        return {h: values for h, values in self.samples.items() if h not in self.headings.values()}

    def _select_heading(self, field: str, aliases: HeadingAliases) -> str | None:
        """Return the best unmapped heading for `field`, preferring a column that has values."""
        samples = self.unmapped_samples
        candidates = [
            heading
            for heading, alias in find_headings(aliases[field], samples)
            if not self._find_label_heading(heading, field)
            and (not alias.is_ambiguous or compute_fit(field, samples[heading]) >= MIN_FIT)
            and not (field in _NAME_FIELDS and _has_only_references(field, samples[heading]))
        ]
        return next(filter(samples.get, candidates), next(iter(candidates), None))

    def _find_label_heading(self, heading: str, field: str) -> str | None:
        """Return "creatorLabel" for "creator", which in SPARQL results has the entities' URIs."""
        is_label_preferred = field not in ("id", "image", "page", "uri", *AUTHORITIES)
        has_uris = all(map(is_http_url, self.samples[heading]))
        return (
            self.table.find_heading(f"{heading}Label") if is_label_preferred and has_uris else None
        )

    def find_uri_heading(self, field: str) -> str | None:
        """Return the column of URIs for `field`: "creator" for "creatorLabel", or "Maler URI"."""
        key = normalize_heading(self.headings.get(field, ""))
        for suffix in ("uri", "url", "id", *AUTHORITIES) if key and field != "title" else ():
            sibling = self.table.find_heading(key + suffix)
            if sibling and compute_fit("uri", self.unmapped_samples.get(sibling, ())) >= MIN_FIT:
                return sibling
        heading = key.endswith("label") and self.table.find_heading(key.removesuffix("label"))
        return heading if heading and any(map(is_http_url, self.samples[heading])) else None

    def get_cells(self, row: Row) -> dict[str, str]:
        """Return the non-empty cells of `row` by field. The items of a list are joined by "; "."""
        cells = {field: cell for field, h in self.headings.items() if (cell := row.cells[h])}
        if not may_be_list(" ".join(cells.values())):
            return cells
        return {
            field: value
            for field, cell in cells.items()
            if (value := flatten_cell(cell, first_only=field in _SINGLE_VALUE_FIELDS))
        }

    def find_unused_headings(self, ignored_fields: Container[str] = ()) -> set[str]:
        """Return the headings that are mapped to no field, or only to `ignored_fields`."""
        used = {heading for field, heading in self.headings.items() if field not in ignored_fields}
        return set(self.table.headings) - used

    def build_missing_column_error(self, description: str, advice: str) -> InputError:
        heading_list = ", ".join(heading[:40] for heading in self.table.headings[:60])
        return InputError(
            f"{self.table.path.name} has no {description}. Found: {heading_list}.\n{advice}"
        )

    def require_heading(self, heading: str) -> str:
        if match := self.table.find_heading(heading):
            return match
        raise self.build_missing_column_error(
            f"column {shlex.quote(heading)}", "Use one of these headings."
        )


def _has_only_references(field: str, values: list[str]) -> bool:
    """Return whether `values` are all URLs or, in a column of artists, all numeric ids."""
    return bool(values) and all(
        is_http_url(value) or (field != "title" and value.isdecimal()) for value in values
    )


def parse_authority_uris(cells: Mapping[str, str]) -> tuple[str, ...]:
    """Return the entity URIs in the "ulan", "wikidata", "viaf" and "uri" fields of `cells`."""
    uris = (
        parse_entity_uri(text, field)
        for field in (*AUTHORITIES, "uri")
        if field in cells
        for text in (
            [cells[field]]
            if parse_entity_uri(cells[field], field)
            else split_list_cell(cells[field])
        )
    )
    return tuple(dict.fromkeys(filter(None, uris)))


def build_unparsed_notes(path: Path, values: Iterable[str]) -> list[str]:
    """Return a note listing the unparsed `values`, or [] if all are missing-value placeholders."""
    unparsed_values = sorted({value for value in values if not is_missing_value(value)})
    if not unparsed_values:
        return []
    examples = "; ".join(value[:40] for value in unparsed_values[:5])
    return [
        f"{path.name} has dates or ids that could not be parsed ({len(unparsed_values)}, such as "
        f"{examples}). Write years in full, and format their columns as text."
    ]
