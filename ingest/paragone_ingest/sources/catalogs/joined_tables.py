"""Index the artist and image tables that are joined to an export by id."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from paragone.errors import InputError
from paragone_ingest.sources.catalogs.column_maps import ColumnMap, Join
from paragone_ingest.sources.catalogs.json_files import read_json_values
from paragone_ingest.sources.catalogs.location import DocumentLocation
from paragone_ingest.sources.catalogs.record_collector import RecordCollector
from paragone_ingest.sources.catalogs.row_templates import (
    HeadingIndex,
    RowAccessor,
    get_heading_index,
    normalize_id,
)
from paragone_ingest.sources.tables import TABLE_SUFFIXES, open_table

JoinIndex = dict[str, list[dict[str, str]]]
"""Rows of a joined table grouped by key, with only the columns that the column map uses."""


def is_joined_table(join: Join, headings: HeadingIndex) -> bool:
    return bool(join.recognise) and all(headings[column] for column in join.recognise)


def build_join_index(
    name: str, column_map: ColumnMap, location: DocumentLocation, collector: RecordCollector
) -> JoinIndex:
    join = column_map.joins[name]
    used_columns = [
        c.removeprefix(f"{name}.") for c in column_map.list_columns() if c.startswith(f"{name}.")
    ]
    rows_by_key: JoinIndex = {}
    for cells in read_joined_rows(join, location, collector):
        if all(cells.get_value(column) == value for column, value in join.where.items()):
            projected_row = {
                column: cells.get_value(column)
                for column in filter(None, [*used_columns, join.order])
            }
            rows_by_key.setdefault(normalize_id(cells.get_value(join.key)), []).append(
                projected_row
            )
    if order := join.order:
        for rows in rows_by_key.values():
            rows.sort(key=lambda row: row[order].zfill(9))
    if not rows_by_key and "*" not in join.file:
        collector.add_note(f"{join.file} was not found next to the export, so its data is missing.")
    rows_by_key.pop("", None)
    return rows_by_key


def read_joined_rows(
    join: Join, location: DocumentLocation, collector: RecordCollector
) -> Iterator[RowAccessor]:
    for path in find_joined_files(join, location, collector):
        if path.suffix.lower() == ".json":
            with collector.skip_on_error(str(path)):
                rows: Iterator[Any] = read_json_values(DocumentLocation(path))
                yield from (
                    RowAccessor(r, get_heading_index(tuple(r))) for r in rows if isinstance(r, dict)
                )
        else:
            table = open_table(path, [join.key, *join.recognise])
            headings = get_heading_index(table.headings)
            yield from (
                RowAccessor(row.cells, headings)
                for row in table.iter_rows(collector.source_data.skipped)
            )


def find_joined_files(
    join: Join, location: DocumentLocation, collector: RecordCollector
) -> list[Path]:
    """Return the files that match `join.file`, or else a renamed table with matching headings."""
    if location.url:
        url = collector.resolve_reference(join.file, location)
        return [] if "*" in join.file else [collector.downloader.fetch_document(url)[0]]
    if matching_paths := sorted(location.path.parent.glob(join.file)):
        return matching_paths
    for path in sorted(location.path.parent.iterdir()):
        if path.suffix.lower() in TABLE_SUFFIXES and not path.name.startswith((".", "~")):
            with suppress(InputError):
                if is_joined_table(
                    join, get_heading_index(open_table(path, join.recognise).headings)
                ):
                    return [path]
    return []
