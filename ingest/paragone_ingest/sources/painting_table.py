"""Read a user's table of paintings, which has an image column."""

import re
from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from paragone.errors import InputError
from paragone.model.records import Maker, Record, SkippedItem
from paragone.parsing.authorities import parse_entity_uri
from paragone.parsing.dates import find_year_months, parse_year, parse_years
from paragone.parsing.makers import parse_attributed_makers, parse_makers
from paragone.parsing.names import fold_text
from paragone.vision.image_loading import IMAGE_SUFFIXES
from paragone_ingest.sources.artist_table import (
    add_biography_fields,
    find_unparsed_cells,
    read_artist_table,
)
from paragone_ingest.sources.base import ReadOptions, SourceData
from paragone_ingest.sources.cell_values import flatten_cell, get_first_image, split_list_cell
from paragone_ingest.sources.columns import MappedTable, build_unparsed_notes
from paragone_ingest.sources.headings import PAINTING_ALIASES
from paragone_ingest.sources.image_paths import ImagePathResolver
from paragone_ingest.sources.painting_columns import infer_columns
from paragone_ingest.sources.repeated_rows import get_painting_identity, merge_records
from paragone_ingest.sources.tables import TABLE_SUFFIXES, Row, find_table
from paragone_ingest.sources.walk import walk_directory

_BIOGRAPHY_FIELDS = frozenset(
    {"years", "born", "died", "nationality", "ulan", "wikidata", "viaf", "uri"}
)
_MAKER_FIELDS = ("artist", "attribution", *sorted(_BIOGRAPHY_FIELDS))
_FLOAT_ID_PATTERN = re.compile(r"\d+\.0")


def read_painting_table(
    path: Path, options: ReadOptions, resolve_image: Callable[[str], str] | None = None
) -> SourceData:
    """Read the table at `path`. For a remote table, `resolve_image` maps a cell to an image URL.

    A local paintings.csv represents its directory: the directory is the source name, an adjacent
    artists.csv is merged in, and images that the table omits are reported as skipped.
    """
    path = path.parent.resolve() / path.name
    is_directory_table = (
        resolve_image is None
        and path.stem.lower() == "paintings"
        and path.suffix.lower() in TABLE_SUFFIXES
    )
    source_data = SourceData(source=str(path.parent if is_directory_table else path))
    directories = [options.images, path.parent] if options.images else [path.parent]
    columns = MappedTable(path, PAINTING_ALIASES, options.columns)
    source_data.notes += columns.table.build_notes() + infer_columns(columns, options)
    _read_rows(
        columns, options, resolve_image or ImagePathResolver(directories).resolve_image, source_data
    )
    if is_directory_table:
        merge_artist_table(path.parent, source_data)
        if not (options.where or options.limit):
            _report_unlisted_images(path, source_data)
    return source_data


def merge_artist_table(directory: Path, source_data: SourceData) -> None:
    if table := find_table("artists", directory):
        artists = read_artist_table(table)
        source_data.artist_table = str(table)
        source_data.biographies += artists.biographies
        source_data.skipped += artists.skipped
        source_data.notes += artists.notes


def _read_rows(
    columns: MappedTable,
    options: ReadOptions,
    resolve_image: Callable[[str], str],
    source_data: SourceData,
) -> None:
    malformed_rows: list[SkippedItem] = []
    unparsed_cells: list[str] = []
    first_row_by_key: dict[str | None, str] = {}
    records_by_identity: dict[Hashable, list[Record]] = {}
    is_query_result = any(heading.endswith("Label") for heading in columns.table.headings)
    # Biography columns are ambiguous unless there is exactly one maker, so keep them as metadata.
    metadata_headings = columns.find_unused_headings()
    ambiguous_metadata_headings = columns.find_unused_headings(ignored_fields=_BIOGRAPHY_FIELDS)
    multiple_image_count = 0
    for row in _filter_rows(columns, options, malformed_rows, source_data):
        cells = columns.get_cells(row)
        if "surname" in cells:
            name_parts = filter(None, (cells["surname"], cells.get("given name")))
            cells.setdefault("artist", ", ".join(name_parts))
        identity = get_painting_identity(cells, is_query_result=is_query_result)
        is_new = identity not in records_by_identity
        if is_new and len(records_by_identity) == options.limit:
            source_data.complete = False
            break
        if "image" in cells and (image := get_first_image(cells["image"])) != cells["image"]:
            cells["image"] = image
            multiple_image_count += 1
        try:
            makers, unparsed_maker_cells = _parse_maker_cells(tuple(map(cells.get, _MAKER_FIELDS)))
            headings = metadata_headings if len(makers) == 1 else ambiguous_metadata_headings
            metadata = {
                heading: value
                for heading, cell in row.cells.items()
                if heading in headings and (value := flatten_cell(cell))
            }
            record = _build_record(columns, cells, makers, metadata, resolve_image)
            if is_new and record.key in first_row_by_key:
                raise InputError(
                    f"The id {record.key} duplicates {first_row_by_key[record.key]}. "
                    "Use a unique id."
                )
        except InputError as error:
            source_data.skipped.append(SkippedItem(columns.table.describe_row(row), str(error)))
            source_data.skipped_records.append(_build_skipped_record(cells, resolve_image))
            continue
        if is_new and record.key:
            first_row_by_key[record.key] = row.position
        records_by_identity.setdefault(identity, []).append(record)
        unparsed_cells += unparsed_maker_cells
        unparsed_cells += [record.date] if record.date and record.earliest is None else []
    source_data.records = list(map(merge_records, records_by_identity.values()))
    if "latest" not in columns.headings:
        _correct_year_months(source_data.records)
    repeated_row_count = sum(map(len, records_by_identity.values())) - len(records_by_identity)
    source_data.notes += (
        f"{columns.table.path.name} has {description} ({count}); {outcome}."
        for count, description, outcome in [
            (repeated_row_count, "rows that repeat a painting", "each was merged with the first"),
            (multiple_image_count, "rows with several images", "the first of each is used"),
        ]
        if count
    )
    source_data.notes += build_unparsed_notes(columns.table.path, unparsed_cells)
    source_data.skipped += malformed_rows
    source_data.complete &= not malformed_rows


