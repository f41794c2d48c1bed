"""Detect the header of a CSV, TSV, XLSX or JSON table and read its rows, even if irregular."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import islice, zip_longest
from pathlib import Path
from typing import NamedTuple

from paragone.errors import InputError
from paragone.formats.csv_writer import unescape_formula
from paragone.model.records import SkippedItem
from paragone_ingest.sources.cell_reader import (
    MAX_LINES,
    WORKBOOK_SUFFIXES,
    RowSource,
    UnreadableCell,
    list_hidden_rows,
    list_row_sources,
)
from paragone_ingest.sources.cell_values import has_image_suffix
from paragone_ingest.sources.headings import list_heading_keys, normalize_heading
from paragone_ingest.sources.json_table import is_json_file, list_json_headings, read_json_rows

TABLE_SUFFIXES = frozenset({".csv", ".tsv", ".txt"}) | WORKBOOK_SUFFIXES
MAX_ROWS = MAX_LINES
MAX_HEADER_ROW = 50
_CONTROL_PATTERN = re.compile(r"\x1b\[[\d;]*m|\0")
"""Matches terminal colour codes, and the NULs with which fixed-width exports pad text."""


class Row(NamedTuple):
    number: int
    """The 1-based row number, as shown in a spreadsheet."""
    cells: dict[str, str]
    sheet: str | None = None
    """The sheet's title, if the table has several sheets."""

    @property
    def position(self) -> str:
        return f"sheet {self.sheet}, row {self.number}" if self.sheet else f"row {self.number}"


class _TablePart(NamedTuple):
    """A delimited file or one sheet."""

    source: RowSource
    header_row_number: int
    headings: tuple[str, ...]
    """The table's headings in this part's column order."""


@dataclass(frozen=True)
class Table:
    path: Path
    headings: tuple[str, ...]
    parts: tuple[_TablePart, ...]
    unread_sheets: tuple[str, ...] = ()

    def find_heading(self, requested: str) -> str | None:
        """Return the heading that equals `requested` after normalization, or None."""
        if requested in self.headings:
            return requested
        key = normalize_heading(requested)
        return next(
            (heading for heading in self.headings if normalize_heading(heading) == key), None
        )

    def describe_row(self, row: Row) -> str:
        return f"{self.path.name}, {row.position}"

    def iter_rows(self, skipped: list[SkippedItem]) -> Iterator[Row]:
        """Yield the non-empty data rows, and append malformed rows to `skipped`."""
        for part in self.parts:
            yield from self._iter_part_rows(part, skipped)

    def _iter_part_rows(self, part: _TablePart, skipped: list[SkippedItem]) -> Iterator[Row]:
        column_count, sheet = len(part.headings), part.source.sheet if self.parts[1:] else None
        # Sheets may differ in their columns without a heading.
        absent_cells = {heading: "" for heading in self.headings if heading not in part.headings}
        with closing(part.source.read_rows()) as raw_rows:
            for number, cells in islice(enumerate(raw_rows, 1), part.header_row_number, None):
                if isinstance(cells, UnreadableCell):
                    skipped.append(
                        SkippedItem(self.describe_row(Row(number, {}, sheet)), cells.reason)
                    )
                    continue
                if not "".join(cells).isprintable():
                    cells = [_CONTROL_PATTERN.sub("", cell) for cell in cells]
                cells = [unescape_formula(c.strip()) if "'" in c else c.strip() for c in cells]
                if any(cells[column_count:]):
                    reason = (
                        f"The row has {len(cells)} cells under {column_count} headings. "
                        "Put quotation marks around a cell that contains the separator."
                    )
                    skipped.append(SkippedItem(self.describe_row(Row(number, {}, sheet)), reason))
                elif any(cells) and tuple(cells) != part.headings:
                    pairs = zip_longest(part.headings, cells[:column_count], fillvalue="")
                    yield Row(number, dict(pairs, **absent_cells), sheet)

    def build_notes(self) -> list[str]:
        """Return notes on the sheets of a workbook that are not read, and on its hidden rows."""
        notes = [
            f"In {self.path.name}, the sheet {sheet} was not read, because its headings differ "
            f"from those of {self.parts[0].source.sheet}."
            for sheet in self.unread_sheets
        ]
        for sheet in filter(None, (part.source.sheet for part in self.parts)):
            if numbers := list_hidden_rows(self.path, sheet):
                examples = ", ".join(map(str, numbers[:10])) + ", …" * (len(numbers) > 10)
                notes.append(
                    f"In {self.path.name}, the sheet {sheet} has hidden rows ({len(numbers)}: "
                    f"{examples}), which were read too. To leave them out, delete them."
                )
        return notes


