"""Generate paintings.csv and artists.csv templates for an image directory."""

import re
from pathlib import Path

from paragone.errors import InputError
from paragone.formats.csv_writer import write_csv
from paragone.model.records import Attribution, Record
from paragone.parsing.makers import parse_makers
from paragone.parsing.names import build_name_key
from paragone_ingest.sources.base import ReadOptions
from paragone_ingest.sources.directory import read_image_directory
from paragone_ingest.sources.image_metadata import read_embedded_metadata
from paragone_ingest.sources.tables import find_table

_PAINTING_COLUMNS = ("image", "artist", "title", "date", "style", "rights")
_ARTIST_COLUMNS = ("name", "born", "died", "nationality", "wikidata", "ulan")


def write_table_templates(directory: Path) -> list[Path]:
    """Write the tables that are missing from `directory` and return their paths."""
    if not directory.is_dir():
        raise InputError(f"--draft-table requires a directory of images; got {directory}.")
    directory = directory.resolve()
    paintings_table, artists_table = (
        find_table(stem, directory) for stem in ("paintings", "artists")
    )
    if paintings_table and artists_table:
        raise InputError(
            f"{directory} already has {paintings_table.name} and {artists_table.name}, "
            "which are never "
            "overwritten. Move or delete them to generate new ones."
        )
    records = read_image_directory(directory, ReadOptions()).records
    makers = [maker for record in records for maker in record.makers]
    templates: dict[Path, tuple[tuple[str, ...], list[list[object]]]] = {}
    if not paintings_table:
        inferred_rows = [_infer_row(record, directory) for record in records]
        makers += (maker for row in inferred_rows for maker in parse_makers(row.get("artist", "")))
        templates[directory / "paintings.csv"] = (
            _PAINTING_COLUMNS,
            [[row.get(column) for column in _PAINTING_COLUMNS] for row in inferred_rows],
        )
    if not artists_table:
        maker_by_key = {
            build_name_key(maker.name): maker for maker in reversed(makers) if maker.is_person
        }
        templates[directory / "artists.csv"] = (
            _ARTIST_COLUMNS,
            [
                [m.name, m.born, m.died, m.nationality, None, None]
                for _, m in sorted(maker_by_key.items())
            ],
        )
    try:
        for path, (columns, rows) in templates.items():
            write_csv(path, columns, rows)
    except OSError as error:
        raise InputError(
            f"Cannot write table templates to {directory}: {error.strerror}."
        ) from error
    return list(templates)


def _infer_row(record: Record, directory: Path) -> dict[str, str]:
    """Infer a table row. Precedence: directory name, embedded metadata, then file name."""
    image_path = Path(record.image or "")
    row = {"title": record.title or "", "date": record.date or ""}
    if not record.makers and " - " in row["title"]:
        name, _, title = row["title"].partition(" - ")
        if not re.search(r"\d", name):
            row |= {"artist": name, "title": title}
    row |= read_embedded_metadata(image_path)
    for maker in record.makers:
        is_unqualified = maker.attribution is Attribution.BY
        row["artist"] = maker.name if is_unqualified else f"{maker.attribution} {maker.name}"
    return row | {
        "image": image_path.relative_to(directory).as_posix(),
        # Use an en dash: spreadsheets parse "1905-06" as a date in June.
        "date": re.sub(r"^(\d{4})-(\d\d)$", r"\1–\2", row["date"]),
        "style": "; ".join(record.styles),
    }
