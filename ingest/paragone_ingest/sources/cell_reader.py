"""Read raw rows of cells from a CSV, TSV or XLSX file, before header detection."""

import csv
import re
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from paragone.errors import InputError, LimitError
from paragone_ingest.sources.number_formats import format_cell

if TYPE_CHECKING:
    from openpyxl import Workbook

WORKBOOK_SUFFIXES = frozenset({".xlsx", ".xlsm"})
MAX_LINES = 2_000_000
MAX_TABLE_MEGABYTES = 2000
MAX_WORKBOOK_MEGABYTES = 300
"""Uncompressed size. Lower than the CSV limit, because a workbook's strings stay in memory."""
MAX_CELL_CHARACTERS = 1_000_000
_MERGED_CELL_PATTERN = re.compile(rb'mergeCell ref="([A-Z]+)(\d+):[A-Z]+(\d+)"')
_HIDDEN_ROW_PATTERN = re.compile(
    rb'<(?:\w+:)?row(?=[^>]* hidden="(?:1|true)")[^>]* r="(\d+)"[^>]*(?<!/)>'
)
_UNSUPPORTED_WORKBOOK_SUFFIXES = frozenset({".xls", ".xlsb", ".ods", ".numbers"})
_ZIP_SIGNATURE = b"PK\x03\x04"


@dataclass(frozen=True, slots=True)
class UnreadableCell:
    """Placeholder for a row that could not be split into cells."""

    reason: str


RowReader = Callable[[], Generator[list[str] | UnreadableCell]]
"""Reads a file with one separator or from one sheet. Each call starts at the first row."""


class RowSource(NamedTuple):
    read_rows: RowReader
    sheet: str | None = None


def list_row_sources(path: Path) -> list[RowSource]:
    """Return one source for each visible sheet of a workbook, or for each candidate separator."""
    if path.suffix.lower() in WORKBOOK_SUFFIXES:
        with _open_workbook(path) as workbook:
            sheets = [s.title for s in workbook.worksheets if s.sheet_state == "visible"]
        return [RowSource(partial(_read_sheet_rows, path, sheet), sheet) for sheet in sheets]
    if path.suffix.lower() in _UNSUPPORTED_WORKBOOK_SUFFIXES:
        raise InputError(f'{path.name} cannot be read. Save it as .xlsx or as "CSV UTF-8".')
    with _translate_errors(path), path.open("rb") as file:
        if file.peek().startswith(_ZIP_SIGNATURE):
            raise InputError(f"{path.name} is a ZIP archive. Unpack it, and pass the directory.")
        _check_limit(path, path.stat().st_size >> 20, MAX_TABLE_MEGABYTES, "MB")
        line_count = sum(block.count(b"\n") for block in iter(partial(file.read, 1 << 20), b""))
        _check_limit(path, line_count, MAX_LINES, "lines")
    return [RowSource(partial(_read_delimited_rows, path, separator)) for separator in ",;\t|"]


def list_hidden_rows(path: Path, title: str) -> list[int]:
    """Return the numbers of the rows with cells that are hidden or filtered out in a sheet."""
    with _open_workbook(path) as workbook:
        sheet: Any = workbook[title]
        with sheet._get_source() as xml:
            return list(map(int, _HIDDEN_ROW_PATTERN.findall(xml.read())))


def _read_delimited_rows(path: Path, separator: str) -> Generator[list[str] | UnreadableCell]:
    csv.field_size_limit(MAX_CELL_CHARACTERS)
    with _translate_errors(path), path.open(encoding="utf-8-sig", newline="") as file:
        last_line = ""
        # Without `strict`, an unclosed quote would silently consume the following rows.
        reader = csv.reader(
            (last_line := line for line in file),
            delimiter=separator,
            skipinitialspace=True,
            strict=True,
        )
        while True:
            first_line_number = reader.line_num + 1
            try:
                yield next(reader)
            except StopIteration:
                return
            except csv.Error as error:
                # In hand-written files, balanced quotes are literal text: "The Kiss" (study).
                cells = last_line.split(separator)
                has_balanced_quotes = all(cell.count('"') % 2 == 0 for cell in cells)
                if (
                    has_balanced_quotes
                    and first_line_number == reader.line_num
                    and len(last_line) < MAX_CELL_CHARACTERS
                ):
                    yield [re.sub(r'^\s*"([^"]*)"\s*$', r"\1", cell) for cell in cells]
                else:
                    yield UnreadableCell(
                        _format_csv_error(error, first_line_number, reader.line_num)
                    )


