"""`Collection` methods that find influence paths between artists."""

from paragone.collection.base import CollectionBase
from paragone.queries import paths
from paragone.queries.pagination import Page
from paragone.queries.paths import DEFAULT_MAX_STEPS
from paragone.queries.results import InfluencePath, Via


class PathsMixin(CollectionBase):
    def paths(
        self,
        start: str,
        end: str,
        first: int = 3,
        via: Via = Via.BOTH,
        max_steps: int = DEFAULT_MAX_STEPS,
    ) -> Page[InfluencePath]:
        """Find the best chronological paths of influence from one artist to another.

        Args:
            start: The id of the first influencer.
            end: The id of the last influenced artist.
            first: The maximum number of paths.
            via: The kinds of influence that a path may use.
            max_steps: The maximum number of steps in a path.

        Returns:
            The paths, best first. If `start` equals `end`, one path with no steps.

        Raises:
            ParagoneError: NOT_FOUND for an unknown id; LIMIT_EXCEEDED if `max_steps` is out of
                range.
        """
        return paths.find_paths(self.view, start, end, first, via, max_steps)

    def find_best_path(self, one: str, other: str, via: Via = Via.BOTH) -> InfluencePath | None:
        """Find the best path of influence between two artists, in either direction.

        Args:
            one: An artist id.
            other: Another artist id.
            via: The kinds of influence that a path may use.

        Returns:
            The path, or None if there is none.

        Raises:
            ParagoneError: NOT_FOUND for an unknown id.
        """
        return paths.find_best_path(self.view, one, other, via)

    def find_featured_path(self) -> InfluencePath | None:
        """Find a path to show as an example.

        Returns:
            The highest-scoring of the longest paths of up to 3 steps, or None if there is none.
        """
        return paths.find_featured_path(self.view)

    def ancestors(
        self,
        artist: str,
        via: Via = Via.BOTH,
        max_steps: int = DEFAULT_MAX_STEPS,
        first: int | None = None,
        after: str | None = None,
    ) -> Page[InfluencePath]:
        """List the direct and indirect influencers of an artist.

        Args:
            artist: An artist id.
            via: The kinds of influence that a path may use.
            max_steps: The maximum number of steps in a path.
            first: The page size, or None for all.
            after: The `end_cursor` of the previous page.

        Returns:
            A page with the best path from each influencer, shortest first.

        Raises:
            ParagoneError: NOT_FOUND for an unknown id; LIMIT_EXCEEDED if `max_steps` is out of
                range.
        """
        return paths.list_ancestors(self.view, artist, via, max_steps, first, after)

    def descendants(
        self,
        artist: str,
        via: Via = Via.BOTH,
        max_steps: int = DEFAULT_MAX_STEPS,
        first: int | None = None,
        after: str | None = None,
    ) -> Page[InfluencePath]:
        """List the direct and indirect followers of an artist.

        Args:
            artist: An artist id.
            via: The kinds of influence that a path may use.
            max_steps: The maximum number of steps in a path.
            first: The page size, or None for all.
            after: The `end_cursor` of the previous page.

        Returns:
            A page with the best path to each follower, shortest first.

        Raises:
            ParagoneError: NOT_FOUND for an unknown id; LIMIT_EXCEEDED if `max_steps` is out of
                range.
        """
        return paths.list_descendants(self.view, artist, via, max_steps, first, after)
