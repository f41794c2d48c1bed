"""List the sources of a collection."""

from dataclasses import dataclass

from paragone.model.sources import SourceOptions
from paragone.stores.graph.database import Database
from paragone.stores.graph.records import read_sources


@dataclass(frozen=True, kw_only=True)
class SourceSummary:
    """A source with the number of paintings, biographies and documented influences it provides."""

    name: str
    location: str
    """The path, URL or search that the source was last read from."""
    options: SourceOptions
    paintings: int
    """Includes hidden paintings."""
    biographies: int
    influences: int


def list_sources(database: Database) -> list[SourceSummary]:
    summaries = (
        SourceSummary(
            name=source.name,
            location=source.location,
            options=source.options,
            paintings=source.painting_count,
            biographies=len(source.all_biographies),
            influences=len(source.pairs),
        )
        for source in read_sources(database).values()
        if not source.is_removed
    )
    return sorted(summaries, key=lambda summary: summary.name)
