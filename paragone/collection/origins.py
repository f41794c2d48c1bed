"""The `Collection` method that estimates who painted an image, and when."""

from pathlib import Path

from paragone.collection.base import CollectionBase
from paragone.queries import origins
from paragone.queries.origins import OriginEstimate


class OriginsMixin(CollectionBase):
    def estimate_origin(self, picture: str | Path | bytes) -> OriginEstimate:
        """Estimate the artist and date of an image, by comparing it with the collection.

        The painting's own record and its copies are left out. The first call for an edition
        calibrates the probabilities, which takes a few seconds. Nothing is stored.

        Args:
            picture: A painting id, or the `Path` or content of an image file.

        Returns:
            Likely artists, the probability of any other, a range of years, and the works behind
            them.

        Raises:
            ParagoneError: NOT_FOUND for an unknown or hidden painting; BAD_PICTURE for an
                unreadable image.
        """
        return origins.estimate_origin(self.view, picture)
