"""Identify the source that a location belongs to: by name, by location, or by its records."""

# Paths are strings, because a source may have a million records and constructing a `Path` is slow.
# ruff: noqa: PTH119

import os
import shlex
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from paragone.errors import InputError, ParagoneError
from paragone.model.records import Record, StoredRecord
from paragone.model.sources import Source, SourceOptions
from paragone.vision.image_loading import compute_image_digest
from paragone_ingest.downloads.urls import is_http_url
from paragone_ingest.sources.base import SourceData
from paragone_ingest.sync.locations import get_host, is_local, is_table
from paragone_ingest.sync.recognition import (
    GetDigest,
    Likelihood,
    Overlap,
    RecordIndex,
    estimate_likelihood,
)
from paragone_ingest.sync.registry import SourceRegistry
from paragone_ingest.sync.source_options import merge_source_options

PaintingsBySource = Mapping[str, Sequence[StoredRecord]]


@dataclass
class LocationReader:
    """Reads one location as any candidate source would, once for each distinct set of options."""

    location: str
    argument: str
    """The location as the user gave it. Unlike `location`, a URL may include credentials."""
    read_location: Callable[[str, SourceOptions], SourceData]
    given_options: SourceOptions
    reset_options: bool = False
    _results: dict[str, SourceData | InputError] = field(default_factory=dict)

    def get_options(self, source: Source | None) -> SourceOptions:
        if not source or self.reset_options:
            return self.given_options
        return merge_source_options(source, self.given_options, self.location)

    def try_read_as_source(self, source: Source | None) -> SourceData | InputError:
        options = self.get_options(source)
        cache_key = repr((self.argument, replace(options, artists=None)))
        if cache_key not in self._results:
            try:
                self._results[cache_key] = self.read_location(self.argument, options)
            except InputError as error:
                self._results[cache_key] = error
        return self._results[cache_key]

    def read_as_source(self, source: Source | None) -> SourceData:
        """Read the location with the options of `source`, or with only the given ones if None."""
        if isinstance(result := self.try_read_as_source(source), SourceData):
            return result
        if source and (options := self.get_options(source)) != self.given_options:
            raise type(result)(
                f"{result}\nSource {source.name} is read with "
                f"{shlex.join(options.to_arguments())}. To forget remembered options, pass "
                "--reset-options and those that still apply."
            )
        raise result


def identify_source(
    reader: LocationReader,
    registry: SourceRegistry,
    paintings_by_source: PaintingsBySource,
    *,
    name: str | None,
    prune: bool,
) -> tuple[Source | None, list[str]]:
    """Return the source of `reader.location`, or None for a new one, and notes for the report.

    Raises `InputError` if the location may or may not belong to a known source.
    """
    if name and (source := registry.find_by_name(name)):
        _redirect_to_table(reader, source)
        return source, []
    if known_sources := registry.list_by_location(reader.location):
        return _select_known_source(reader, known_sources, name)
    if name and not prune:
        return None, []

    candidates = _rank_candidates(reader, registry, paintings_by_source, prune=prune)
    best = [item for item in candidates if item.likelihood is candidates[0].likelihood]
    if not best or (name and best[0].likelihood is Likelihood.DOUBTFUL):
        return None, []
    source, overlap = best[0].source, best[0].overlap
    description = (
        f"{overlap.shared_count:,} of the {overlap.stored_count:,} paintings of source "
        f"{source.name}, last read from {source.location}"
    )
    is_evident = len(best) == 1 and best[0].likelihood > Likelihood.DOUBTFUL
    if not name and is_evident and _redirect_to_table(reader, source):
        return source, [f"{reader.argument} has {description}, so it is read as that source."]
    raise InputError(
        f"{reader.location} has {description}, and may be its next version. Nothing was changed.\n"
        f"To update that source, pass --name {shlex.quote(source.name)}. To add a separate "
        "source, pass --name with a new name, and omit --prune the first time."
    )


@dataclass(frozen=True)
class _Candidate:
    source: Source
    overlap: Overlap
    likelihood: Likelihood


