"""`Collection` methods that follow likeness through time."""

from collections.abc import Sequence

from paragone.collection.base import CollectionBase
from paragone.queries import careers, lineages
from paragone.queries.careers import CareerLikeness
from paragone.queries.lineages import Lineage
from paragone.queries.paths import DEFAULT_MAX_STEPS


class ChronologyMixin(CollectionBase):
    def compute_career_likeness(
        self, artist: str, sources: Sequence[str] | None = None, *, lens: str | None = None
    ) -> CareerLikeness:
        """Measure how an artist's likeness to each source rises and falls over the career.

        Args:
            artist: An artist id.
            sources: Up to 25 artist ids. The default is the first six of the documented and
                suggested sources.
            lens: The name of a lens. The default averages the lenses that rank suggestions.

        Returns:
            A series of periods, with confidence intervals, for each source that has works. Only
            works that are dated to within 25 years are measured.

        Raises:
            ParagoneError: NOT_FOUND for an unknown id; BAD_INPUT for an unknown lens, or a string
                in place of a list; LIMIT_EXCEEDED for too many sources.
        """
        return careers.compute_career_likeness(self.view, artist, sources, lens)

    def find_lineage(
        self, start: str, end: str, *, max_steps: int = DEFAULT_MAX_STEPS, lens: str | None = None
    ) -> Lineage:
        """Find a chain of similar paintings from one work to a later one.

        Args:
            start: The id of the earlier painting.
            end: The id of the later painting.
            max_steps: The maximum number of steps.
            lens: The name of a lens. The default is the preset's lens for links.

        Returns:
            The chain, in which each painting is certainly earlier than the next. It has one step
            if no dated work between the two helps. Copies and hidden works are never used.

        Raises:
            ParagoneError: NOT_FOUND for an unknown id; BAD_INPUT for an unknown lens, or unless
                `start` is known to be earlier than `end`; LIMIT_EXCEEDED if `max_steps` is out of
                range.
        """
        return lineages.find_lineage(self.view, start, end, max_steps, lens)
