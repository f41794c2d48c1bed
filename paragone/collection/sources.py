"""`Collection` methods about the directories, tables and catalogs that were ingested."""

from paragone.collection.base import CollectionBase
from paragone.queries import sources
from paragone.queries.sources import SourceSummary


class SourcesMixin(CollectionBase):
    def sources(self) -> list[SourceSummary]:
        """List the sources of the latest edition. Their locations and options are private.

        Returns:
            Each source's name, location, remembered options and counts, sorted by name.
        """
        return sources.list_sources(self.database)