def find_table(stem: str, directory: Path) -> Path | None:
    """Return the table in `directory` named `stem`, in any letter case and format, or None."""
    names = {stem + suffix for suffix in TABLE_SUFFIXES - {".txt"}}
    matches = sorted(path for path in directory.glob("*") if path.name.lower() in names)
    if len(matches) > 1:
        raise InputError(
            f"{directory} has both {matches[0].name} and {matches[1].name}. "
            "Remove or rename the one that is out of date."
        )
    return matches[0] if matches else None


def open_table(path: Path, expected: Iterable[str] = ()) -> Table:
    """Detect the separator or sheet of `path` and its header row, which may follow a title.

    The `expected` headings are hints for header detection; they are not required to be present.
    """
    if is_json_file(path):
        headings = list_json_headings(path)
        source = RowSource(partial(read_json_rows, path, headings))
        return Table(path, headings, (_TablePart(source, 0, headings),))
    keys = set(map(normalize_heading, expected))
    headers = [
        header for source in list_row_sources(path) if (header := _detect_header(source, keys))
    ]
    if not headers:
        raise InputError(f"{path.name} is empty. A table needs a header row.")
    best = max(headers, key=lambda header: (header.match_count, header.nonempty_count))
    sheets = [header for header in headers if header.source.sheet]
    spellings = {normalize_heading(cell): cell for cell in best.cells}
    parts = tuple(
        _TablePart(
            header.source,
            header.number,
            _deduplicate_headings(
                header.cells
                if header is best
                else [spellings.get(normalize_heading(cell), cell) for cell in header.cells]
            ),
        )
        for header in sheets or [best]
        if header.keys == best.keys
    )
    return Table(
        path,
        tuple(dict.fromkeys(heading for part in parts for heading in part.headings)),
        parts,
        tuple(str(header.source.sheet) for header in sheets if header.keys != best.keys),
    )


class _HeaderCandidate(NamedTuple):
    match_count: int
    nonempty_count: int
    number: int
    cells: list[str]
    source: RowSource

    @property
    def keys(self) -> set[str]:
        return set(map(normalize_heading, self.cells)) - {""}


def _detect_header(source: RowSource, expected: set[str]) -> _HeaderCandidate | None:
    """Return the row with the most `expected` headings, or else the first mostly filled row."""
    with closing(source.read_rows()) as rows:
        candidates = [
            _HeaderCandidate(
                len(
                    expected.intersection(
                        key for cell in cells if len(cell) < 100 for key in _list_cell_keys(cell)
                    )
                ),
                sum(bool(cell.strip()) for cell in cells),
                number,
                cells,
                source,
            )
            for number, cells in enumerate(islice(rows, MAX_HEADER_ROW), 1)
            if not isinstance(cells, UnreadableCell) and "".join(cells).strip()
        ]
    if not candidates:
        return None
    modal_width = Counter(len(row.cells) for row in candidates).most_common(1)[0][0]
    max_nonempty_count = max(
        row.nonempty_count for row in candidates if len(row.cells) == modal_width
    )
    full_rows = [
        row
        for row in candidates
        if row.match_count > 1
        or (len(row.cells) >= max_nonempty_count and row.nonempty_count > max_nonempty_count / 2)
    ]
    best = max(full_rows, key=lambda row: row.match_count)
    # A single match in a later row is more likely a data value that equals a heading.
    if best.match_count <= 1 and best.nonempty_count <= full_rows[0].nonempty_count:
        best = full_rows[0]
    if best.match_count <= 1 and any(map(_is_image_reference, best.cells)):
        # The table has no header. Its columns are numbered, and every row is data.
        return _HeaderCandidate(0, best.nonempty_count, 0, [""] * len(best.cells), source)
    return best


def _is_image_reference(cell: str) -> bool:
    """Return whether `cell` is an image file name, or a URL with digits, unlike a property URI."""
    return has_image_suffix(cell) or bool(re.match(r"https?://\S*\d{3}[^#]*$", cell[:500]))


def _list_cell_keys(cell: str) -> tuple[str, ...]:
    """Return the heading keys of `cell`. A path such as "image/1.jpg" is data, not a heading."""
    return () if has_image_suffix(cell) else list_heading_keys(cell.strip())


def _deduplicate_headings(cells: list[str]) -> tuple[str, ...]:
    """Return unique headings, adding the column number to blank and duplicate ones."""
    headings: dict[str, None] = {}
    for number, cell in enumerate(cells, 1):
        heading = " ".join(unescape_formula(cell).strip("\ufeff").split()) or f"column {number}"
        while heading in headings:
            heading = f"{heading} (column {number})"
        headings[heading] = None
    return tuple(headings)
