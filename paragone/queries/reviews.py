"""Create, undo and list reviews, checking their subjects against the collection."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime

from paragone.analysis.chronology import find_date_conflict, satisfies_time_rule
from paragone.errors import ForbiddenError, InputError, NotFoundError
from paragone.model.region import Region
from paragone.model.reviews import OWNER, Review, Verdict
from paragone.queries.arguments import require_list
from paragone.queries.pagination import Page, sort_and_paginate
from paragone.queries.search_inputs import validate_region
from paragone.queries.view import CollectionView
from paragone.reviews.corrections import get_catalog_values
from paragone.reviews.validation import (
    SUBJECT_RULES,
    describe_expected_subjects,
    find_subject_error,
    parse_verdict,
    validate_texts,
)
from paragone.stores.graph.reviews import write_review
from paragone.users import resolve_author


def create_review(
    view: CollectionView,
    verdict: Verdict,
    subjects: Sequence[str],
    *,
    note: str | None,
    citation: str | None,
    title: str | None,
    maker: str | None,
    date: str | None,
    boxes: Sequence[Region],
    author: str,
) -> Review:
    verdict = parse_verdict(verdict)
    review = Review(
        id=f"review:{secrets.token_hex(8)}",
        verdict=verdict,
        subjects=_resolve_subjects(view, verdict, subjects),
        created=datetime.now(UTC),
        author=resolve_author(view.snapshot.database.home, author),
        note=note,
        citation=citation,
        title=title,
        maker=maker,
        date=date,
        box_coordinates=_flatten_boxes(verdict, boxes),
    )
    validate_texts(review)
    _validate_against_collection(view, review)
    if verdict is Verdict.CORRECT:
        [painting] = view.load_paintings(review.subjects).values()
        review = replace(review, original=tuple(get_catalog_values(painting.record).values()))
    write_review(view.snapshot.database, review, view.review_state, view.version)
    return review


def undo_review(view: CollectionView, id: str, user: str) -> Review:
    review = get_review(view, id)
    if resolve_author(view.snapshot.database.home, user) not in (OWNER, review.author):
        raise ForbiddenError(
            f"Only {review.author} or the owner may undo this review. "
            "To disagree, record your own verdict."
        )
    if not review.undone:
        for other in view.review_state.reviews.values():
            if other.inherited_from == id:
                undo_review(view, other.id, user)
        review = replace(review, undone=datetime.now(UTC))
        write_review(view.snapshot.database, review, view.review_state, view.version)
    return review


def get_review(view: CollectionView, id: str) -> Review:
    if review := view.review_state.reviews.get(id):
        return review
    raise NotFoundError(f"No review has the id {id!r}.")


def list_conflicting_reviews(view: CollectionView, id: str) -> list[Review]:
    conflicting_ids = view.review_state.conflicts.get(get_review(view, id).id, ())
    reviews = (view.review_state.reviews[other_id] for other_id in conflicting_ids)
    return sorted(reviews, key=lambda review: review.created, reverse=True)


def list_reviews(
    view: CollectionView,
    about: Sequence[str],
    first: int | None,
    after: str | None,
    *,
    author: str | None,
    contested: bool,
) -> Page[Review]:
    state = view.review_state
    about_ids = set(state.get_current_ids(require_list("about", about)))
    reviews = (
        review
        for review in state.reviews.values()
        if about_ids.issubset(state.get_current_ids(review.subjects))
        and (author is None or review.author.casefold() == author.casefold())
        and (not contested or review.id in state.conflicts)
    )
    return sort_and_paginate(
        reviews, lambda review: (-review.created.timestamp(), review.id), first, after
    )


def _resolve_subjects(
    view: CollectionView, verdict: Verdict, subjects: Sequence[str]
) -> tuple[str, ...]:
    """Return the current ids of `subjects`, after checking their number and types."""
    if error := find_subject_error(verdict, subjects):
        raise InputError(error)
    artist_count = SUBJECT_RULES[verdict].artist_count
    artist_ids, painting_ids = subjects[:artist_count], subjects[artist_count:]
    if any(id in view.snapshot.row_by_id for id in artist_ids) or any(
        id in view.artists for id in painting_ids
    ):
        raise InputError(describe_expected_subjects(verdict, subjects))
    ids = (
        *(view.get_artist(id).id for id in artist_ids),
        *(view.get_summary(id).id for id in painting_ids),
    )
    if verdict is Verdict.SEPARATE and ids[0] == ids[1]:
        return tuple(subjects)  # Reversing a merge needs the ids from before it.
    # Two different ids are the same artist if one was merged into the other.
    if error := find_subject_error(verdict, ids):
        raise InputError(error)
    return ids


def _flatten_boxes(verdict: Verdict, boxes: Sequence[Region]) -> tuple[float, ...]:
    """Validate `boxes` and return their coordinates."""
    if boxes and not verdict.is_about_match:
        raise InputError(
            f"`boxes` requires verdict MATCH, NOT_MATCH or BORROWING; got {verdict.name}."
        )
    if len(boxes) not in (0, 2) or not all(isinstance(box, Region) for box in boxes):
        raise InputError(f"`boxes` must have a Region for both paintings or neither; got {boxes}.")
    for box in boxes:
        validate_region(box)
    return tuple(float(value) for box in boxes for value in box)


def _validate_against_collection(view: CollectionView, review: Review) -> None:
    match review.verdict, review.subjects:
        case Verdict.CONFIRM | Verdict.ADD, (influenced, influencer):
            if reason := find_date_conflict(view.artists[influenced], view.artists[influencer]):
                raise InputError(
                    f"The dates rule out this influence: {reason}. Swap the two artists (the "
                    "influenced one comes first), or correct their dates with `paragone ingest "
                    "--artists FILE`."
                )
        case Verdict.DISPUTE, (influenced, influencer):
            if (influenced, influencer) not in view.review_state.confirmed and not any(
                (edge.influenced, edge.influencer) == (influenced, influencer)
                for edge in view.snapshot.graph.documented
            ):
                raise InputError(
                    f"No influence of {influencer} on {influenced} is documented. "
                    "To remove a suggestion, reject it."
                )
        case Verdict.BORROWING, subjects:
            painting, source = map(view.get_summary, subjects)
            is_inferred = painting.years_inferred or source.years_inferred
            if not is_inferred and not satisfies_time_rule(source.earliest, painting.latest):
                raise InputError(
                    f"The dates rule out this borrowing: the source is from {source.earliest} or "
                    f"later, and the painting from {painting.latest} or earlier. Swap the two (the "
                    "one that borrows comes first), or correct their dates."
                )
        case Verdict.SPLIT, (artist_id, *painting_ids):
            for summary in map(view.get_summary, painting_ids):
                if artist_id not in (summary.artist, *summary.other_artist_ids):
                    raise InputError(
                        f"A split needs paintings that are all credited to {artist_id}; "
                        f"{summary.id} is not."
                    )
