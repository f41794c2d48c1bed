"""Read the locations of an ingest, each as a known or new source with its remembered options."""

import shlex
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from paragone.errors import InputError
from paragone.model.records import SkippedItem, StoredRecord
from paragone.model.sources import Source, SourceOptions
from paragone.progress import Progress
from paragone_ingest.downloads import Downloader
from paragone_ingest.record_merge import IngestOptions, SourceRead
from paragone_ingest.report import IngestReport, format_record_location
from paragone_ingest.sources.artist_table import read_artist_table
from paragone_ingest.sources.base import SourceData
from paragone_ingest.sources.dispatch import read_source, select_reader
from paragone_ingest.sources.influence_table import read_influence_table
from paragone_ingest.sources.tables import find_table
from paragone_ingest.stored_state import StoredState
from paragone_ingest.sync.identification import LocationReader, identify_source
from paragone_ingest.sync.locations import is_table, normalize_location
from paragone_ingest.sync.registry import SourceRegistry, is_directory_artist_table
from paragone_ingest.sync.source_options import apply_source_options, build_source_options


class SourceReader:
    """Reads what `options` names, and updates `registry` with all but the paintings."""

    def __init__(
        self,
        options: IngestOptions,
        stored: StoredState,
        downloader: Downloader,
        progress: Progress,
    ) -> None:
        self._options, self.registry = options, SourceRegistry(stored.sources)
        self._downloader, self._progress = downloader, progress
        self._given_options = build_source_options(options.read_options, options.artists)
        self._paintings_by_source: dict[str, list[StoredRecord]] = defaultdict(list)
        for painting in stored.paintings.values():
            self._paintings_by_source[painting.source].append(painting)
        for source in self.registry:
            self._paintings_by_source[source.id] += source.shadowed_records
        self.reads: list[SourceRead] = []
        self._tables: dict[str, SourceData] = {}
        """The tables of artists and influences that were read, by path."""

    def read_all_sources(self) -> IngestReport:
        """Fill `reads`, and return a report of what was skipped or excluded."""
        options = self._options
        arguments = {_resolve_location(argument, options): argument for argument in options.sources}
        if options.name and not arguments:
            source = self.registry.find_by_name(options.name)
            if source and self._paintings_by_source[source.id]:
                arguments = {source.location: source.location}
                self._downloader.allow_origin(source.location)
            elif not (options.artists or options.influences):
                raise InputError(
                    f"No source of paintings is named {options.name!r}. Pass its location too, or "
                    "see `paragone source list`."
                )
        for location, argument in arguments.items():
            self._read_paintings(location, argument)

        name = None if arguments else options.name
        if (artists := self._given_options.artists) and not arguments:
            self._save_artists(artists, name)
        if options.influences:
            self._save_influences(options.influences, None if options.artists else name)
        # Release the stored records, so that the merge can free them.
        self._paintings_by_source.clear()
        report = IngestReport.from_source_data(
            [*(read.data for read in self.reads), *self._tables.values()]
        )
        report.sources = [self.registry.sources[read.source_id].name for read in self.reads]
        return report

    def _read_paintings(self, location: str, argument: str) -> None:
        reader = LocationReader(
            location,
            argument,
            self._read_location,
            self._given_options,
            reset_options=self._options.reset_options,
        )
        previous, notes = identify_source(
            reader,
            self.registry,
            self._paintings_by_source,
            name=self._options.name,
            prune=self._options.prune,
        )
        source_data, options = reader.read_as_source(previous), reader.get_options(previous)
        source = previous or self.registry.build_source(source_data.source, self._options.name)
        if previous and options != self._given_options:
            notes.append(
                f"Source {source.name} is read with {shlex.join(options.to_arguments())}. "
                "To forget remembered options, pass --reset-options."
            )
        source = replace(
            source,
            name=self._options.name or source.name,
            location=source_data.source,
            options=options,
        )
        self.registry.save_catalog_data(source, source_data)
        notes += self._update_artist_tables(source.id, previous, source_data, location)
        source_data = _drop_duplicate_keys(replace(source_data, notes=notes + source_data.notes))
        self.reads.append(SourceRead(source.id, previous, source_data))

    def _save_artists(self, path: str, name: str | None) -> None:
        """Save a table of artists that is ingested without paintings."""
        table = self._read_artist_table(path)
        source = self.registry.find_table_owner(path) or self.registry.adopt_corrected_table(table)
        if not source or (name and source.location == path):
            source = replace(self._open_table_source(path, name), artist_tables={})
            self.registry.save(source)
        self.registry.save_artist_table(source.id, table)

    def _save_influences(self, path: Path, name: str | None) -> None:
        pairs, skipped = read_influence_table(path)
        location = str(path.resolve())
        self._tables[location] = table = SourceData(source=location, pairs=pairs, skipped=skipped)
        self.registry.save_catalog_data(self._open_table_source(location, name), table)

    def _read_location(self, argument: str, options: SourceOptions) -> SourceData:
        read_options = apply_source_options(self._options.read_options, options)
        return self._options.reader(argument, read_options, self._downloader, self._progress)

    def _update_artist_tables(
        self, source_id: str, previous: Source | None, source_data: SourceData, location: str
    ) -> list[str]:
        """Read the source's tables of artists again; return notes on those that are missing."""
        source, notes = self.registry.sources[source_id], []
        paths = dict.fromkeys(previous.artist_tables if previous else ())
        if previous and previous.options.artists not in (None, source.options.artists):
            paths.pop(previous.options.artists or "", None)
        if Path(directory := normalize_location(location)).is_dir():
            old_directory = normalize_location(previous.location) if previous else directory
            paths = {
                path: None for path in paths if not is_directory_artist_table(path, old_directory)
            }
            # A directory's own table is included even if its paintings come from another file.
            is_own_table = source_data.artist_table or is_table(source_data.source)
            if is_own_table and (table := find_table("artists", Path(directory))):
                paths[str(table)] = None
        if source.options.artists:
            paths[source.options.artists] = None
        kept_tables = {path: rows for path, rows in source.artist_tables.items() if path in paths}
        self.registry.save(replace(source, artist_tables=kept_tables))
        for path in paths:
            if path == source_data.artist_table:
                own_table = SourceData(source=path, biographies=source_data.biographies)
                self.registry.save_artist_table(source_id, own_table)
            elif path == self._given_options.artists or Path(path).exists():
                self.registry.save_artist_table(source_id, self._read_artist_table(path))
            else:
                notes.append(f"{path} is missing, so the artists last read from it are kept.")
        return notes

    def _read_artist_table(self, path: str) -> SourceData:
        if path not in self._tables:
            self._tables[path] = replace(read_artist_table(Path(path)), source=path)
        return self._tables[path]

    def _open_table_source(self, location: str, name: str | None) -> Source:
        """Return the source of a table of artists or influences that is ingested by itself."""
        named = self.registry.find_by_name(name) if name else None
        source = named or next(iter(self.registry.list_by_location(location)), None)
        if source and not self._paintings_by_source[source.id]:
            return replace(source, name=name or source.name, location=location)
        return self.registry.build_source(location, name)


def _resolve_location(argument: str, options: IngestOptions) -> str:
    """Return the canonical location of `argument`. A custom reader takes any text."""
    return select_reader(argument)[1] if options.reader is read_source else argument


def _drop_duplicate_keys(source_data: SourceData) -> SourceData:
    """Keep the first record per key. Pages of a changing catalog can repeat a key."""
    seen_keys, records, skipped = set(), [], [*source_data.skipped]
    for record in source_data.records:
        if record.key and (record.catalog, record.key) in seen_keys:
            reason = f"An earlier record has the same id, {record.key}."
            skipped.append(SkippedItem(format_record_location(record, source_data.source), reason))
        else:
            seen_keys.add((record.catalog, record.key))
            records.append(record)
    return replace(source_data, records=records, skipped=skipped)
