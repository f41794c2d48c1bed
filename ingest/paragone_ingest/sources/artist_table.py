"""Read a table of artists: life dates, nationality, styles and authority ids."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from paragone.errors import InputError
from paragone.model.records import Biography, SkippedItem
from paragone.parsing.authorities import AUTHORITIES
from paragone.parsing.dates import parse_life_dates, parse_year
from paragone.parsing.makers import parse_maker
from paragone.parsing.names import fold_text
from paragone_ingest.sources.base import SourceData
from paragone_ingest.sources.cell_values import split_list_cell
from paragone_ingest.sources.column_profiles import MIN_FIT, compute_fit, guess_column
from paragone_ingest.sources.columns import MappedTable, build_unparsed_notes, parse_authority_uris
from paragone_ingest.sources.headings import ARTIST_ALIASES

_YEAR_FIELDS = ("born", "died", "active_from", "active_to")
_FIELDS = (*_YEAR_FIELDS, "name", "nationality", "uris")
_TOTAL_PATTERN = re.compile(
    r"(?:(?:grand |sub ?)?totals?|totale|totaa?l|totalt|total general|sum|summe|summa|somme|i alt"
    r"|(?:ins)?gesamt(?:ergebnis)?|razem|celkem|osszesen|yhteensa|итого|всего|[合总總][计計])"
    r"(?: \d+)*(?: artists)?(?: \d+)*"
)


def read_artist_table(path: Path) -> SourceData:
    columns = MappedTable(path, ARTIST_ALIASES)
    source_data = SourceData(source=str(path.resolve()), notes=columns.table.build_notes())
    source_data.notes += _infer_columns(columns)
    unparsed_cells: list[str] = []
    for row in columns.table.iter_rows(source_data.skipped):
        cells = columns.get_cells(row)
        if _TOTAL_PATTERN.fullmatch(fold_text(cells.get("name") or cells.get("surname", ""))):
            source_data.notes.append(
                f"{columns.table.describe_row(row)} is a total, not an artist."
            )
            continue
        unparsed_cells += find_unparsed_cells(cells)
        try:
            source_data.biographies.append(_parse_biography(cells))
        except InputError as error:
            source_data.skipped.append(SkippedItem(columns.table.describe_row(row), str(error)))
    source_data.notes += build_unparsed_notes(path, unparsed_cells)
    source_data.complete = not source_data.skipped
    return source_data


def _infer_columns(columns: MappedTable) -> list[str]:
    """Map the name and URI columns that no heading matched. Return notes on uncertain ones."""
    headings, table_name, notes = columns.headings, columns.table.path.name, []
    if headings.keys().isdisjoint(("name", "surname")):
        guess = guess_column("artist", columns.unmapped_samples)
        if not (guess and guess.is_unique):
            raise columns.build_missing_column_error(
                "name column", 'Rename the artist column to "name".'
            )
        headings["name"] = guess.heading
        notes.append(f"In {table_name}, the column {guess.heading} was read as the name.")
    if uri_heading := columns.find_uri_heading("name"):
        headings.setdefault("uri", uri_heading)
    date_headings = [
        heading
        for heading, values in columns.unmapped_samples.items()
        if compute_fit("date", values) >= MIN_FIT
    ]
    if date_headings and "years" not in headings and not headings.keys() >= {"born", "died"}:
        notes.append(
            f"{table_name} has dates under unrecognised headings: {', '.join(date_headings)}. "
            'If they are life dates, use the headings "born" and "died", or "years".'
        )
    return notes


def find_unparsed_cells(cells: dict[str, str]) -> Iterator[str]:
    """Yield the values of year and authority id cells that cannot be parsed."""
    for field, cell in cells.items():
        if (
            (field in _YEAR_FIELDS and parse_year(cell) is None)
            or (field in ("years", "active") and not any(parse_life_dates(cell)))
            or (field in AUTHORITIES and not parse_authority_uris({field: cell}))
        ):
            yield cell


def _parse_biography(cells: dict[str, str]) -> Biography:
    surname = cells.get("surname", cells.get("name", ""))
    given_name = cells.get("given name", "")
    name = cells.get("name", surname)
    maker = parse_maker(name if given_name in name else f"{surname}, {given_name}")
    if maker is None:
        raise InputError("The row has no artist name.")
    biography = Biography(**{field: getattr(maker, field) for field in _FIELDS})
    return replace(
        add_biography_fields(biography, cells),
        styles=split_list_cell(cells.get("styles", "")),
        description=cells.get("description"),
    )


def add_biography_fields[Person: Biography](person: Person, cells: dict[str, str]) -> Person:
    """Return `person` updated with the dates, nationality and authority ids in `cells`."""
    years = {field: getattr(person, field) for field in _YEAR_FIELDS}
    for life_dates in (
        parse_life_dates(cells.get("years", "")),
        parse_life_dates(f"fl. {cells.get('active', '')}"),
    ):
        years |= {field: year for field, year in life_dates._asdict().items() if year is not None}
    years |= {field: year for field in _YEAR_FIELDS if (year := parse_year(cells.get(field, "")))}
    if years["born"] and years["died"] and years["died"] < years["born"]:
        raise InputError(f"Death year {years['died']} is before birth year {years['born']}.")
    return replace(
        person,
        **years,
        nationality=", ".join(split_list_cell(cells.get("nationality", ""))) or person.nationality,
        uris=parse_authority_uris(cells),
    )
