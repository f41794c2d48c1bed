"""`paragone export`."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from paragone.errors import InputError
from paragone_cli.options import (
    ForceOption,
    FromYearOption,
    HomeOption,
    ToYearOption,
    check_overwrite,
)


class ExportFormat(StrEnum):
    LINKED_ART = "linked-art"
    LINKED_ART_LINES = "linked-art-lines"
    TURTLE = "turtle"
    GRAPHML = "graphml"
    CSV = "csv"
    PARQUET = "parquet"
    CONTEXT = "context"
    CYPHER = "cypher"


def run_export(
    format: Annotated[ExportFormat, typer.Argument(case_sensitive=False)],
    to: Annotated[
        Path | None, typer.Argument(help="Output file. Default: standard output.")
    ] = None,
    of: Annotated[
        str | None,
        typer.Option(
            help="For csv and parquet: paintings (the default), artists, links, influences, "
            "resemblances, evidence, details or reviews. "
            "For graphml: influences (the default), resemblances or links."
        ),
    ] = None,
    originals: Annotated[
        bool, typer.Option("--originals", help="Refer to each image by its original path or URL.")
    ] = False,
    influencer: Annotated[
        str | None, typer.Option(help="With --of evidence: only this source, by name or id.")
    ] = None,
    influenced: Annotated[
        str | None, typer.Option(help="With --of evidence: only this artist's sources.")
    ] = None,
    first: Annotated[
        int | None,
        typer.Option(min=1, help="With --of evidence: pairs for each influence. Default: 3."),
    ] = None,
    lens: Annotated[
        str | None, typer.Option(help="With --of evidence: the nearest pairs under this lens.")
    ] = None,
    from_year: FromYearOption = None,
    to_year: ToYearOption = None,
    force: ForceOption = False,
    home: HomeOption = None,
) -> None:
    """Export the collection as linked data, a graph or a table.

    `context` is Linked Art's JSON-LD context, for offline use. `cypher` is a directory of saved
    queries and a style sheet for Neo4j Browser.
    """
    to = None if to is None or str(to) == "-" else to.expanduser()
    evidence_options: dict[str, Any] = {
        "influencer": influencer,
        "influenced": influenced,
        "first": first,
        "lens": lens,
        "from_year": from_year,
        "to_year": to_year,
    }
    evidence_options = {
        name: value for name, value in evidence_options.items() if value is not None
    }
    if evidence_options and of != "evidence":
        raise InputError(f"--{next(iter(evidence_options)).replace('_', '-')} needs --of evidence.")
    if format is ExportFormat.CYPHER:
        _export_cypher(to, force=force)
        return
    if to:
        check_overwrite(to, force=force)
    elif format is ExportFormat.PARQUET and sys.stdout.isatty():
        raise InputError("Parquet is binary and cannot go to a terminal. Specify an output file.")
    if format is ExportFormat.LINKED_ART and to and to.suffix.lower() in (".jsonl", ".ndjson"):
        format = ExportFormat.LINKED_ART_LINES

    import paragone
    from paragone.progress import ignore_progress
    from paragone.queries.export import resolve_writer
    from paragone_cli.terminal import print_message, show_progress_bar

    resolve_writer(format, of)  # Validate `format` and `of` before starting Neo4j.
    with paragone.open(home) as collection, show_progress_bar() as bar:
        file, progress = to or sys.stdout.buffer, bar if to else ignore_progress
        for name in evidence_options.keys() & {"influencer", "influenced"}:
            evidence_options[name] = collection.artist(evidence_options[name]).id
        evidence = paragone.EvidenceSelection(**evidence_options) if evidence_options else None
        collection.export(
            format, file, of=of, originals=originals, evidence=evidence, progress=progress
        )
    if to:
        print_message(f"Wrote {to}.", to_stderr=True)
    if not collection.settings.base_uri and format is not ExportFormat.CONTEXT and of != "reviews":
        base_uri = collection.settings.public_url
        print_message(
            f"Its URIs begin with {base_uri}. Set PARAGONE_BASE_URI before publishing.",
            to_stderr=True,
        )


def _export_cypher(output_directory: Path | None, *, force: bool) -> None:
    from paragone_cli.terminal import print_message
    from paragone_cypher.browser import load_browser_files

    if output_directory is None or output_directory.is_file():
        raise InputError("Specify an output directory, as in `paragone export cypher queries`.")
    files = {output_directory / name: content for name, content in load_browser_files().items()}
    for path in files:
        check_overwrite(path, force=force)
    output_directory.mkdir(parents=True, exist_ok=True)
    for path, content in files.items():
        path.write_bytes(content)
    print_message(
        f"Drag favorites.zip and paragone.grass from {output_directory} onto Neo4j Browser, "
        "one at a time."
    )