def _format_csv_error(error: csv.Error, first_line: int, last_line: int) -> str:
    lines = (
        f"Line {first_line}" if first_line == last_line else f"Lines {first_line} to {last_line}"
    )
    if "field limit" in str(error):
        return f"{lines}: a cell exceeds the limit of {MAX_CELL_CHARACTERS:,} characters."
    return (
        f"{lines}: a quotation mark is unclosed or misplaced. "
        "Put the whole cell in quotation marks and double those inside it."
    )


def _read_sheet_rows(path: Path, title: str) -> Generator[list[str] | UnreadableCell]:
    with _open_workbook(path) as workbook:
        sheet: Any = workbook[title]
        # Some applications store dimensions that are too small, which would truncate the sheet.
        sheet.reset_dimensions()
        merges = _find_vertical_merges(sheet)
        merged_values: dict[int, tuple[int, str]] = {}
        for row_number, row in enumerate(sheet.iter_rows(), 1):
            _check_limit(path, row_number, MAX_LINES, "rows")
            cells = dict(enumerate(format_cell(cell.value, cell.number_format) for cell in row))
            merged_values |= {
                column_index: (last_row, cells.get(column_index, ""))
                for column_index, last_row in merges.get(row_number, ())
            }
            if any(cells.values()):
                cells |= {
                    column_index: cell
                    for column_index, (last_row, cell) in merged_values.items()
                    if row_number <= last_row
                }
            yield [
                cells.get(column_index, "") for column_index in range(max(cells, default=-1) + 1)
            ]


def _find_vertical_merges(sheet: Any) -> dict[int, list[tuple[int, int]]]:
    """Map the first row of each merged range to its (column index, last row).

    Parses the sheet XML, because openpyxl does not report merged cells in read-only mode.
    """
    from openpyxl.utils import column_index_from_string

    merges = defaultdict(list)
    with sheet._get_source() as xml:
        for column, first_row, last_row in _MERGED_CELL_PATTERN.findall(xml.read()):
            merges[int(first_row)].append(
                (column_index_from_string(column.decode()) - 1, int(last_row))
            )
    return merges


@contextmanager
def _open_workbook(path: Path) -> Iterator[Workbook]:
    from openpyxl import load_workbook

    with _translate_errors(path):
        try:
            with zipfile.ZipFile(path) as archive:
                uncompressed_bytes = sum(part.file_size for part in archive.infolist())
            _check_limit(path, uncompressed_bytes >> 20, MAX_WORKBOOK_MEGABYTES, "MB")
            with closing(load_workbook(path, read_only=True, data_only=True)) as workbook:
                yield workbook
        except (
            zipfile.BadZipFile,
            zlib.error,
            LookupError,
            SyntaxError,
            TypeError,
            ValueError,
        ) as error:
            raise InputError(
                f"{path.name} is not an Excel workbook, or is corrupt or password-protected. "
                "Save it again as .xlsx or as CSV UTF-8."
            ) from error


def _check_limit(path: Path, amount: int, limit: int, unit: str) -> None:
    if amount > limit:
        raise LimitError(
            f"{path.name} has {amount:,} {unit}, which exceeds the limit of {limit:,}. "
            "Split it into several files."
        )


@contextmanager
def _translate_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except UnicodeDecodeError as error:
        raise InputError(
            f'{path.name} is not UTF-8 text. Save it as "CSV UTF-8" or as .xlsx.'
        ) from error
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror or error}.") from error
