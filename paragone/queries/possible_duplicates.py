"""List the pairs of artists who may be one person and await a review."""

from dataclasses import dataclass

from paragone.model.reviews import Verdict
from paragone.queries.pagination import Page, sort_and_paginate
from paragone.queries.results import Artist
from paragone.queries.view import CollectionView


@dataclass(frozen=True)
class PossibleDuplicate:
    """Two artists who may be one person. `one` has at least as many works as `other`."""

    one: Artist
    other: Artist
    reason: str


def list_possible_duplicates(
    view: CollectionView, first: int | None = None, after: str | None = None
) -> Page[PossibleDuplicate]:
    """List the pairs that no review has merged or separated, those with most works first."""
    reviewed_pairs = {
        frozenset(view.review_state.get_current_ids(review.subjects))
        for review in view.review_state.list_valid_reviews()
        if review.verdict in (Verdict.MERGE, Verdict.SEPARATE) and not review.undone
    }
    pairs = [
        PossibleDuplicate(artist, other, reason)
        for artist in view.listed_artists.values()
        for other_id, reason in zip(
            artist.possible_duplicate_ids, artist.possible_duplicate_reasons, strict=True
        )
        if (other := view.listed_artists.get(other_id))
        and (-artist.works, artist.id) < (-other.works, other.id)
        and frozenset((artist.id, other.id)) not in reviewed_pairs
    ]
    return sort_and_paginate(
        pairs,
        lambda pair: (-pair.one.works - pair.other.works, pair.one.id, pair.other.id),
        first,
        after,
    )
