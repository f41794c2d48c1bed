"""`Collection` methods that list influences."""

from paragone.collection.base import CollectionBase
from paragone.model.year_range import YearRange
from paragone.queries import influences
from paragone.queries.influences import ArtistComparison
from paragone.queries.pagination import Page
from paragone.queries.results import Influence


class InfluencesMixin(CollectionBase):
    def suggested_sources(
        self,
        artist: str,
        lens: str | None = None,
        q: float | None = None,
        struck: bool = False,
        first: int | None = None,
        after: str | None = None,
        *,
        from_year: int | None = None,
        to_year: int | None = None,
    ) -> Page[Influence]:
        """List the artists who may have influenced an artist.

        Args:
            artist: An artist id.
            lens: The name of a lens. Passing `lens`, `q` or a year recomputes the ranking.
            q: The percentile, from 0 to 100, of the distances between two artists' works.
            struck: Whether to include rejected suggestions.
            first: The page size, or None for all.
            after: The `end_cursor` of the previous page.
            from_year: Use only the influenced artist's works of this year or later.
            to_year: Use only the influenced artist's works of this year or earlier.

        Returns:
            A page of suggestions, highest score first. It is empty if no work is in the years.

        Raises:
            ParagoneError: NOT_FOUND for an unknown id; BAD_INPUT for an invalid `lens` or `q`, or
                a `from_year` after `to_year`.
        """
        return influences.list_suggested_sources(
            self.view, artist, lens, q, struck, first, after, YearRange(from_year, to_year)
        )

    def suggested_followers(
        self, artist: str, struck: bool = False, first: int | None = None, after: str | None = None
    ) -> Page[Influence]:
        """List the artists who have an artist among their top suggested sources.

        Args:
            artist: An artist id.
            struck: Whether to include rejected suggestions.
            first: The page size, or None for all.
            after: The `end_cursor` of the previous page.

        Returns:
            A page of suggestions, highest score first.

        Raises:
            ParagoneError: NOT_FOUND for an unknown id.
        """
        return influences.list_suggested_followers(self.view, artist, struck, first, after)

    def documented_sources(
        self, artist: str, struck: bool = False, first: int | None = None, after: str | None = None
    ) -> Page[Influence]:
        """List the documented and confirmed influences on an artist.

        Args:
            artist: An artist id.
            struck: Whether to include disputed influences.
            first: The page size, or None for all.
            after: The `end_cursor` of the previous page.

        Returns:
            A page of influences, each with its `source` and its measured `rank` and `parts`.

        Raises:
            ParagoneError: NOT_FOUND for an unknown id.
        """
        return influences.list_documented_sources(self.view, artist, struck, first, after)

    def documented_followers(
        self, artist: str, struck: bool = False, first: int | None = None, after: str | None = None
    ) -> Page[Influence]:
        """List the documented and confirmed influences of an artist on others.

        Args:
            artist: An artist id.
            struck: Whether to include disputed influences.
            first: The page size, or None for all.
            after: The `end_cursor` of the previous page.

        Returns:
            A page of influences, each with its `source` and its measured `rank` and `parts`.

        Raises:
            ParagoneError: NOT_FOUND for an unknown id.
        """
        return influences.list_documented_followers(self.view, artist, struck, first, after)

    def open_suggestions(
        self, first: int | None = None, after: str | None = None
    ) -> Page[Influence]:
        """List the top suggestions that are neither documented nor reviewed.

        Args:
            first: The page size, or None for all.
            after: The `end_cursor` of the previous page.

        Returns:
            A page of suggestions, highest score first.
        """
        return influences.list_open_suggestions(self.view, first, after)

    def list_influences_between(self, influenced: str, influencer: str) -> list[Influence]:
        """List every claim that one artist influenced another.

        Args:
            influenced: The id of the influenced artist.
            influencer: The id of the influencer.

        Returns:
            The suggested, documented and confirmed influences, including struck ones.

        Raises:
            ParagoneError: NOT_FOUND for an unknown id.
        """
        return influences.list_influences_between(self.view, influenced, influencer)

    def bearing(
        self,
        influenced: str,
        influencer: str,
        lens: str | None = None,
        q: float | None = None,
        *,
        from_year: int | None = None,
        to_year: int | None = None,
    ) -> ArtistComparison:
        """Compare any two artists, whether or not an influence is suggested.

        Args:
            influenced: The id of the possibly influenced artist.
            influencer: The id of the possible influencer.
            lens: The name of the lens that measures the distance.
            q: The percentile, from 0 to 100, of the distances between the artists' works.
            from_year: Use only the influenced artist's works of this year or later.
            to_year: Use only the influenced artist's works of this year or earlier.

        Returns:
            Their distance and its percentile, whether their dates allow the influence, its
            `ranking` among all possible sources, and any claims of it.

        Raises:
            ParagoneError: NOT_FOUND for an unknown id; BAD_INPUT for an invalid `lens` or `q`, or
                a `from_year` after `to_year`.
        """
        years = YearRange(from_year, to_year)
        return influences.compare_artists(self.view, influenced, influencer, lens, q, years)
