"""An in-memory copy of a collection's sources, and the updates to their names and artists."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import chain, count
from pathlib import Path

from paragone.errors import InputError
from paragone.model.records import Biography
from paragone.model.sources import Source, generate_source_name
from paragone.parsing.names import build_name_key
from paragone_ingest.sources.base import SourceData
from paragone_ingest.sync.locations import normalize_location

MAX_NAME_LENGTH = 100
MAX_CORRECTION_YEARS = 10
"""Life dates that differ by more than this belong to a namesake."""


class SourceRegistry:
    def __init__(self, sources: Mapping[str, Source]) -> None:
        self.sources = dict(sources)
        """All sources by id, including removed ones."""

    def __iter__(self) -> Iterator[Source]:
        """Iterate over the sources that have not been removed."""
        return iter([source for source in self.sources.values() if not source.is_removed])

    def find_by_name(self, name: str) -> Source | None:
        return next((source for source in self if source.name.casefold() == name.casefold()), None)

    def list_by_location(self, location: str) -> list[Source]:
        normalized = normalize_location(location)
        return [source for source in self if normalize_location(source.location) == normalized]

    def build_source(self, location: str, name: str | None = None) -> Source:
        """Return an unsaved source with an unused id and, unless `name` is given, name."""
        ids = chain([location], (f"{location}#{number}" for number in count(2)))
        return Source(
            id=next(id for id in ids if id not in self.sources),
            name=name or generate_source_name(location, {s.name.casefold() for s in self}),
            location=location,
        )

    def save(self, source: Source) -> None:
        self.sources[source.id] = source

    def save_catalog_data(self, source: Source, source_data: SourceData) -> None:
        """Replace the source's biographies and pairs, or append to them after a partial read."""
        biographies = [] if source_data.artist_table else source_data.biographies
        pairs = source_data.pairs
        if not source_data.complete:
            biographies, pairs = [*source.biographies, *biographies], [*source.pairs, *pairs]
        self.save(
            replace(
                source,
                biographies=tuple(dict.fromkeys(biographies)),
                pairs=tuple(dict.fromkeys(pairs)),
            )
        )

    def save_artist_table(self, source_id: str, table: SourceData) -> None:
        """Store `table` in the source `source_id`, and update every other copy of it.

        An outdated copy would contradict corrected dates, and split the artist into namesakes.
        """
        path = table.source
        stored = self.sources[source_id].artist_tables.get(path, ())
        is_changed = stored != _update_biographies(stored, table)
        for source in self:
            tables = source.artist_tables
            if source.id == source_id or path in tables:
                tables = tables | {path: _update_biographies(tables.get(path, ()), table)}
            elif is_changed and list(tables) == [source.location]:
                # A table ingested by itself is not read again, so a later one corrects its dates.
                tables = {source.location: _clear_stale_dates(tables[source.location], table)}
            self.save(replace(source, artist_tables=tables))

    def find_table_owner(self, path: str) -> Source | None:
        return next((source for source in self if path in source.artist_tables), None)

    def adopt_corrected_table(self, table: SourceData) -> Source | None:
        """Make `table` the --artists of the source whose table it contains and corrects, if any."""
        names = {build_name_key(biography.name) for biography in table.biographies}
        for source in self:
            tables = dict(source.artist_tables)
            previous = tables.pop(source.options.artists or "", ())
            is_contained = all(build_name_key(biography.name) in names for biography in previous)
            if is_contained and _clear_stale_dates(previous, table) != previous:
                options = replace(source.options, artists=table.source)
                self.save(replace(source, options=options, artist_tables=tables))
                table.notes.append(
                    f"{table.source} replaces {source.options.artists} in source {source.name}."
                )
                return self.sources[source.id]
        return None

    def mark_removed(self, source_id: str) -> None:
        """Remove a source, keeping only what identifies its former paintings."""
        source = self.sources.pop(source_id)
        if source.tombstones or source.hidden_miniatures:
            self.sources[source_id] = Source(
                id=source.id,
                name=source.name,
                location=source.location,
                tombstones=source.tombstones,
                hidden_miniatures=source.hidden_miniatures,
                is_removed=True,
            )


def validate_source_name(name: str) -> None:
    if not (0 < len(name) <= MAX_NAME_LENGTH and name.isprintable() and name == name.strip()):
        raise InputError(
            f"--name must have 1 to {MAX_NAME_LENGTH} printable characters, with no space at "
            f"either end; got {name[:200]!r}."
        )


def is_directory_artist_table(path: str, directory: str) -> bool:
    return Path(path).stem.lower() == "artists" and str(Path(path).parent) == directory


def _update_biographies(
    previous: tuple[Biography, ...], table: SourceData
) -> tuple[Biography, ...]:
    """Return the table's biographies and, if it has invalid rows, the previous ones it lacks."""
    names = {build_name_key(biography.name) for biography in table.biographies}
    missing = [] if table.complete else [b for b in previous if build_name_key(b.name) not in names]
    return tuple(dict.fromkeys([*table.biographies, *missing]))


def _clear_stale_dates(previous: tuple[Biography, ...], table: SourceData) -> tuple[Biography, ...]:
    """Clear the life dates in `previous` for which `table` has different but similar ones."""
    current_by_name = {build_name_key(biography.name): biography for biography in table.biographies}

    def clear_dates(old: Biography) -> Biography:
        new = current_by_name.get(build_name_key(old.name), old)
        differences = {
            field: abs(old_year - new_year)
            for field in ("born", "died")
            if (old_year := getattr(old, field)) and (new_year := getattr(new, field))
        }
        if min(differences.values(), default=0) > MAX_CORRECTION_YEARS:
            return old
        return replace(
            old,
            born=None if differences.get("born") else old.born,
            died=None if differences.get("died") else old.died,
        )

    return tuple(map(clear_dates, previous))
