"""Merge the records read from sources into the stored paintings."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from paragone.errors import InputError, ParagoneError
from paragone.lenses import Preset, get_preset
from paragone.model.edition import Edition
from paragone.model.records import ImageInfo, Record, SkippedItem, StoredRecord
from paragone.model.reviews import Review
from paragone.model.sources import Source
from paragone.progress import Progress
from paragone_ingest.artists.image_matching import VectorLoader
from paragone_ingest.downloads import Downloader
from paragone_ingest.edition_data import EditionData, build_edition_data
from paragone_ingest.record_matching import IncomingRecord, match_records
from paragone_ingest.report import IngestReport, format_record_location
from paragone_ingest.sources.base import ReadOptions, SourceData
from paragone_ingest.sources.dispatch import read_source
from paragone_ingest.stored_state import StoredState
from paragone_ingest.sync.locations import relocate_path
from paragone_ingest.sync.registry import SourceRegistry, validate_source_name

ImageResult = ImageInfo | ParagoneError
"""A record's image, or the error that prevented reading it."""


@dataclass(frozen=True, kw_only=True)
class IngestOptions:
    """Ingest options. With no `sources`, only reviews and the other options are applied."""

    sources: Sequence[str] = ()
    name: str | None = None
    """The name of the only source. With no `sources`, it is read from its last location."""
    read_options: ReadOptions = field(default_factory=ReadOptions)
    reset_options: bool = False
    """Whether to forget the sources' remembered options."""
    reader: Callable[[str, ReadOptions, Downloader, Progress], SourceData] = read_source
    artists: Path | None = None
    influences: Path | None = None
    wikidata: bool = False
    preset: str | None = None
    lenses: Sequence[str] = ()
    prune: bool = False
    force: bool = False
    details: bool | None = None
    """Whether to keep a detail index. None applies the remembered choice."""

    def validate(self) -> None:
        self.resolve_preset(None)
        if self.name is not None:
            validate_source_name(self.name)
            if len(self.sources) > 1:
                raise InputError(
                    f"--name applies to one source; got {len(self.sources)}. Ingest each alone."
                )

    def resolve_preset(self, edition: Edition | None) -> Preset:
        """Return the requested preset, defaulting to the preset and added lenses of `edition`."""
        if edition and not self.preset:
            return edition.resolved_preset.with_lenses(self.lenses)
        return get_preset(self.preset or "default").with_lenses(self.lenses)


class SourceRead(NamedTuple):
    """The records read from one source. `previous` is the source before the read, unless new."""

    source_id: str
    previous: Source | None
    data: SourceData


