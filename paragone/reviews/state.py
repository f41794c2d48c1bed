"""Replay reviews into the state that queries, ingests and the Neo4j edges share.

Reviews are grouped by topic: one painting, or one pair of paintings or artists. Topics are
independent, so a new review replays only its own.
"""

from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass, field
from datetime import datetime

from paragone.model.graph import DocumentedInfluence, ResolvedArtist
from paragone.model.reviews import MatchStatus, Review, Verdict
from paragone.reviews.conflicts import find_conflicts
from paragone.reviews.matches import BoxByPainting, compute_match_status, find_match_conflicts
from paragone.reviews.validation import find_subject_error

Pair = tuple[str, str]
Correction = dict[str, str]
"""New text for any of a painting's "title", "maker" and "date"."""
_Topic = tuple[str, ...]
"""A category, followed by the ids of the subjects."""


@dataclass
class ReviewState:
    """The effect of all reviews. Treat it as immutable: `with_reviews` returns a new state.

    Artist pairs are (influenced, influencer); painting pairs are sorted by id.
    """

    merged_ids: dict[str, str] = field(default_factory=dict)
    """Maps each former artist id to the current id."""
    reviews: dict[str, Review] = field(default_factory=dict)
    """Every review by id, including undone and malformed ones."""
    errors: dict[str, str] = field(default_factory=dict)
    """The reason why each malformed review is invalid, by review id."""
    conflicts: dict[str, set[str]] = field(default_factory=dict)
    """For each contested review id, the ids of other authors' reviews that contradict it."""

    confirmed: dict[Pair, DocumentedInfluence] = field(default_factory=dict)
    rejected: set[Pair] = field(default_factory=set)
    disputed: set[Pair] = field(default_factory=set)
    hidden: set[str] = field(default_factory=set)
    corrections: dict[str, Correction] = field(default_factory=dict)
    """Empty for a painting whose corrections are all undone. An edition may still contain them."""
    copies: dict[Pair, bool | None] = field(default_factory=dict)
    """Whether each reviewed pair is a copy; None where reviewers disagree."""
    match_reviews: dict[Pair, list[Review]] = field(default_factory=dict)
    """The active reviews of the matches between each pair of paintings, oldest first."""
    _ids_by_topic: dict[_Topic, frozenset[str]] = field(default_factory=dict)

    @classmethod
    def from_reviews(
        cls, reviews: Iterable[Review], artists: Iterable[ResolvedArtist] = ()
    ) -> ReviewState:
        """Replay `reviews`. A verdict on a former id of one of `artists` applies to that artist."""
        merged_ids = {id: artist.id for artist in artists for id in artist.former_ids}
        return cls(merged_ids).with_reviews(reviews)

    def with_reviews(self, reviews: Iterable[Review]) -> ReviewState:
        """Return the state after adding `reviews`, which replace any that have the same id."""
        state = ReviewState(**{name: copy(value) for name, value in vars(self).items()})
        topics = {topic: None for review in reviews if (topic := state._add_review(review))}
        for topic in topics:
            state._replay_topic(topic)
        return state

    def get_current_ids(self, ids: Iterable[str]) -> tuple[str, ...]:
        return tuple(self.merged_ids.get(id, id) for id in ids)

    def is_contested(self, pair: Pair) -> bool:
        """Return whether one reviewer confirms the influence and another denies it."""
        return pair in self.confirmed and (pair in self.rejected or pair in self.disputed)

    def get_match_status(self, boxes: BoxByPainting) -> MatchStatus:
        """Return the verdict on the match between `boxes`, one in each of two paintings."""
        reviews = self.match_reviews.get((min(boxes), max(boxes)))
        return compute_match_status(reviews, boxes) if reviews else MatchStatus.UNREVIEWED

    def list_borrowings(self) -> list[Review]:
        """List the active BORROWING reviews, oldest first."""
        reviews = (review for reviews in self.match_reviews.values() for review in reviews)
        return sorted((r for r in reviews if r.verdict is Verdict.BORROWING), key=_get_sort_key)

    def list_valid_reviews(self) -> list[Review]:
        """List the well-formed reviews, undone or not, oldest first."""
        reviews = (review for id, review in self.reviews.items() if id not in self.errors)
        return sorted(reviews, key=_get_sort_key)

    def describe_errors(self) -> list[str]:
        """Return a message for each malformed review that is not undone."""
        messages = []
        for id, error in sorted(self.errors.items()):
            if not (review := self.reviews[id]).undone:
                is_hide = review.verdict is Verdict.HIDE and review.subjects
                effect = "hides only its first painting" if is_hide else "is skipped"
                messages.append(
                    f"{id} is malformed and {effect}: {error} "
                    f"Record it again, then run `paragone review undo {id}`."
                )
        return messages

    def _add_review(self, review: Review) -> _Topic | None:
        """Store `review` and return its topic, or None if it has no effect on this state."""
        self.reviews[review.id] = review
        if error := find_subject_error(review.verdict, review.subjects):
            self.errors[review.id] = error
        match review.verdict, review.subjects:
            # Skipping a malformed HIDE would publish the painting that it has been hiding.
            case Verdict.HIDE, (painting_id, *_):
                topic: _Topic = "hide", painting_id
            case _ if error:
                return None
            case Verdict.CORRECT, subjects:
                topic = "correction", *subjects
            case Verdict.COPY | Verdict.NOT_COPY, subjects:
                topic = "copy", *sorted(subjects)
            # An ingest applies these; the topic serves only to find conflicts.
            case Verdict.MERGE | Verdict.SEPARATE, subjects:
                topic = "identity", *sorted(subjects)
            case verdict, subjects if verdict.is_about_match:
                topic = "match", *sorted(subjects)
            case verdict, subjects if verdict.is_about_influence:
                topic = "influence", *self.get_current_ids(subjects)
            case _:
                return None
        self._ids_by_topic[topic] = self._ids_by_topic.get(topic, frozenset()) | {review.id}
        return topic

    def _replay_topic(self, topic: _Topic) -> None:
        reviews = sorted((self.reviews[id] for id in self._ids_by_topic[topic]), key=_get_sort_key)
        active = [review for review in reviews if not review.undone]
        conflicts = find_match_conflicts(active) if topic[0] == "match" else find_conflicts(active)
        for review in reviews:
            self.conflicts.pop(review.id, None)
        self.conflicts |= conflicts
        match topic:
            case "hide", painting_id:
                _set_membership(self.hidden, painting_id, bool(active))
            case "correction", painting_id:
                self.corrections[painting_id] = {
                    name: text for review in active for name, text in review.correction.items()
                }
            case "copy", one, other:
                self.copies.pop((one, other), None)
                if active:
                    is_copy = active[-1].verdict is Verdict.COPY
                    self.copies[one, other] = None if conflicts else is_copy
            case "match", one, other:
                self.match_reviews[one, other] = active
            case "influence", influenced, influencer if influenced != influencer:
                self._replay_influence((influenced, influencer), active)

    def _replay_influence(self, pair: Pair, reviews: Sequence[Review]) -> None:
        """Combine the verdicts of all authors. A review supersedes only its own author's."""
        confirmations: dict[str, Review] = {}
        denials: dict[str, set[Verdict]] = {}
        for review in reviews:
            previous = confirmations.pop(review.author, None)
            if review.verdict in (Verdict.CONFIRM, Verdict.ADD):
                # A repeated confirmation without a citation keeps the earlier citation.
                confirmations[review.author] = review if review.citation else previous or review
                denials.pop(review.author, None)
            else:
                denials.setdefault(review.author, set()).add(review.verdict)

        self.confirmed.pop(pair, None)
        if confirmations:
            citations = dict.fromkeys(review.citation for review in confirmations.values())
            self.confirmed[pair] = DocumentedInfluence(
                influenced=pair[0],
                influencer=pair[1],
                origin="confirmed",
                source="; ".join(filter(None, citations)) or None,
            )
        verdicts = {verdict for author in denials for verdict in denials[author]}
        _set_membership(self.rejected, pair, Verdict.REJECT in verdicts)
        _set_membership(self.disputed, pair, Verdict.DISPUTE in verdicts)


def _get_sort_key(review: Review) -> tuple[datetime, str]:
    return review.created, review.id


def _set_membership[T](members: set[T], value: T, is_member: bool) -> None:
    if is_member:
        members.add(value)
    else:
        members.discard(value)