def _select_known_source(
    reader: LocationReader, sources: Sequence[Source], name: str | None
) -> tuple[Source | None, list[str]]:
    """Select among the `sources` at the reader's location. An unused `name` renames the source."""
    where = reader.given_options.where
    if name and where and all(s.options.where not in ({}, where) for s in sources):
        return None, []
    if len(sources) > 1:
        names = ", ".join(source.name for source in sources)
        raise InputError(
            f"{reader.location} is the location of several sources: {names}. "
            "Select one with --name."
        )
    return sources[0], [f"Source {sources[0].name} is now named {name}."] if name else []


def _rank_candidates(
    reader: LocationReader,
    registry: SourceRegistry,
    paintings_by_source: PaintingsBySource,
    *,
    prune: bool,
) -> list[_Candidate]:
    """Return the sources that the location may belong to, most likely first."""
    sources = [
        source
        for source in registry
        if paintings_by_source.get(source.id) and _are_comparable(reader.location, source.location)
    ]
    get_digest = _build_digest_getter([p for s in sources for p in paintings_by_source[s.id]])
    indexes: dict[int, RecordIndex] = {}
    candidates = []
    for source in sources:
        unfiltered = reader.try_read_as_source(None)
        # Each set of options costs one more read, so try only those of the same host.
        is_same_host = get_host(reader.location) in (None, get_host(source.location))
        own_result = reader.try_read_as_source(source) if is_same_host else unfiltered
        source_data = own_result if isinstance(own_result, SourceData) else unfiltered
        if isinstance(source_data, InputError):
            continue
        if id(source_data) not in indexes:
            # Under the source's --images or column map, unrelated rows get its paths and catalog.
            own, given = reader.get_options(source), reader.given_options
            is_inherited = (own.images, own.column_map) != (given.images, given.column_map)
            indexes[id(source_data)] = RecordIndex(
                source_data.records,
                get_digest,
                requires_description=is_inherited and source_data is not unfiltered,
            )
        overlap = indexes[id(source_data)].measure_overlap(paintings_by_source[source.id])
        is_filtered = source.options.where and isinstance(unfiltered, SourceData)
        likelihood = estimate_likelihood(
            overlap,
            source,
            reader.location,
            prune=prune,
            has_withheld_rows=bool(
                is_filtered and _count_records(unfiltered) > overlap.incoming_count
            ),
        )
        if likelihood is not Likelihood.UNRELATED:
            candidates.append(_Candidate(source, overlap, likelihood))
    return sorted(candidates, key=lambda item: (-item.likelihood, -item.overlap.shared_count))


def _count_records(result: SourceData | InputError) -> int:
    return len(result.records) if isinstance(result, SourceData) else 0


def _are_comparable(location: str, other_location: str) -> bool:
    """Return False for museum searches, which are distinct even if their results overlap."""
    return all(is_local(text) or is_http_url(text) for text in (location, other_location))


def _redirect_to_table(reader: LocationReader, source: Source) -> bool:
    """Read the source's table instead of its directory of images, which has none of its metadata.

    Returns False if the location is such a directory and the table cannot be found.
    """
    directory, table = Path(reader.location), Path(source.location)
    if not (directory.is_dir() and is_table(source.location)) or is_table(reader.location):
        return True
    result = reader.try_read_as_source(None)
    if isinstance(result, SourceData) and any(record.catalog for record in result.records):
        return True
    is_same_directory = table.is_relative_to(directory) or source.options.images == reader.location
    table = table if is_same_directory else directory / table.name
    if table.is_file():
        reader.argument = str(table)
    return table.is_file()


def _build_digest_getter(paintings: Sequence[StoredRecord]) -> GetDigest:
    """Return a function that hashes only local images named like one of `paintings`."""
    digest_by_path = {painting.picture.path: painting.picture.digest for painting in paintings}
    file_names = {os.path.basename(path) for path in digest_by_path}

    @cache
    def compute_digest(path: str) -> str | None:
        if os.path.basename(path) in file_names and not is_http_url(path):
            with suppress(ParagoneError):
                return compute_image_digest(Path(path))
        return None

    def get_digest(record: Record) -> str | None:
        return record.image and (digest_by_path.get(record.image) or compute_digest(record.image))

    return get_digest
