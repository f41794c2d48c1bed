"""`Collection` methods that find copies and duplicate images."""

from pathlib import Path

from paragone.collection.base import CollectionBase
from paragone.queries import copies
from paragone.queries.copies import Scope
from paragone.queries.pagination import Page
from paragone.queries.results import Match, SuspectedCopy


class CopiesMixin(CollectionBase):
    def suspected_copies(
        self,
        threshold: float | None = None,
        scope: Scope = Scope.ALL,
        unreviewed: bool = False,
        first: int | None = None,
        after: str | None = None,
    ) -> Page[SuspectedCopy]:
        """List pairs of paintings that may be copies or photographs of one work.

        Args:
            threshold: The maximum distance. The default is `get_overview().copy_threshold`.
            scope: Whether the two paintings must have the same artist or different artists.
            unreviewed: Whether to omit pairs that have a verdict.
            first: The page size, or None for all.
            after: The `end_cursor` of the previous page.

        Returns:
            A page of pairs, closest first.

        Raises:
            ParagoneError: LIMIT_EXCEEDED if `threshold` is out of range.
        """
        return copies.list_suspected_copies(self.view, threshold, scope, unreviewed, first, after)

    def copies_of(
        self,
        picture: Path | bytes,
        threshold: float | None = None,
        first: int | None = None,
        after: str | None = None,
    ) -> Page[Match]:
        """Find the paintings that an image may be a copy of.

        Args:
            picture: The path or content of an image file.
            threshold: The maximum distance. The default is `get_overview().copy_threshold`.
            first: The page size, or None for all.
            after: The `end_cursor` of the previous page.

        Returns:
            A page of matches, closest first.

        Raises:
            ParagoneError: BAD_PICTURE for an unreadable image; LIMIT_EXCEEDED if `threshold` is
                out of range.
        """
        return copies.find_copies_of_image(self.view, picture, threshold, first, after)
