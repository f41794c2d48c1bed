"""Read plain JSON as a table: each record is a row, and nested keys are dotted headings."""

import json
from collections.abc import Generator, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any

from paragone.errors import InputError, LimitError
from paragone_ingest.sources.catalogs.json_files import read_json_values
from paragone_ingest.sources.catalogs.json_ld import Node, ensure_list
from paragone_ingest.sources.catalogs.location import DocumentLocation
from paragone_ingest.sources.cell_reader import UnreadableCell
from paragone_ingest.sources.headings import PAINTING_ALIASES, find_headings, normalize_heading

MAX_COLUMNS = 2000
MAX_DEPTH = 4
_WORK_LIST_KEYS = frozenset(
    {"paintings", "artworks", "works", "oeuvres", "tableaux", "obras", "opere", "werke", "werken"}
)
_LIFE_FIELDS = ("born", "died", "years", "nationality")
_INHERITED_FIELDS = ("artist", "style", "collection", *_LIFE_FIELDS)


def is_json_file(path: Path) -> bool:
    return "json" in path.suffix.lower() or DocumentLocation(path).first_byte in (b"{", b"[")


def list_json_headings(path: Path) -> tuple[str, ...]:
    headings: dict[str, None] = {}
    for cells in _iter_flat_records(path):
        headings |= dict.fromkeys(cells)
        if len(headings) > MAX_COLUMNS:
            raise LimitError(
                f"{path.name} has over {MAX_COLUMNS:,} distinct keys. Pass a --column-map."
            )
    if not headings:
        raise InputError(
            f"{path.name} is not IIIF, Linked Art, a known museum export or a list of records. "
            "For other JSON, pass a column map with --column-map."
        )
    return tuple(headings)


def read_json_rows(path: Path, headings: tuple[str, ...]) -> Generator[list[str] | UnreadableCell]:
    """Yield the cells of each record. A cell with several values is a list literal."""
    for cells in _iter_flat_records(path):
        values_by_column = (cells.get(heading, [""]) for heading in headings)
        yield [
            values[0] if len(values) == 1 else json.dumps(values, ensure_ascii=False)
            for values in values_by_column
        ]


def _iter_flat_records(path: Path) -> Iterator[dict[str, list[str]]]:
    location = DocumentLocation(path)
    values = read_json_values(location)
    first_values = list(islice(values, 2))
    is_envelope = len(first_values) == 1 and location.first_byte == b"{"
    for record in _unwrap_records(first_values[0]) if is_envelope else chain(first_values, values):
        for work in _expand_works(record) if isinstance(record, dict) else ():
            cells: dict[str, list[str]] = {}
            for heading, text in _flatten_value(work, ()):
                cells.setdefault(heading, []).append(text)
            yield cells


def _unwrap_records(envelope: Node) -> list[Node]:
    """Return the largest list of records in `envelope`, and the lists with similar keys."""
    if _expand_works(envelope) != [envelope]:
        return [envelope]
    groups = list(_find_record_lists(envelope, "", 0))
    if not groups:
        return []
    _, largest = max(groups, key=lambda group: sum(map(len, group[1])))
    keys = set().union(*largest)
    groups = [group for group in groups if len(keys & set().union(*group[1])) > len(keys) / 2]
    return [
        ({"group": name} if len(groups) > 1 else {}) | record
        for name, records in groups
        for record in records
    ]


def _find_record_lists(value: Any, name: str, depth: int) -> Iterator[tuple[str, list[Node]]]:
    if isinstance(value, list):
        if records := [item for item in value if isinstance(item, dict)]:
            yield name, records
    elif isinstance(value, dict) and depth < MAX_DEPTH:
        items = list(value.values())
        is_keyed_by_id = len(items) > 1 and all(
            isinstance(item, dict) and len(item.keys() & items[0].keys()) > 1 for item in items
        )
        if is_keyed_by_id:
            yield name, [{"key": key} | item for key, item in value.items()]
        else:
            for key, item in value.items():
                yield from _find_record_lists(item, key, depth + 1)


def _expand_works(record: Node) -> list[Node]:
    """Return the works that an artist's or a museum's `record` lists, or else `record` itself."""
    for key, value in record.items():
        if isinstance(value, list) and normalize_heading(key) in _WORK_LIST_KEYS:
            inherited_cells = _inherit_cells(record)
            return [inherited_cells | work for work in value if isinstance(work, dict)]
    return [record]


def _inherit_cells(parent: Node) -> Node:
    """Return the values of `parent` that apply to its works. "name" is an artist's if dated."""
    keys_by_field = {
        field: [key for key, _ in find_headings(PAINTING_ALIASES[field], parent)]
        for field in _INHERITED_FIELDS
    }
    cells = {key: parent[key] for keys in keys_by_field.values() for key in keys}
    if "name" in parent and not keys_by_field["artist"]:
        is_person = any(keys_by_field[field] for field in _LIFE_FIELDS)
        cells["artist" if is_person else "group"] = parent["name"]
    return cells


def _flatten_value(value: Any, keys: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    """Yield (dotted heading, text) for each scalar in `value`."""
    for item in ensure_list(value):
        if not isinstance(item, dict):
            if not isinstance(item, list):
                yield ".".join(keys), str(item)
        # JSON-LD and SPARQL results wrap each literal in an object.
        elif keys and ("@value" in item or item.keys() >= {"type", "value"}):
            yield ".".join(keys), str(item.get("@value", item.get("value")) or "")
        elif len(keys) < MAX_DEPTH:
            for key, child in item.items():
                yield from _flatten_value(child, (*keys, key))
