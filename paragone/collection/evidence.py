"""`Collection` methods that find the evidence for an influence."""

from collections.abc import Sequence

from paragone.collection.base import CollectionBase
from paragone.queries.arguments import require_requests
from paragone.queries.evidence import EvidenceRequest, find_evidence
from paragone.queries.evidence_results import Evidence
from paragone.queries.pagination import Page


class EvidenceMixin(CollectionBase):
    def evidence(
        self,
        influenced: str,
        influencer: str,
        first: int = 3,
        lens: str | None = None,
        *,
        from_year: int | None = None,
        to_year: int | None = None,
        aligned: bool = True,
    ) -> Page[Evidence]:
        """Find the pairs of paintings that best support an influence, suggested or not.

        Args:
            influenced: The id of the influenced artist.
            influencer: The id of the influencer.
            first: The number of pairs.
            lens: The name of a lens, to get the nearest pairs under that lens alone.
            from_year: Use only the influenced artist's works of this year or later.
            to_year: Use only the influenced artist's works of this year or earlier.
            aligned: Whether to rerank the best pairs by their composition, which encodes about 20
                thumbnails. It has no effect with `lens`.

        Returns:
            The pairs that share a `detail`, and then the others, best first. No painting is used
            twice, and a source known to be later than its painting is omitted.

        Raises:
            ParagoneError: NOT_FOUND for an unknown id; BAD_INPUT for an unknown lens or a
                `from_year` after `to_year`.
        """
        request = EvidenceRequest(influenced, influencer, first, lens, from_year, to_year, aligned)
        return self.evidence_for_each([request])[0]

    def evidence_for_each(self, questions: Sequence[EvidenceRequest]) -> list[Page[Evidence]]:
        """Run several `evidence` calls as one batch.

        Args:
            questions: The arguments of each call.

        Returns:
            One page for each request, in the same order.

        Raises:
            ParagoneError: As `evidence`, if any request is invalid.
        """
        return find_evidence(self.view, require_requests("questions", questions, EvidenceRequest))
