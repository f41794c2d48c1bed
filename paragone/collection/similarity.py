"""`Collection` methods that search by similarity."""

from collections.abc import Sequence

from paragone.collection.base import CollectionBase
from paragone.model.filters import Filter
from paragone.model.region import Region
from paragone.queries import similarity
from paragone.queries.arguments import require_requests
from paragone.queries.pagination import Page
from paragone.queries.results import Match, Via
from paragone.queries.search_inputs import SearchInput
from paragone.queries.similarity import Search


class SimilarityMixin(CollectionBase):
    def similar(
        self,
        example: SearchInput,
        *,
        region: Region | None = None,
        lens: str | None = None,
        filter: Filter | None = None,
        first: int = 10,
        after: str | None = None,
        max_per_artist: int | None = None,
        collapse_copies: bool = False,
        same_artist: bool = False,
        other_styles: bool = False,
        earlier: bool = False,
        later: bool = False,
        influencers_within: int | None = None,
        via: Via = Via.BOTH,
    ) -> Page[Match]:
        """Find the paintings that are most similar to an example.

        `same_artist` and the arguments after it apply only when `example` is a painting id.

        Args:
            example: A painting id (`str`), an image (`Path` or `bytes`), a `Sentence` or a `Taste`.
            region: The part of the painting or image to search with.
            lens: The name of a lens. The default is the preset's lens for links.
            filter: Conditions that each result must meet.
            first: The page size.
            after: The `end_cursor` of the previous page.
            max_per_artist: The maximum number of results by one artist, over all pages.
            collapse_copies: Whether to return only the nearest of each set of copies, and no
                copy of the example painting.
            same_artist: Whether to include works by the painting's own artist.
            other_styles: Whether to return only works labelled with a different style.
            earlier: Whether to return only works known to predate the painting.
            later: Whether to return only works known to postdate the painting.
            influencers_within: Return only works by artists with an influence path of at most
                this many steps to the painting's artist.
            via: The kinds of influence that such a path may use.

        Returns:
            A page of matches, nearest first.

        Raises:
            ParagoneError: NOT_FOUND for an unknown painting or artist id; BAD_PICTURE for an
                unreadable image; BAD_INPUT for an invalid lens, sentence, region or filter;
                LIMIT_EXCEEDED for too many ids in a `Taste` or too many steps.
        """
        search = Search(
            example,
            region=region,
            lens=lens,
            filter=filter or Filter(),
            first=first,
            after=after,
            max_per_artist=max_per_artist,
            collapse_copies=collapse_copies,
            same_artist=same_artist,
            other_styles=other_styles,
            earlier=earlier,
            later=later,
            influencers_within=influencers_within,
            via=via,
        )
        return self.similar_for_each([search])[0]

    def similar_for_each(self, searches: Sequence[Search]) -> list[Page[Match]]:
        """Run several `similar` calls as one batch.

        Args:
            searches: The arguments of each call.

        Returns:
            One page for each search, in the same order.

        Raises:
            ParagoneError: As `similar`, if any search is invalid.
        """
        return similarity.find_similar(self.view, require_requests("searches", searches, Search))
