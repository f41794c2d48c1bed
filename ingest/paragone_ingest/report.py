"""The result of an ingest or a dry run."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from paragone.model.records import Record, SkippedItem
from paragone.queries.overview import build_notices
from paragone_ingest.edition_data import EditionData
from paragone_ingest.sources.base import SourceData
from paragone_ingest.visibility_report import build_visibility_report


class DetailCounts(NamedTuple):
    paintings: int
    matches: int
    motifs: int


@dataclass(kw_only=True)
class IngestReport:
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    removed: int = 0
    added_ids: list[str] = field(default_factory=list, repr=False)
    updated_ids: list[str] = field(default_factory=list, repr=False)
    removed_ids: list[str] = field(default_factory=list, repr=False)
    hidden_ids: list[str] = field(default_factory=list)
    """Paintings that the ingest hid because they are a hidden painting under another id."""
    sources: list[str] = field(default_factory=list)
    """Names of the sources of paintings that were read or removed."""
    public_columns: list[str] = field(default_factory=list)
    private_columns: list[str] = field(default_factory=list)
    skipped: list[SkippedItem] = field(default_factory=list)
    left_out: Counter[str] = field(default_factory=Counter)
    """Number of records excluded by the read options, by kind."""
    notes: list[str] = field(default_factory=list)
    edition: int | None = None
    """Number of the current edition after the ingest."""
    paintings: int = 0
    artists: int = 0
    details: DetailCounts | None = None
    """The contents of the detail index, if there is one."""
    hint: str | None = None
    """A suggested next step. Unlike `notes`, it is not a warning."""
    records: list[tuple[str, Record]] | None = field(default=None, repr=False)
    """Dry run only: (id, record) for every record read, with its existing or predicted id."""

    @classmethod
    def from_source_data(cls, source_data_list: Sequence[SourceData]) -> IngestReport:
        return cls(
            skipped=[
                skipped for source_data in source_data_list for skipped in source_data.skipped
            ],
            left_out=sum((source_data.left_out for source_data in source_data_list), Counter()),
            notes=[note for source_data in source_data_list for note in source_data.notes],
        )

    def with_edition_data(self, edition_data: EditionData) -> IngestReport:
        visible_count = sum(not painting.hidden for painting in edition_data.paintings)
        visibility = build_visibility_report(edition_data, self.sources)
        notes = [
            *self.notes,
            *visibility.notes,
            *edition_data.notes,
            *(build_notices(edition_data.artists) if visible_count else ()),
        ]
        return replace(
            self,
            paintings=visible_count,
            artists=len(edition_data.artists),
            public_columns=visibility.public_columns,
            private_columns=visibility.private_columns,
            notes=notes,
        )

    @property
    def read_count(self) -> int:
        return self.added + self.updated + self.unchanged

    @property
    def is_empty(self) -> bool:
        return self.edition is None and not self.records


def format_record_location(record: Record, source: str) -> str:
    """Return the record's image path, or its source and key, for use in messages."""
    return record.image or f"{source}, {record.key or record.title or 'a record with no id'}"
