"""The public entry point of an ingest, for notebooks and for `paragone ingest`."""

from collections.abc import Mapping, Sequence
from os import PathLike, fspath
from pathlib import Path

from paragone.errors import InputError
from paragone.progress import Progress, ignore_progress
from paragone.queries.arguments import require_list
from paragone.settings import load_settings
from paragone_ingest import pipeline
from paragone_ingest.record_merge import IngestOptions
from paragone_ingest.report import IngestReport
from paragone_ingest.sources.base import ReadOptions

__all__ = ["IngestError", "IngestReport", "ingest"]

PathInput = str | PathLike[str]


class IngestError(InputError):
    """No painting could be read, or a strict ingest skipped an item. `report` has the details."""

    def __init__(self, message: str, report: IngestReport) -> None:
        super().__init__(message)
        self.report = report
        # A traceback shows notes. The CLI prints the report instead.
        for item in report.skipped[:10]:
            self.add_note(f"{item.source}: {item.reason}")


def ingest(
    sources: PathInput | Sequence[PathInput] = (),
    *,
    home: PathInput | None = None,
    name: str | None = None,
    artists: PathInput | None = None,
    influences: PathInput | None = None,
    wikidata: bool = False,
    details: bool | None = None,
    preset: str | None = None,
    lenses: Sequence[str] = (),
    columns: Mapping[str, str] | None = None,
    column_map: PathInput | None = None,
    where: Mapping[str, str] | None = None,
    all_types: bool = False,
    images: PathInput | None = None,
    publish_columns: Sequence[str] = (),
    reset_options: bool = False,
    limit: int | None = None,
    dry_run: bool = False,
    prune: bool = False,
    force: bool = False,
    strict: bool = False,
    progress: Progress = ignore_progress,
) -> IngestReport:
    """Add or update paintings, and publish a new edition. Open collections see it at once.

    Args:
        sources: A directory, table, catalog, URL or search such as "chicago:monet", or a list of
            them. With none, pending reviews and the other arguments are applied.
        home: The collection's directory, which is created if needed. The default is PARAGONE_HOME.
        name: The name of the only source. Without `sources`, it is read from its last location.
        artists: A table of artists' life dates.
        influences: A table of documented influences.
        wikidata: Whether to fill in life dates and influences from Wikidata.
        details: Whether to keep a detail index. None applies the remembered choice.
        preset: "default", "castellano" or "saleh". None keeps the current preset.
        lenses: Lenses to add to the preset, such as "hog+lmnn".
        columns: A column heading for each field, such as `{"title": "Titel"}`.
        column_map: A column map file for a custom catalog.
        where: Read only the rows that have these values, by column heading.
        all_types: Whether to include museum objects that are not paintings.
        images: The directory that contains the records' images.
        publish_columns: Headings of further columns that requests without a token may see.
        reset_options: Whether to forget the options that the sources remember.
        limit: The maximum number of records to read.
        dry_run: Whether to report what would change, and write nothing.
        prune: Whether to remove the paintings that the sources no longer list.
        force: Whether to prune even if a source has lost many of its paintings.
        strict: Whether a skipped row or image is an error. The rest is still ingested.
        progress: Called with a stage name, the completed count and the total count.

    Returns:
        The report that `paragone ingest` prints.

    Raises:
        IngestError: If no painting could be read, or `strict` is set and an item was skipped.
        ParagoneError: BAD_INPUT for an invalid source or argument; BAD_HOME if another ingest is
            running; UNAVAILABLE if a store or a remote source is unreachable.
    """
    if limit is not None and limit < 1:
        raise InputError(f"`limit` must be at least 1; got {limit}.")
    locations = [sources] if isinstance(sources, str | PathLike) else sources
    options = IngestOptions(
        sources=[fspath(location) for location in locations],
        name=name,
        read_options=ReadOptions(
            columns=_require_mapping("columns", columns),
            column_map=_to_path(column_map),
            where=_require_mapping("where", where),
            all_types=all_types,
            images=_to_path(images),
            public_columns=require_list("publish_columns", publish_columns),
            limit=limit,
        ),
        reset_options=reset_options,
        artists=_to_path(artists),
        influences=_to_path(influences),
        wikidata=wikidata,
        preset=preset,
        lenses=require_list("lenses", lenses),
        prune=prune,
        force=force,
        details=details,
    )
    run = pipeline.run_dry_ingest if dry_run else pipeline.run_ingest
    report = run(options, load_settings(_to_path(home)), progress)
    if report.is_empty:
        raise IngestError("No painting could be read, so nothing was changed.", report)
    if strict and report.skipped:
        outcome = "Nothing was changed" if dry_run else "The rest was ingested"
        raise IngestError(f"--strict: items skipped: {len(report.skipped):,}. {outcome}.", report)
    return report


def _to_path(path: PathInput | None) -> Path | None:
    return None if path is None else Path(path).expanduser()


def _require_mapping(name: str, values: Mapping[str, str] | None) -> dict[str, str]:
    if not isinstance(values, Mapping | None):
        raise InputError(f"`{name}` must be a dict, such as {{'name': 'value'}}; got {values!r}.")
    return {key: str(value) for key, value in (values or {}).items()}
