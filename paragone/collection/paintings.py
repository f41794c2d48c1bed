"""`Collection` methods that look up, list and count paintings."""

from collections.abc import Sequence

from paragone.collection.base import CollectionBase
from paragone.model.filters import Filter
from paragone.queries import facets, maps, overview, paintings
from paragone.queries.arguments import require_requests
from paragone.queries.facets import Facets
from paragone.queries.maps import PaintingMap
from paragone.queries.overview import Overview
from paragone.queries.pagination import Page
from paragone.queries.painting_index import PaintingOrder
from paragone.queries.paintings import Listing
from paragone.queries.results import Painting
from paragone.queries.similarity import Search
from paragone.text_search.ranking import TextInterpretation


class PaintingsMixin(CollectionBase):
    def get_overview(self) -> Overview:
        """Summarise the current edition.

        Returns:
            Its number, preset, lenses and counts, with notices about missing data.
        """
        return overview.get_overview(self.view)

    def painting(self, identifier: str) -> Painting:
        """Look up one painting.

        Args:
            identifier: Its id, accession number or URI.

        Returns:
            The painting, with corrections applied.

        Raises:
            ParagoneError: NOT_FOUND if none matches or it is hidden; BAD_INPUT if several match.
        """
        return paintings.find_painting(self.view, identifier)

    def paintings_by_id(self, ids: Sequence[str], *, hidden: bool = False) -> list[Painting | None]:
        """Look up several paintings in one call.

        Args:
            ids: Painting ids.
            hidden: Whether to include hidden paintings.

        Returns:
            The painting for each id, or None for an unknown id.
        """
        return paintings.get_paintings_by_id(self.view, ids, hidden=hidden)

    def paintings(
        self,
        text: str | None = None,
        *,
        filter: Filter | None = None,
        credited_to: str | None = None,
        order: PaintingOrder = PaintingOrder.RELEVANCE,
        first: int | None = 20,
        after: str | None = None,
    ) -> Page[Painting]:
        """List paintings by text and filter.

        Args:
            text: Words or parts of words to find in the title, makers, accession number, year,
                styles or public columns. Typos are forgiven.
            filter: Conditions that each painting must meet.
            credited_to: An artist id. Selects collaborations, and works by the artist's workshop,
                circle or followers.
            order: The sort order.
            first: The page size, or None for all.
            after: The `end_cursor` of the previous page.

        Returns:
            A page of paintings.

        Raises:
            ParagoneError: NOT_FOUND for an unknown artist id; BAD_INPUT for a column that is not
                public, or a string in place of a list.
        """
        listing = Listing(
            text,
            filter=filter or Filter(),
            credited_to=credited_to,
            order=order,
            first=first,
            after=after,
        )
        return self.paintings_for_each([listing])[0]

    def interpret_text(self, text: str) -> TextInterpretation:
        """Describe how `paintings` matches a text, whatever the filter.

        Args:
            text: As in `paintings`.

        Returns:
            The corrected spelling that was searched for, if any, and whether some painting has
            every word whole.
        """
        return self.view.painting_search.find_matches(text).interpretation

    def paintings_for_each(self, listings: Sequence[Listing]) -> list[Page[Painting]]:
        """Run several `paintings` calls as one batch.

        Args:
            listings: The arguments of each call.

        Returns:
            One page for each listing, in the same order.
        """
        return paintings.list_paintings(self.view, require_requests("listings", listings, Listing))

    def facets(self, listing: Listing | Search | None = None) -> Facets:
        """Count paintings by style, artist, collection, century, rights and public column.

        Args:
            listing: The listing or search that selects the paintings. The default selects all.

        Returns:
            The count for each value. A facet ignores its own condition in the filter, so the
            alternatives to a selected value are counted too.

        Raises:
            ParagoneError: As `paintings`.
        """
        return facets.count_facets(self.view, listing or Listing())

    def representative_painting(self, artist: str) -> Painting | None:
        """Find an artist's most typical work: the nearest to the mean of their works.

        Args:
            artist: An artist id.

        Returns:
            The painting, or None if no visible painting is the artist's own work.

        Raises:
            ParagoneError: NOT_FOUND for an unknown id.
        """
        return paintings.find_representative_painting(self.view, artist)

    def painting_map(
        self, filter: Filter | None = None, first: int | None = None, after: str | None = None
    ) -> PaintingMap:
        """Get positions on a two-dimensional map where similar paintings are close together.

        Args:
            filter: Conditions that each painting must meet.
            first: The page size, or None for all.
            after: The `end_cursor` of the previous page's `ids`.

        Returns:
            Parallel lists of ids, coordinates, artists, styles and years.
        """
        return maps.get_painting_map(self.view, filter, first, after)
