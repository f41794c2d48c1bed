"""The measured rank of one artist among another's possible sources."""

from collections.abc import Collection
from dataclasses import dataclass

from paragone.model.graph import Caveat, Suggestion


@dataclass(frozen=True, slots=True, kw_only=True)
class Ranking(Suggestion):
    """A pair's rank by the untrained ranker, so no documented influence contributes to it."""

    candidate_count: int
    """The number of the influenced artist's possible sources."""

    @property
    def assessment(self) -> str:
        return describe_stability(self.stability, self.caveats)


def describe_stability(stability: float, caveats: Collection[Caveat]) -> str:
    """State the strength of the likeness with the stability, which says nothing of strength."""
    share = f"{stability:.0%} of resamplings of the works"
    if Caveat.WEAK_MATCH not in caveats:
        if stability < 0.5:
            return f"The images favour the source, but it is in the first five in only {share}."
        return f"The images favour the source, and it stays in the first five in {share}."
    if stability < 0.5:
        return f"The likeness is weak, and the source is in the first five in only {share}."
    return (
        f"The likeness is weak. The source stays in the first five in {share} because of its "
        "biography, or for lack of a closer source."
    )
