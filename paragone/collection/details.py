"""`Collection` methods that match details: figures and objects within paintings."""

from pathlib import Path

from paragone.collection.base import CollectionBase
from paragone.model.filters import Filter
from paragone.model.region import Region
from paragone.queries import comparison, detail_search
from paragone.queries import motifs as motif_queries
from paragone.queries.borrowings import list_borrowings
from paragone.queries.detail_results import (
    Borrowing,
    Comparison,
    DetailMatch,
    DetailOrder,
    Motif,
    SharedDetail,
)
from paragone.queries.pagination import Page
from paragone.queries.results import Via
from paragone.queries.similarity import Search


class DetailsMixin(CollectionBase):
    def has_detail_index(self) -> bool:
        """Check whether `paragone ingest --details` has built the detail index.

        Returns:
            Whether `search_by_detail` is available.
        """
        return self.view.snapshot.details.load_index() is not None

    def search_by_detail(
        self,
        example: str | Path | bytes,
        region: Region | None = None,
        *,
        mirrored: bool = True,
        order: DetailOrder = DetailOrder.SCORE,
        filter: Filter | None = None,
        first: int = 20,
        after: str | None = None,
        max_per_artist: int | None = None,
        collapse_copies: bool = False,
        same_artist: bool = True,
        other_styles: bool = False,
        earlier: bool = False,
        later: bool = False,
        influencers_within: int | None = None,
        via: Via = Via.BOTH,
    ) -> Page[DetailMatch]:
        """Find the paintings that contain a detail, and where it is in each.

        `same_artist` and the arguments after it apply only when `example` is a painting id. That
        painting is never a result.

        Args:
            example: A painting id (`str`) or an image (`Path` or `bytes`).
            region: The detail. The default is the whole image, such as a photograph of a painting.
            mirrored: Whether to include mirrored matches.
            order: The order within a page. Each page holds the best remaining matches.
            filter: Conditions that each result must meet.
            first: The page size.
            after: The `end_cursor` of the previous page.
            max_per_artist: The maximum number of results by one artist, over all pages.
            collapse_copies: Whether to return only the best of each set of copies, and no copy of
                the example painting.
            same_artist: Whether to include other works by the painting's own artist.
            other_styles: Whether to return only works labelled with a different style.
            earlier: Whether to return only works known to predate the painting.
            later: Whether to return only works known to postdate the painting.
            influencers_within: Return only works by artists with an influence path of at most
                this many steps to the painting's artist.
            via: The kinds of influence that such a path may use.

        Returns:
            A page of matches, one for each painting.

        Raises:
            ParagoneError: BAD_INPUT without a detail index, or for an invalid region or filter;
                NOT_FOUND for an unknown id; BAD_PICTURE for an unreadable image.
        """
        search = Search(
            example,
            region=region,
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
        return detail_search.search_by_detail(
            self.view, search, mirrored=mirrored, order=DetailOrder(order)
        )

    def shared_details(
        self,
        painting_id: str | None = None,
        *,
        artist_id: str | None = None,
        filter: Filter | None = None,
        order: DetailOrder = DetailOrder.SCORE,
        first: int | None = None,
        after: str | None = None,
    ) -> Page[SharedDetail]:
        """List the details that were discovered in two paintings.

        Each match is listed once. If it qualifies from both sides, `own_painting` is the later.

        Args:
            painting_id: The id of `own_painting`. The default is any painting.
            artist_id: The id of the artist of `own_painting`. The default is any artist.
            filter: Conditions that the other painting must meet.
            order: Best first, or by the date of the other painting.
            first: The page size, or None for all.
            after: The `end_cursor` of the previous page.

        Returns:
            A page of shared details, which is empty without a detail index.

        Raises:
            ParagoneError: NOT_FOUND for an unknown id; BAD_INPUT for an invalid filter.
        """
        return motif_queries.list_shared_details(
            self.view, painting_id, artist_id, filter or Filter(), DetailOrder(order), first, after
        )

    def motifs(
        self, painting_id: str | None = None, *, first: int | None = None, after: str | None = None
    ) -> Page[Motif]:
        """List the figures and objects that recur in several paintings.

        Args:
            painting_id: List only the motifs that occur in this painting.
            first: The page size, or None for all.
            after: The `end_cursor` of the previous page.

        Returns:
            A page of motifs, best first, which is empty without a detail index.

        Raises:
            ParagoneError: NOT_FOUND for an unknown painting id.
        """
        return motif_queries.list_motifs(self.view, painting_id, first, after)

    def motif(self, id: str) -> Motif | None:
        """Look up a motif.

        Args:
            id: The motif's id. It can change when paintings are added or removed.

        Returns:
            The motif, or None if no motif has this id.
        """
        return motif_queries.find_motif(self.view, id)

    def compare_paintings(
        self, one: str | Path | bytes, other: str | Path | bytes, *, lens: str | None = None
    ) -> Comparison:
        """Find the regions that correspond in two images. No detail index is needed.

        Args:
            one: A painting id (`str`) or an image (`Path` or `bytes`).
            other: A painting id or an image.
            lens: The name of the lens for `distance`. The default is the preset's lens for links.

        Returns:
            The distance between the whole images, and the regions that correspond.

        Raises:
            ParagoneError: NOT_FOUND for an unknown painting id; BAD_PICTURE for an unreadable
                image; BAD_INPUT for an unknown lens.
        """
        return comparison.compare_paintings(self.view, one, other, lens)

    def borrowings(self, painting_id: str | None = None) -> list[Borrowing]:
        """List the borrowings that reviewers have recorded. No detail index is needed.

        Args:
            painting_id: List only the borrowings by this painting or from it.

        Returns:
            The borrowings, oldest first, without those of hidden paintings.

        Raises:
            ParagoneError: NOT_FOUND for an unknown painting id.
        """
        return list_borrowings(self.view, painting_id)
