"""`Collection` methods that look up artists and their network."""

from collections.abc import Iterable, Mapping

from paragone.collection.base import CollectionBase
from paragone.queries import artists, network
from paragone.queries.artists import ArtistOrder
from paragone.queries.communities import Community
from paragone.queries.network import Neighbour, Network
from paragone.queries.pagination import Page
from paragone.queries.results import Artist, Via


class ArtistsMixin(CollectionBase):
    def artist(self, who: str) -> Artist:
        """Look up one artist.

        Args:
            who: An id, a URI, a name, or words that occur in only one artist's name.

        Returns:
            The artist. The id of a merged artist resolves to the artist that was kept.

        Raises:
            ParagoneError: NOT_FOUND if none matches; BAD_INPUT if several match.
        """
        return artists.find_artist(self.view, who)

    def artists_by_id(self, ids: Iterable[str]) -> list[Artist | None]:
        """Look up several artists in one call.

        Args:
            ids: Artist ids.

        Returns:
            The artist for each id, or None for an unknown id.
        """
        return artists.get_artists_by_id(self.view, ids)

    def artists(
        self,
        text: str | None = None,
        order: ArtistOrder = ArtistOrder.RELEVANCE,
        first: int | None = None,
        after: str | None = None,
    ) -> Page[Artist]:
        """List artists.

        Args:
            text: Words or parts of words to find in the artist's names. Typos are forgiven.
            order: The sort order.
            first: The page size, or None for all.
            after: The `end_cursor` of the previous page.

        Returns:
            A page of artists.
        """
        return artists.list_artists(self.view, text, order, first, after)

    def communities(self) -> Mapping[int, Community]:
        """Describe the clusters of artists whose paintings resemble each other.

        Returns:
            Each community's name, styles, years and artists, keyed by `Artist.community`.
        """
        return self.view.communities

    def resemblances(self, artist: str) -> list[Neighbour]:
        """List an artist's neighbours in the resemblance graph.

        Args:
            artist: An artist id.

        Returns:
            Each neighbour with the number of visual links between the two, highest first.

        Raises:
            ParagoneError: NOT_FOUND for an unknown id.
        """
        return network.list_resemblances(self.view, artist)

    def network(
        self,
        from_year: int | None = None,
        to_year: int | None = None,
        first: int | None = None,
        via: Via = Via.BOTH,
        max_rank: int = 2,
    ) -> Network:
        """Build the network of the artists who were active in a period.

        Args:
            from_year: The first year of the period.
            to_year: The last year of the period. With either year, undated artists are omitted.
            first: The maximum number of artists, selected by PageRank, or None for all.
            via: The kinds of influence to include.
            max_rank: The maximum rank of a suggested influence.

        Returns:
            The artists, with the resemblances and influences between them.
        """
        return network.build_network(self.view, from_year, to_year, first, via, max_rank)
