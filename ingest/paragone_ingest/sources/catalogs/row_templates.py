"""Uniform column access for table and JSON rows, and templates that build values from columns."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from string import Formatter
from typing import Any

from paragone_ingest.sources.headings import normalize_heading

TRUE_VALUES = {"true", "1", "yes", "y", "cc0", "wahr", "vrai", "waar"}


def normalize_id(cell: str) -> str:
    """Strip the ".0" that pandas appends to integers in a column with missing values."""
    return cell[:-2] if cell.endswith(".0") and cell[:-2].isdecimal() else cell


class HeadingIndex(dict[str, tuple[str, ...]]):
    """Maps a column name from a column map to its key path in a row, or to () if absent."""

    def __init__(self, headings: Iterable[str]) -> None:
        self._heading_by_key = {
            normalize_heading(heading): heading for heading in reversed(list(headings))
        }

    def __missing__(self, column: str) -> tuple[str, ...]:
        first, *rest = (
            [column] if normalize_heading(column) in self._heading_by_key else column.split(".")
        )
        actual_heading = self._heading_by_key.get(normalize_heading(first))
        self[column] = () if actual_heading is None else (actual_heading, *rest)
        return self[column]


@lru_cache(maxsize=256)
def get_heading_index(keys: tuple[str, ...]) -> HeadingIndex:
    return HeadingIndex(keys)


@dataclass(slots=True)
class RowAccessor:
    row: dict[str, Any]
    headings: HeadingIndex

    def get_values(self, column: str) -> list[str]:
        """Return the values of `column`. Empty list items are kept, to keep columns aligned."""
        keys = self.headings[column]
        return extract_values(self.row[keys[0]], keys[1:]) if keys else []

    def get_value(self, column: str) -> str:
        keys = self.headings[column]
        if len(keys) == 1 and isinstance(cell := self.row[keys[0]], str):
            return cell.strip()
        return next(iter(self.get_values(column)), "")

    def is_true(self, column: str) -> bool:
        return self.get_value(column).lower() in TRUE_VALUES


def extract_values(value: Any, keys: tuple[str, ...]) -> list[str]:
    if isinstance(value, list):
        flat = (None if isinstance(item, list) else item for item in value)
        return [leaf for item in flat for leaf in extract_values(item, keys) or [""]]
    if keys:
        return extract_values(value.get(keys[0]), keys[1:]) if isinstance(value, dict) else [""]
    return ["" if value is None or isinstance(value, dict) else str(value).strip()]


Getter = Callable[[dict[str, Any]], list[str]]
"""Returns the values of one field from a row."""


class ColumnTemplate:
    """A column name, or text with `{column}` placeholders.

    `{column?}` renders as empty text and requires the column to be true.
    """

    def __init__(self, template_text: str) -> None:
        self._parts = [("", template_text)]
        if "{" in template_text:
            self._parts = [
                (literal, ":".join(filter(None, (column, format_spec))))
                for literal, column, format_spec, _ in Formatter().parse(template_text)
            ]
        self._is_plain = "{" not in template_text
        self.columns = [column.removesuffix("?") for _, column in self._parts if column]

    def matches_headings(self, headings: HeadingIndex) -> bool:
        return all(headings[column] for column in self.columns)

    def build_getter(self, headings: HeadingIndex) -> Getter:
        if not self._is_plain:
            return lambda row: self._render_values(RowAccessor(row, headings))
        key, *nested_keys = headings[self.columns[0]]
        if nested_keys:
            return lambda row: extract_values(row[key], tuple(nested_keys))
        # Fast path: this runs for every cell in exports of 500,000 rows.
        return lambda row: (
            [cell.strip()] if type(cell := row[key]) is str else extract_values(cell, ())
        )

    def _render_values(self, cells: RowAccessor) -> list[str]:
        """Return the rendered template as a one-item list, or [] if a required column is empty."""
        rendered = ""
        for literal, column in self._parts:
            value = cells.get_value(column) if column and column[-1] != "?" else ""
            if column and not (value or cells.is_true(column.removesuffix("?"))):
                return []
            rendered += literal + normalize_id(value)
        return [rendered]
