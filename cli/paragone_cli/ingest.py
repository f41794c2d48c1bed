"""`paragone ingest`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from paragone.errors import InputError
from paragone_cli.options import HomeOption, JsonOption, split_assignments


def run_ingest(
    sources: Annotated[
        list[str] | None,
        typer.Argument(help="Directories, tables, catalogs, URLs, or searches like chicago:monet."),
    ] = None,
    name: Annotated[
        str | None,
        Option(help="The source's name. Without a location, it is read from its last one."),
    ] = None,
    artists: Annotated[Path | None, Option(help="A table of artists' life dates.")] = None,
    influences: Annotated[Path | None, Option(help="A table of documented influences.")] = None,
    wikidata: Annotated[
        bool, Option("--wikidata", help="Fill in life dates and influences from Wikidata.")
    ] = False,
    details: Annotated[
        bool | None,
        Option(
            "--details/--no-details",
            help="Index the figures and motifs within paintings, or delete that index. Remembered.",
        ),
    ] = None,
    preset: Annotated[str | None, Option(help="default, castellano or saleh.")] = None,
    lens: Annotated[list[str] | None, Option(help="Add a lens, such as hog+lmnn.")] = None,
    column: Annotated[
        list[str] | None, Option(metavar="FIELD=HEADING", help="Map a field to a table column.")
    ] = None,
    column_map: Annotated[Path | None, Option(help="Column map file for a custom catalog.")] = None,
    where: Annotated[
        list[str] | None, Option(metavar="COLUMN=VALUE", help="Read only the matching rows.")
    ] = None,
    all_types: Annotated[
        bool, Option("--all-types", help="Include museum objects that are not paintings.")
    ] = False,
    images: Annotated[Path | None, Option(help="Directory containing the records' images.")] = None,
    publish_column: Annotated[
        list[str] | None,
        Option(metavar="COLUMN", help="Show this column to requests without a token."),
    ] = None,
    reset_options: Annotated[
        bool, Option("--reset-options", help="Forget the options that these sources remember.")
    ] = False,
    limit: Annotated[int | None, Option(min=1, help="Read at most this many records.")] = None,
    draft_table: Annotated[
        bool,
        Option("--draft-table", help="Write editable tables for a directory instead of ingesting."),
    ] = False,
    dry_run: Annotated[bool, Option("--dry-run", help="Show what would change.")] = False,
    prune: Annotated[
        bool, Option("--prune", help="Remove paintings that are no longer in these sources.")
    ] = False,
    force: Annotated[
        bool, Option("--force", help="Prune even if a source has lost many of its paintings.")
    ] = False,
    strict: Annotated[
        bool, Option("--strict", help="Exit with status 1 if any row or image was skipped.")
    ] = False,
    as_json: JsonOption = False,
    home: HomeOption = None,
) -> None:
    """Add or update paintings, and publish a new edition.

    A source remembers its options. With no source, apply pending reviews, a new preset, or
    tables of artists and influences.
    """
    if draft_table:
        return _write_table_templates(sources or [])

    from paragone.settings import load_settings
    from paragone_cli.reports import print_report, serialize_report, write_skipped_items
    from paragone_cli.terminal import print_json, show_progress_bar
    from paragone_ingest.api import IngestError, IngestReport, ingest

    def show_report(report: IngestReport) -> None:
        skipped_file = None if dry_run else write_skipped_items(report, load_settings(home).home)
        if as_json:
            print_json(serialize_report(report))
        else:
            print_report(report, skipped_file)

    try:
        with show_progress_bar() as progress:
            report = ingest(
                sources or (),
                home=home,
                name=name,
                artists=artists,
                influences=influences,
                wikidata=wikidata,
                details=details,
                preset=preset,
                lenses=lens or (),
                columns=dict(split_assignments("--column", column)),
                column_map=column_map,
                where=dict(split_assignments("--where", where)),
                all_types=all_types,
                images=images,
                publish_columns=publish_column or (),
                reset_options=reset_options,
                limit=limit,
                dry_run=dry_run,
                prune=prune,
                force=force,
                strict=strict,
                progress=progress,
            )
    except IngestError as error:
        show_report(error.report)
        raise
    return show_report(report)


def _write_table_templates(directories: list[str]) -> None:
    from paragone_cli.terminal import print_message
    from paragone_ingest.table_templates import write_table_templates

    if not directories:
        raise InputError("--draft-table requires at least one directory argument.")
    for directory in directories:
        for table in write_table_templates(Path(directory).expanduser()):
            print_message(f"Wrote {table}")
    print_message(
        "Correct the inferred values in a spreadsheet, then ingest without --draft-table."
    )
