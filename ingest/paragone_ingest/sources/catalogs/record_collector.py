"""Collect the records of one source, applying the user's filters and limit."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from paragone.errors import InputError, LimitError, ParagoneError
from paragone.model.records import Record, SkippedItem
from paragone.parsing.names import fold_text
from paragone.progress import Progress
from paragone_ingest.downloads import Downloader
from paragone_ingest.downloads.urls import is_http_url
from paragone_ingest.sources.base import ReadOptions, SourceData
from paragone_ingest.sources.catalogs.local_image_index import LocalImageIndex
from paragone_ingest.sources.catalogs.location import DocumentLocation, resolve_remote_reference
from paragone_ingest.sources.column_profiles import (
    SAMPLE_SIZE,
    build_missing_field_note,
    guess_column,
)
from paragone_ingest.sources.image_paths import ImagePathResolver
from paragone_ingest.sources.tables import MAX_ROWS
from paragone_ingest.sources.walk import walk_directory

MAX_REPORTED_TYPES = 15


class RecordLimitReached(Exception):
    """Raised when `--limit` is reached and the source has more to read."""


@dataclass(slots=True)
class CandidateWork:
    """A work before filtering. Most are filtered out, so the record is built lazily."""

    location: DocumentLocation
    build_record: Callable[[], Record]
    get_column_values: Callable[[str], list[str]]
    """Returns the values of a column, for comparison with `--where`."""
    non_painting_type: str | None = None
    """The type of the work, if the catalog classifies it as something other than a painting."""


@dataclass
class RecordCollector:
    source_data: SourceData
    options: ReadOptions
    downloader: Downloader
    progress: Progress
    local_images: LocalImageIndex | None = None
    pending_links: list[str] = field(default_factory=list)
    """URLs and paths that documents link to and that have not been read yet."""
    visited_ids: set[str] = field(default_factory=set)
    """Ids of the documents that have been read."""
    entities_by_id: dict[str, dict[str, Any]] = field(default_factory=dict)
    """Linked Art people, groups and images, which works reference by id."""
    deferred_reads: list[Callable[[], None]] = field(default_factory=list)
    work_count: int = 0
    has_free_labels: bool = False
    """True if fields were recognised by their labels, as in IIIF, and so may have been missed."""
    _first_work: CandidateWork | None = None
    _path_resolvers: dict[Path, ImagePathResolver] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if self.options.images:
            self.local_images = LocalImageIndex(
                walk_directory(self.options.images.resolve()).image_paths
            )

    @property
    def remaining_capacity(self) -> int:
        """The number of records that can be added before the limit is reached."""
        return (self.options.limit or MAX_ROWS) - len(self.source_data.records)

    @property
    def only_paintings(self) -> bool:
        return not (self.options.all_types or self.options.where)

    def check_record_limit(self) -> None:
        """Raise if the record limit has been reached. Call before reading more input."""
        if self.remaining_capacity <= 0 and self.options.limit:
            raise RecordLimitReached
        if self.remaining_capacity <= 0:
            raise LimitError(f"The source has over {MAX_ROWS:,} records. Narrow it with --where.")

    def submit_work(self, work: CandidateWork) -> None:
        self.work_count += 1
        if self.work_count % 1000 == 1:
            self.progress("Reading catalogs", self.work_count, None)
        if self.work_count == 1:
            self._first_work = work
        if self.options.where:
            is_match = all(
                fold_text(value) in map(fold_text, work.get_column_values(column))
                for column, value in self.options.where.items()
            )
            if not is_match:
                self.source_data.left_out["not chosen by --where"] += 1
                return
            if work.non_painting_type and not self.options.all_types:
                self.add_note(
                    "--where also matched works that are not paintings. Add a type filter."
                )
        elif work.non_painting_type and self.only_paintings:
            self.source_data.left_out[work.non_painting_type] += 1
            return
        self._add_record(work)

    def enqueue_link(self, reference: str, location: DocumentLocation) -> None:
        with self.skip_on_error(str(location)):
            self.pending_links.append(self.resolve_reference(reference, location))

    def resolve_reference(self, reference: str, location: DocumentLocation) -> str:
        """Resolve `reference` to a URL or absolute path; raise `InputError` if not allowed."""
        if location.url:
            return resolve_remote_reference(location.url, reference)
        if is_http_url(reference):
            self.downloader.allow_origin(reference)
            return reference
        if (directory := location.path.parent) not in self._path_resolvers:
            source = Path(self.source_data.source)
            allowed_directories = [
                source if source.is_dir() else source.parent,
                self.options.images,
            ]
            self._path_resolvers[directory] = ImagePathResolver(
                [directory, *filter(None, allowed_directories)]
            )
        return self._path_resolvers[directory].resolve_image(reference)

    def add_note(self, note: str) -> None:
        if note not in self.source_data.notes:
            self.source_data.notes.append(note)

    def add_skipped_item(self, name: str, reason: str) -> None:
        self.source_data.skipped.append(SkippedItem(name, reason))

    @contextmanager
    def skip_on_error(self, name: str) -> Iterator[None]:
        """Record a `ParagoneError` raised in the block as a skipped item, and continue."""
        try:
            yield
        except ParagoneError as error:
            if len(self.source_data.records) >= MAX_ROWS:
                raise
            self.add_skipped_item(name, str(error))

    def finalize_source_data(self) -> SourceData:
        left_out, first_work = self.source_data.left_out, self._first_work
        # If the source has exactly one work, the user requested it: keep it regardless of type.
        if (
            first_work
            and self.work_count == 1
            and left_out.pop(first_work.non_painting_type or "", None)
        ):
            self._add_record(first_work)
        if (
            self.work_count
            and self.only_paintings
            and not (self.source_data.records or self.source_data.skipped)
        ):
            self.add_note(
                f"{self.source_data.source} has no paintings. --all-types reads every work."
            )
        if self.has_free_labels and self.source_data.records:
            self._report_missing_fields()
        for work_type, _ in left_out.most_common()[MAX_REPORTED_TYPES:]:
            left_out["other kinds"] += left_out.pop(work_type)
        self.source_data.complete &= not self.source_data.skipped
        return self.source_data

    def _report_missing_fields(self) -> None:
        records, samples = self.source_data.records, defaultdict(list)
        for record in records[:SAMPLE_SIZE]:
            for label, value in record.metadata.items():
                samples[label].append(value)
        for name, attribute in (("date", "date"), ("artist", "makers"), ("title", "title")):
            if not any(getattr(record, attribute) for record in records):
                guess = guess_column(name, samples)
                self.add_note(build_missing_field_note(self.source_data.source, name, guess))

    def _add_record(self, work: CandidateWork) -> None:
        self.check_record_limit()
        record = None
        try:
            record = work.build_record()
            image = self._resolve_image(record, work.location)
        except InputError as error:
            self.add_skipped_item(
                (record and (record.title or record.key)) or str(work.location), str(error)
            )
            return
        title = " ".join((record.title or "").replace("\0", " ").split()) or None
        if (image, title) != (record.image, record.title):
            record = replace(record, image=image, title=title)
        self.source_data.records.append(record)

    def _resolve_image(self, record: Record, location: DocumentLocation) -> str | None:
        """Return the record's local path, else a local image matched by id, else its URL."""
        if record.image and not (location.url or is_http_url(record.image)):
            return self.resolve_reference(record.image, location)
        local_path = self.local_images.find_image(record) if self.local_images else None
        if local_path or self.options.images or not record.image:
            return local_path
        return self.resolve_reference(record.image, location)


def build_candidate_work(
    location: DocumentLocation, record: Record, work_types: list[str], is_painting: bool
) -> CandidateWork:
    """Wrap a record from a non-tabular document, exposing its fields to `--where` as columns."""
    columns = {fold_text(label): [value] for label, value in record.metadata.items()} | {
        "title": [record.title or ""],
        "artist": [maker.name for maker in record.makers],
        "date": [record.date or ""],
        "collection": [record.collection or ""],
        "accession": [record.accession or ""],
        "type": work_types,
    }
    non_painting_type = work_types[0] if work_types and not is_painting else None
    return CandidateWork(
        location, lambda: record, lambda name: columns.get(fold_text(name), []), non_painting_type
    )
