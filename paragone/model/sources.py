"""Sources: the named directories, tables and catalogs that a collection is synchronised with."""

import re
from collections.abc import Container
from dataclasses import dataclass, field
from itertools import chain, count
from pathlib import PureWindowsPath

from paragone.model.records import Biography, DocumentedPair, StoredRecord


@dataclass(frozen=True, slots=True, kw_only=True)
class SourceOptions:
    """The ingest options that apply to every read of a source. Paths are absolute."""

    where: dict[str, str] = field(default_factory=dict)
    columns: dict[str, str] = field(default_factory=dict)
    column_map: str | None = None
    all_types: bool = False
    images: str | None = None
    artists: str | None = None
    public_columns: tuple[str, ...] = ()

    def to_arguments(self) -> list[str]:
        """Return the equivalent arguments of `paragone ingest`."""
        options = [
            *(("--where", f"{column}={value}") for column, value in self.where.items()),
            *(("--column", f"{name}={heading}") for name, heading in self.columns.items()),
            ("--column-map", self.column_map),
            ("--images", self.images),
            ("--artists", self.artists),
            *(("--publish-column", column) for column in self.public_columns),
        ]
        arguments = [part for option, value in options if value for part in (option, value)]
        return [*arguments, "--all-types"] if self.all_types else arguments


@dataclass(frozen=True, slots=True, kw_only=True)
class Source:
    """A source's name and options, and everything read from it other than its paintings."""

    id: str
    """The value of `StoredRecord.source`. It is the first location, and never changes."""
    name: str
    location: str
    """The path, URL or search that the source was last read from."""
    options: SourceOptions = field(default_factory=SourceOptions)
    painting_count: int = 0
    """Includes hidden paintings and `shadowed_records`."""
    biographies: tuple[Biography, ...] = ()
    """Biographies from the catalog itself."""
    artist_tables: dict[str, tuple[Biography, ...]] = field(default_factory=dict)
    """Biographies from tables of artists, by the table's path."""
    pairs: tuple[DocumentedPair, ...] = ()
    shadowed_records: tuple[StoredRecord, ...] = ()
    """This source's records of paintings that another source has described more recently."""
    tombstones: tuple[StoredRecord, ...] = ()
    """The identifying fields of removed paintings, which regain their ids if they return."""
    hidden_miniatures: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """Base64 miniatures of the removed or replaced images of hidden paintings, by painting id."""
    is_removed: bool = False
    """True if only `tombstones` and `hidden_miniatures` remain."""

    @property
    def all_biographies(self) -> list[Biography]:
        return [*self.biographies, *chain.from_iterable(self.artist_tables.values())]


def generate_source_name(location: str, used_names: Container[str]) -> str:
    """Derive a name that is not in `used_names`, such as "export" for /data/export-01-06.csv."""
    stem = PureWindowsPath(location.partition("?")[0]).stem.casefold()
    words = re.findall(r"[^\W_]+", stem)
    name = "-".join([word for word in words if not word.isdigit()] or words) or "source"
    candidates = chain([name], (f"{name}-{number}" for number in count(2)))
    return next(candidate for candidate in candidates if candidate not in used_names)
