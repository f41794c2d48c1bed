"""The input and output types shared by all source readers."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from paragone.model.records import Biography, DocumentedPair, Record, SkippedItem


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """User options that control how sources are read."""

    columns: dict[str, str] = field(default_factory=dict)
    """Maps a record field to a column heading."""
    column_map: Path | None = None
    """Path of a custom column map, in the same format as the built-in museum maps."""
    where: dict[str, str] = field(default_factory=dict)
    all_types: bool = False
    images: Path | None = None
    public_columns: tuple[str, ...] = ()
    """Headings of the non-descriptive columns that requests without a token may see."""
    limit: int | None = None


@dataclass(kw_only=True)
class SourceData:
    """The data read from one source."""

    source: str
    """Canonical location of the source: an absolute path, a URL or a normalized API search."""
    records: list[Record] = field(default_factory=list)
    skipped_records: list[Record] = field(default_factory=list)
    """What could be read of each invalid row. Its painting is still listed, so it is not pruned."""
    biographies: list[Biography] = field(default_factory=list)
    artist_table: str | None = None
    """Path of the directory's table of artists, if `biographies` were read from it."""
    pairs: list[DocumentedPair] = field(default_factory=list)
    skipped: list[SkippedItem] = field(default_factory=list)
    left_out: Counter[str] = field(default_factory=Counter)
    """Counts of records excluded by filters, such as sculptures, keyed by type or reason."""
    notes: list[str] = field(default_factory=list)
    """Informational messages for the user; they do not indicate lost data."""
    complete: bool = True
    """False if part of the source was unreadable or `limit` truncated it. This disables pruning."""
