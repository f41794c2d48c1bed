"""Combine the options of an ingest with those that a source remembers."""

from dataclasses import replace
from pathlib import Path

from paragone.model.sources import Source, SourceOptions
from paragone.parsing.names import fold_text
from paragone_ingest.sources.base import ReadOptions
from paragone_ingest.sync.locations import relocate_path


def build_source_options(read_options: ReadOptions, artists: Path | None) -> SourceOptions:
    """Return the options to remember. `limit` applies to one ingest only."""
    return SourceOptions(
        where=read_options.where,
        columns=read_options.columns,
        column_map=_resolve_path(read_options.column_map),
        all_types=read_options.all_types,
        images=_resolve_path(read_options.images),
        artists=_resolve_path(artists),
        public_columns=tuple(read_options.public_columns),
    )


def apply_source_options(read_options: ReadOptions, options: SourceOptions) -> ReadOptions:
    return replace(
        read_options,
        where=options.where,
        columns=options.columns,
        column_map=Path(options.column_map) if options.column_map else None,
        all_types=options.all_types,
        images=Path(options.images) if options.images else None,
        public_columns=options.public_columns,
    )


def merge_source_options(source: Source, given: SourceOptions, location: str) -> SourceOptions:
    """Add `given` to the options of `source`, which is now read from `location`.

    A filter replaces only the filter on the same column, so that no withheld row is published.
    """

    def follow_source(path: str | None) -> str | None:
        relocated = path and relocate_path(path, source.location, location)
        return relocated if relocated and Path(relocated).exists() else path

    remembered = source.options
    return SourceOptions(
        where=_merge_assignments(remembered.where, given.where),
        columns=_merge_assignments(remembered.columns, given.columns),
        column_map=given.column_map or follow_source(remembered.column_map),
        all_types=given.all_types or remembered.all_types,
        images=given.images or follow_source(remembered.images),
        artists=given.artists or follow_source(remembered.artists),
        public_columns=tuple(dict.fromkeys((*remembered.public_columns, *given.public_columns))),
    )


def _merge_assignments(remembered: dict[str, str], given: dict[str, str]) -> dict[str, str]:
    assignments = (*remembered.items(), *given.items())
    return dict({fold_text(name): (name, value) for name, value in assignments}.values())


def _resolve_path(path: Path | None) -> str | None:
    # Keep a final symlink, such as latest.csv, whose target changes between ingests.
    return str(path.parent.resolve() / path.name) if path else None
