"""The input of every export writer: an edition with reviews applied."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from paragone.formats.detail_claims import ClaimSide, DetailClaim
from paragone.formats.uris import UriBuilder
from paragone.model.edition import ArtistGraph, Edition
from paragone.model.graph import ResolvedPainting
from paragone.model.painting_summary import PaintingSummary
from paragone.model.ranking import Ranking
from paragone.model.reviews import Review


class Link(NamedTuple):
    """A link from a painting to one of its nearest neighbours by another artist."""

    target: PaintingSummary
    rank: int
    distance: float
    percentile: float | None = None


class ReviewDetails(NamedTuple):
    review: Review
    paintings: list[ResolvedPainting]
    """The paintings among the review's subjects, hidden or not."""
    conflicting_ids: list[str]


class EvidenceRecord(NamedTuple):
    """One pair of paintings. The fields before `painting` are columns of the evidence table."""

    influencer_id: str
    influenced_id: str
    influencer: str
    influenced: str
    kind: str | None
    """The kinds of the active claims that the influence exists."""
    citation: str | None
    rank: int | None
    position: int
    """The pair's position in the evidence for its artists, from 1."""
    likeness: str
    description: str
    distance: float
    percentile: float | None
    order: str
    mirrored: bool
    painting: ClaimSide
    source: ClaimSide


@dataclass(frozen=True, kw_only=True)
class ExportData:
    """Excludes hidden paintings and rejected or disputed influences."""

    uri_builder: UriBuilder
    edition: Edition
    graph: ArtistGraph
    iter_summaries: Callable[[], Iterable[PaintingSummary]]
    iter_paintings: Callable[[], Iterable[ResolvedPainting]]
    """Yields paintings in id order, loading them in batches."""
    iter_reviews: Callable[[], Iterable[ReviewDetails]]
    """Yields private data, for the reviews table only."""
    list_links: Callable[[str], list[Link]]
    list_detail_claims: Callable[[], Sequence[DetailClaim]]
    """Returns each borrowing, and each match that is not rejected, once."""
    get_image_uri: Callable[[ResolvedPainting], str]
    """Returns the URI to export for a painting's image."""
    get_vectors: Callable[[Sequence[str]], dict[str, NDArray[np.float32]]]
    """Returns an array of shape (painting_count, dimension) for each lens, given painting ids."""
    rank_source: Callable[[str, str], Ranking | None] = lambda influenced, influencer: None
    iter_evidence: Callable[[], Iterable[EvidenceRecord]] = tuple
