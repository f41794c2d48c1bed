"""Shared details and borrowings in the form that all export writers take."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from paragone.model.graph import ResolvedPainting
from paragone.model.region import Region


class ClaimKind(StrEnum):
    SUGGESTED = "suggested"
    CONFIRMED = "confirmed"
    CONTESTED = "contested"
    BORROWING = "borrowing"


class ClaimSide(NamedTuple):
    painting: ResolvedPainting
    box: Region | None
    """None for a borrowing that was recorded without boxes."""


@dataclass(frozen=True, slots=True, kw_only=True)
class DetailClaim:
    """A match between `one` and `other`, or a borrowing by `one` from `other`."""

    kind: ClaimKind
    one: ClaimSide
    other: ClaimSide
    score: float | None = None
    mirrored: bool | None = None
    motif_id: str | None = None
    citation: str | None = None


def iter_oriented_claims(claims: Iterable[DetailClaim]) -> Iterator[DetailClaim]:
    """Yield each match from both sides, and each borrowing only from the borrower's side."""
    for claim in claims:
        yield claim
        if claim.kind is not ClaimKind.BORROWING:
            yield replace(claim, one=claim.other, other=claim.one)
