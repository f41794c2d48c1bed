"""`Collection` methods for artists who may be one person."""

from paragone.collection.base import CollectionBase
from paragone.queries.pagination import Page
from paragone.queries.possible_duplicates import PossibleDuplicate, list_possible_duplicates


class DuplicateArtistsMixin(CollectionBase):
    def possible_duplicate_artists(
        self, first: int | None = None, after: str | None = None
    ) -> Page[PossibleDuplicate]:
        """List pairs of artists who may be one person, but whom the ingest did not merge.

        Neither is suggested as the other's source until a review with the verdict MERGE or
        SEPARATE decides the pair and an ingest has run.

        Args:
            first: The page size, or None for all.
            after: The `end_cursor` of the previous page.

        Returns:
            A page of undecided pairs, those with the most works first.
        """
        return list_possible_duplicates(self.view, first, after)
