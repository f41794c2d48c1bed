"""Store reviews and apply their verdicts to the artist graph."""

import logging
from collections.abc import Iterable, Sequence
from typing import Any

from paragone.errors import REPAIR_HINT, CorruptStoreError, UnavailableError
from paragone.model.graph import ResolvedArtist
from paragone.model.reviews import Review, Verdict
from paragone.reviews.state import Pair, ReviewState
from paragone.stores.graph.database import Database, Transaction
from paragone.stores.graph.version_cache import Version, invalidate_version_caches
from paragone.stores.review_journal import append_to_journal
from paragone.stores.serialization import from_properties, to_properties

logger = logging.getLogger(__name__)


def read_reviews(database: Database) -> list[Review]:
    """Return every review, oldest first."""
    return _parse_reviews(database.read_values("read/reviews"))


def read_recent_reviews(database: Database, revision: int) -> list[Review]:
    """Return the reviews that were created or undone after `revision`."""
    return _parse_reviews(database.read_values("read/recent_reviews", revision=revision))


def write_review(database: Database, review: Review, state: ReviewState, version: Version) -> None:
    """Upsert `review` durably and update the edges of its pair of artists, if it has one.

    `state` is the caller's state as of `version`. Only reviews written since then are read.
    """
    edition_number, revision = version

    def upsert_review(tx: Transaction, edition: dict[str, Any]) -> None:
        tx.run_statement("write/reviews", rows=[to_properties(review)])
        if review.verdict is Verdict.BORROWING:
            sync_borrowing_edges(tx)
        if not review.verdict.is_about_influence or review.id in state.errors:
            return
        if edition["number"] != edition_number:
            # The new edition may have merged artists, which `state` does not reflect.
            sync_verdict_edges(tx)
            return
        recent = _parse_reviews(tx.run_statement("read/recent_reviews", revision=revision))
        influenced, influencer = state.get_current_ids(review.subjects)
        _write_verdict_edges(tx, state.with_reviews(recent), [(influenced, influencer)])

    database.run_with_lock(upsert_review)
    _record_commit(database, [review])


def write_reviews(database: Database, reviews: Sequence[Review]) -> None:
    """Upsert `reviews` durably and update all verdict edges."""

    def upsert_reviews(tx: Transaction, _: object) -> None:
        tx.run_statement("write/reviews", rows=[to_properties(review) for review in reviews])
        sync_verdict_edges(tx)
        sync_borrowing_edges(tx)

    database.run_with_lock(upsert_reviews)
    _record_commit(database, reviews)


def sync_verdict_edges(tx: Transaction) -> None:
    """Update the edges between artists from the reviews, so that Cypher results match the API."""
    merged_artists = [
        from_properties(ResolvedArtist, row) for row in tx.run_statement("read/merged_artists")
    ]
    reviews = _parse_reviews(tx.run_statement("read/reviews"))
    state = ReviewState.from_reviews(reviews, merged_artists)
    stored_pairs = map(tuple, tx.run_statement("read/verdict_pairs"))
    pairs = {*stored_pairs, *state.confirmed, *state.rejected, *state.disputed}
    _write_verdict_edges(tx, state, pairs)


def sync_borrowing_edges(tx: Transaction) -> None:
    """Update the BORROWS_FROM edges from the reviews, where both paintings have a node."""
    reviews = _parse_reviews(tx.run_statement("read/borrowing_reviews"))
    rows = [
        {
            "painting": id,
            "sourcePainting": source_id,
            "review": review.id,
            "citation": review.citation,
        }
        for review in ReviewState.from_reviews(reviews).list_borrowings()
        for id, source_id in [review.subjects]
    ]
    tx.run_statement("write/borrowings", rows=rows)


def _record_commit(database: Database, reviews: Sequence[Review]) -> None:
    invalidate_version_caches(database)
    try:
        append_to_journal(database.home, reviews)
    except OSError as error:
        raise UnavailableError(
            f"The review is in Neo4j, but its copy in {database.home.recovery} could not be "
            f"written: {error.strerror}.\nFix that, then run `paragone ingest` to copy it."
        ) from error


def _write_verdict_edges(tx: Transaction, state: ReviewState, pairs: Iterable[Pair]) -> None:
    rows = [
        {
            "influenced": pair[0],
            "influencer": pair[1],
            "rejected": pair in state.rejected,
            "disputed": pair in state.disputed,
            "contested": state.is_contested(pair),
            "confirmed": pair in state.confirmed,
            "source": state.confirmed[pair].source if pair in state.confirmed else None,
        }
        for pair in pairs
    ]
    tx.run_statement("write/verdicts", rows=rows)


def _parse_reviews(rows: Iterable[dict[str, Any]]) -> list[Review]:
    reviews = []
    for row in rows:
        try:
            reviews.append(from_properties(Review, row))
        except ValueError as error:
            # Skipping a HIDE would publish its painting.
            if row.get("verdict") == Verdict.HIDE:
                raise CorruptStoreError(
                    f"Neo4j has an unreadable review that hides a painting.\n{REPAIR_HINT}"
                ) from error
            logger.warning("Skipped the unreadable Review node %s: %s", row.get("id"), error)
    return sorted(reviews, key=lambda review: (review.created, review.id))