def _correct_year_months(records: list[Record]) -> None:
    """Read "1901-11" as a month, not as 1901 to 1911, if the other dates have months."""
    if year_months := find_year_months({record.date for record in records if record.date}):
        for index, record in enumerate(records):
            if record.date in year_months:
                records[index] = replace(record, latest=record.earliest)


def _build_skipped_record(cells: dict[str, str], resolve_image: Callable[[str], str]) -> Record:
    """Return the fields of an invalid row that identify its painting."""
    image = None
    with suppress(InputError):
        image = resolve_image(cells["image"]) if "image" in cells else None
    return Record(
        image=image,
        key=_parse_key(cells),
        title=_parse_title(cells),
        makers=parse_makers(cells.get("artist", "")),
        date=cells.get("date"),
        accession=cells.get("accession"),
    )


def _parse_key(cells: dict[str, str]) -> str | None:
    """Return the id, without the ".0" that a spreadsheet appends to an integer."""
    id = cells.get("id", "")
    return (id.removesuffix(".0") if _FLOAT_ID_PATTERN.fullmatch(id) else id) or None


def _parse_title(cells: dict[str, str]) -> str | None:
    title = " ".join(cells.get("title", "").split())
    # Wikidata's label service returns the id of an item that has no label.
    return title if title and not cells.get("id", "").endswith(f"/entity/{title}") else None


def _filter_rows(
    columns: MappedTable,
    options: ReadOptions,
    malformed_rows: list[SkippedItem],
    source_data: SourceData,
) -> Iterator[Row]:
    expected_values = {
        columns.table.find_heading(name)
        or columns.headings.get(name)
        or columns.require_heading(name): fold_text(value)
        for name, value in options.where.items()
    }
    for row in columns.table.iter_rows(malformed_rows):
        if not expected_values or all(
            fold_text(row.cells[heading]) == value for heading, value in expected_values.items()
        ):
            yield row
        else:
            source_data.left_out["not chosen by --where"] += 1


def _build_record(
    columns: MappedTable,
    cells: dict[str, str],
    makers: tuple[Maker, ...],
    metadata: dict[str, str],
    resolve_image: Callable[[str], str],
) -> Record:
    if "image" not in cells:
        raise InputError(f"The row has no image in column {columns.headings['image']}.")
    earliest, latest = _parse_year_range(cells)
    id = cells.get("id", "")
    return Record(
        image=resolve_image(cells["image"]),
        key=_parse_key(cells),
        title=_parse_title(cells),
        makers=makers,
        date=cells.get("date"),
        earliest=earliest,
        latest=latest,
        styles=split_list_cell(cells.get("style", "")),
        collection=cells.get("collection"),
        accession=cells.get("accession"),
        uris=(uri,) if "/" in id and (uri := parse_entity_uri(id)) else (),
        page=cells.get("page"),
        rights=cells.get("rights"),
        credit=cells.get("credit"),
        metadata=metadata,
    )


@lru_cache(maxsize=1 << 16)
def _parse_maker_cells(values: tuple[str | None, ...]) -> tuple[tuple[Maker, ...], list[str]]:
    """Return the makers in the `values` of _MAKER_FIELDS, and the values that failed to parse."""
    cells = {f: value for f, value in zip(_MAKER_FIELDS, values, strict=True) if value is not None}
    makers = parse_attributed_makers(cells.get("artist", ""), cells.get("attribution", ""))
    if len(makers) == 1 and not _BIOGRAPHY_FIELDS.isdisjoint(cells):
        makers = (add_biography_fields(makers[0], cells),)
    return makers, list(find_unparsed_cells(cells))


def _parse_year_range(cells: dict[str, str]) -> tuple[int | None, int | None]:
    """Return (earliest, latest) from the year columns, with the date text as a fallback."""
    parsed_range = parse_years(cells.get("date", ""))
    first, last = parse_year(cells.get("earliest", "")), parse_year(cells.get("latest", ""))
    if first and last:
        return min(first, last), max(first, last)
    if first:
        return first, max(first, parsed_range[1] or first)
    return (min(last, parsed_range[0] or last), last) if last else parsed_range


def _report_unlisted_images(table: Path, source_data: SourceData) -> None:
    paths = {record.image or "" for record in source_data.records}
    unlisted_paths = [
        path
        for path in walk_directory(table.parent).file_paths
        if path not in paths and Path(path).suffix.lower() in IMAGE_SUFFIXES
    ]
    # Compare file ids, because paths to one file may differ in case or go through a symlink.
    listed_file_ids = set(map(_get_file_id, paths)) if unlisted_paths else set()
    source_data.skipped += (
        SkippedItem(
            image_path, f"No valid row of {table.name} refers to it. Add a row to ingest it."
        )
        for image_path in unlisted_paths
        if _get_file_id(image_path) not in listed_file_ids
    )


def _get_file_id(path: str) -> object:
    try:
        status = Path(path).stat()
    except OSError:
        return path
    return status.st_dev, status.st_ino or path
