"""Write CSV for spreadsheet programs: UTF-8 with a byte-order mark and formulas escaped."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path

# Also matches after leading apostrophes, so that escaping is reversible.
_FORMULA_PREFIX = re.compile(r"'*\s*[=+\-@＝＋－＠]|'*[\t\r]")


def serialize_csv(headers: Sequence[str], rows: Iterable[Iterable[object]]) -> Iterator[str]:
    """Yield a byte-order mark, which Excel needs to detect UTF-8, then one line per row."""
    yield "\ufeff"
    for row in chain([headers], rows):
        line = io.StringIO()
        # Quote all text, so that it stays in one cell if the program also splits on semicolons.
        csv.writer(line, quoting=csv.QUOTE_NONNUMERIC).writerow(map(_escape_formula, row))
        yield line.getvalue()


def write_csv(path: Path, headers: Sequence[str], rows: Iterable[Iterable[object]]) -> None:
    with path.open("w", encoding="utf-8", errors="replace", newline="") as file:
        file.writelines(serialize_csv(headers, rows))


def unescape_formula(cell: str) -> str:
    """Remove the leading apostrophe that `_escape_formula` added to `cell`, if any."""
    return cell[1:] if cell.startswith("'") and _FORMULA_PREFIX.match(cell) else cell


def _escape_formula(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA_PREFIX.match(cell) else cell