class RecordMerger:
    """Merges records into an in-memory copy of the stored paintings. Writes nothing."""

    def __init__(self, stored: StoredState, registry: SourceRegistry, report: IngestReport) -> None:
        self.stored, self.registry, self.report = stored, registry, report
        self.paintings: dict[str, StoredRecord] = dict(stored.paintings)
        self.previous_tombstones = {
            tombstone.id: tombstone
            for source in stored.sources.values()
            for tombstone in source.tombstones
        }
        self._tombstones = dict(self.previous_tombstones)
        self._shadowed = {
            (record.source, record.id): record
            for source in stored.sources.values()
            for record in source.shadowed_records
        }
        self._read_ids: set[str] = set()
        self._listed_ids: set[str] = set()
        self.records: list[tuple[str, Record]] = []
        """(id, record) for every record read, including those without an image."""

    def merge_records(self, read: SourceRead, image_results: Sequence[ImageResult]) -> None:
        """Merge `read`. A stored painting whose row or image is unreadable is left unchanged."""
        source_id, records = read.source_id, read.data.records
        incoming_records = [
            IncomingRecord(
                source_id, record, result.digest if isinstance(result, ImageInfo) else None
            )
            for record, result in zip(records, image_results, strict=True)
        ]
        incoming_records += [IncomingRecord(source_id, r, None) for r in read.data.skipped_records]
        candidates = self._build_candidates(read)
        ids = match_records(
            incoming_records,
            candidates,
            self._tombstones,
            has_new_keys=self._has_new_keys(read, candidates.values()),
        )
        self._listed_ids.update(ids)
        for id, record, result in zip(ids, records, image_results, strict=False):
            self.records.append((id, record))
            if isinstance(result, ImageInfo):
                self._save_painting(
                    StoredRecord(id=id, source=source_id, record=record, picture=result)
                )
            else:
                location = format_record_location(record, read.data.source)
                self.report.skipped.append(SkippedItem(location, str(result)))

    def prune_source(self, read: SourceRead, *, force: bool) -> None:
        """Remove paintings that the source no longer lists. Large removals require `force`."""
        location = read.data.source
        painting_count = sum(p.source == read.source_id for p in self.stored.paintings.values())
        removed_ids = self._list_unlisted_ids(read.source_id)
        if removed_ids and not read.data.complete:
            raise InputError(
                f"{location} was only partly read, so it cannot be pruned. Nothing was changed.\n"
                "Ingest it without --prune to see what is missing."
            )
        if len(removed_ids) > min(painting_count / 2, max(painting_count / 5, 20)) and not force:
            raise InputError(
                f"{location} has lost {len(removed_ids)} of its {painting_count} paintings, so "
                "nothing was changed.\nPass --force to remove them."
            )
        self._remove_paintings(removed_ids)
        for source_id, id in list(self._shadowed) if read.data.complete else ():
            if source_id == read.source_id and id not in self._listed_ids:
                del self._shadowed[source_id, id]
                owner = self.registry.sources[self.paintings[id].source]
                self.report.notes.append(
                    f"{location} no longer lists painting {id}, which is kept because source "
                    f"{owner.name} does."
                )

    def report_unlisted_paintings(self, read: SourceRead) -> None:
        if read.data.complete and (ids := self._list_unlisted_ids(read.source_id)):
            self.report.notes.append(
                f"Paintings that {read.data.source} no longer lists, but that remain in the "
                f"collection: {len(ids):,}. To remove them, pass --prune."
            )

    def remove_source(self, source_id: str) -> None:
        """Remove the source's paintings, except those that another source also lists."""
        self._shadowed = {key: r for key, r in self._shadowed.items() if r.source != source_id}
        for record in list(self._shadowed.values()):
            if self.paintings[record.id].source == source_id:
                self.paintings[record.id] = self._shadowed.pop((record.source, record.id))
                self._read_ids.add(record.id)
        self._remove_paintings(self._list_unlisted_ids(source_id))
        self.registry.save(replace(self.registry.sources[source_id], is_removed=True))

    def count_changes(self) -> None:
        report = self.report
        for id in sorted(self._read_ids):
            old, new = self.stored.paintings.get(id), self.paintings[id]
            if old is None:
                report.added_ids.append(id)
            elif old is new or (old.record, old.picture.digest) == (new.record, new.picture.digest):
                report.unchanged += 1
            else:
                report.updated_ids.append(id)
        report.removed_ids = sorted(self.stored.paintings.keys() - self.paintings.keys())
        report.added, report.updated = len(report.added_ids), len(report.updated_ids)
        report.removed = len(report.removed_ids)

    def to_edition_data(
        self, reviews: Sequence[Review], load_vectors: VectorLoader | None = None
    ) -> EditionData:
        """Build the edition data. A source whose paintings have all moved elsewhere is removed."""
        tombstones = _group_by_source(self._tombstones.values())
        shadowed = _group_by_source(self._shadowed.values())
        painting_counts = Counter(
            painting.source for painting in (*self.paintings.values(), *self._shadowed.values())
        )
        registry = SourceRegistry(self.registry.sources)
        for source in self.registry.sources.values():
            registry.save(
                replace(
                    source,
                    painting_count=painting_counts[source.id],
                    tombstones=tombstones.get(source.id, ()),
                    shadowed_records=shadowed.get(source.id, ()),
                )
            )
            if source.is_removed or (source.painting_count and not painting_counts[source.id]):
                registry.mark_removed(source.id)
        return build_edition_data(
            self.paintings,
            registry.sources.values(),
            self.stored.unreviewed_artists,
            reviews,
            load_vectors,
        )

    def _build_candidates(self, read: SourceRead) -> dict[str, StoredRecord]:
        """Return every known painting, as the source of `read` last described it if it did."""
        own_records = {r.id: r for r in self._shadowed.values() if r.source == read.source_id}
        candidates = self.paintings | own_records | self._tombstones
        if not read.previous or read.previous.location == read.data.source:
            return candidates
        images = {record.image for record in read.data.records}
        for id, painting in candidates.items():
            image = painting.record.image
            if painting.source == read.source_id and image and image not in images:
                image = relocate_path(image, read.previous.location, read.data.source)
                candidates[id] = replace(painting, record=replace(painting.record, image=image))
        return candidates

    def _has_new_keys(self, read: SourceRead, candidates: Iterable[StoredRecord]) -> bool:
        if not read.previous:
            return False
        options = self.registry.sources[read.source_id].options
        if options.columns.get("id") != read.previous.options.columns.get("id"):
            return True
        catalogs = {p.record.catalog for p in candidates if p.source == read.source_id}
        is_new_catalog = catalogs.isdisjoint(record.catalog for record in read.data.records)
        return bool(catalogs) and (
            is_new_catalog or options.column_map != read.previous.options.column_map
        )

    def _save_painting(self, painting: StoredRecord) -> None:
        old = self.paintings.get(painting.id)
        if old and old.source != painting.source and _is_shared(old.record, painting.record):
            self._shadowed[old.source, old.id] = old
        self._shadowed.pop((painting.source, painting.id), None)
        self._tombstones.pop(painting.id, None)
        self.paintings[painting.id] = painting
        if self.stored.paintings.get(painting.id) == painting:
            # This frees the duplicate, and later comparisons stop at the identity check.
            self.stored.paintings[painting.id] = painting
        self._read_ids.add(painting.id)

    def _list_unlisted_ids(self, source_id: str) -> list[str]:
        return [
            id
            for id, painting in self.paintings.items()
            if painting.source == source_id and id not in self._listed_ids
        ]

    def _remove_paintings(self, ids: Sequence[str]) -> None:
        for id in ids:
            self._tombstones[id] = _build_tombstone(self.paintings.pop(id))
        self._shadowed = {key: r for key, r in self._shadowed.items() if r.id in self.paintings}


def _is_shared(old: Record, new: Record) -> bool:
    """Return whether two sources list one painting, as opposed to its file having moved."""
    return old.image == new.image or bool(old.catalog and old.catalog == new.catalog)


def _build_tombstone(painting: StoredRecord) -> StoredRecord:
    record = painting.record
    identifiers = Record(
        image=record.image,
        key=record.key,
        catalog=record.catalog,
        title=record.title,
        collection=record.collection,
        accession=record.accession,
        uris=record.uris,
    )
    return replace(painting, record=identifiers)


def _group_by_source(records: Iterable[StoredRecord]) -> dict[str, tuple[StoredRecord, ...]]:
    groups = defaultdict(list)
    for record in sorted(records, key=lambda record: record.id):
        groups[record.source].append(record)
    return {source_id: tuple(group) for source_id, group in groups.items()}
