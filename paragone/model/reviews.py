"""A historian's verdicts and corrections."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from paragone.model.region import Region

OWNER = "owner"
"""The author of reviews made with the owner token, or with direct access to the home."""
CORRECTABLE_FIELDS = "title", "maker", "date"


class Verdict(StrEnum):
    """The action of a review. Each comment lists the expected `Review.subjects`."""

    # the influenced artist, then the influencer
    CONFIRM = "confirm"
    REJECT = "reject"
    ADD = "add"
    DISPUTE = "dispute"
    # one painting
    CORRECT = "correct"
    HIDE = "hide"
    # two paintings that were suspected of being copies
    COPY = "copy"
    NOT_COPY = "not copy"
    # the artist to keep, then the artist to merge into it
    MERGE = "merge"
    # two artists who are different people; either id may be that of an artist who was merged
    SEPARATE = "separate"
    # an artist, then the paintings to reassign to a different artist of the same name
    SPLIT = "split"
    # two paintings that do or do not share a detail
    MATCH = "match"
    NOT_MATCH = "not match"
    # the painting that borrows, then the painting that it borrows from
    BORROWING = "borrowing"

    @property
    def is_about_influence(self) -> bool:
        return self in (Verdict.CONFIRM, Verdict.REJECT, Verdict.ADD, Verdict.DISPUTE)

    @property
    def is_about_match(self) -> bool:
        return self in (Verdict.MATCH, Verdict.NOT_MATCH, Verdict.BORROWING)


class MatchStatus(StrEnum):
    """The combined verdict of all reviewers on a match between two paintings' details."""

    UNREVIEWED = "unreviewed"
    CONFIRMED = "confirmed"
    REJECTED = "rejected"
    CONTESTED = "contested"


@dataclass(frozen=True, slots=True, kw_only=True)
class Review:
    """A verdict on `subjects`, which are ids, so the review persists if they are deleted.

    An undone review remains stored but has no effect.
    """

    id: str
    verdict: Verdict
    subjects: tuple[str, ...]
    created: datetime
    author: str = OWNER
    undone: datetime | None = None
    note: str | None = None
    citation: str | None = None
    title: str | None = None
    maker: str | None = None
    date: str | None = None
    inherited_from: str | None = None
    """For a HIDE that an ingest applied to a hidden painting's new id, the original review's id."""
    original: tuple[str, ...] = ()
    """For a correction: the catalog's values of `CORRECTABLE_FIELDS` when it was made."""
    box_coordinates: tuple[float, ...] = ()
    """`boxes`, flattened, because a Neo4j property cannot contain nested lists."""

    @property
    def boxes(self) -> tuple[Region, ...]:
        """For a verdict on a match, the box in each subject. Empty if it is on the whole pair."""
        columns = (self.box_coordinates[offset::4] for offset in range(4))
        return tuple(map(Region, *columns, strict=False))

    @property
    def box_by_subject(self) -> dict[str, Region]:
        return dict(zip(self.subjects, self.boxes, strict=False))

    @property
    def correction(self) -> dict[str, str]:
        """The corrected text by field name. An empty string clears the field."""
        return {f: text for f in CORRECTABLE_FIELDS if (text := getattr(self, f)) is not None}

    @property
    def original_values(self) -> dict[str, str]:
        """`original` by field name. Empty if it was not recorded."""
        return dict(zip(CORRECTABLE_FIELDS, self.original, strict=False))

    @property
    def split_artist_id(self) -> str:
        """The id of the artist that a split creates. It is independent of other reviews."""
        return f"{self.subjects[0]}-{hashlib.sha256(self.id.encode()).hexdigest()[:4]}"


def collect_split_artist_ids(reviews: Iterable[Review]) -> set[str]:
    """Return the ids of the artists that splits create, or created until they were undone."""
    return {
        review.split_artist_id
        for review in reviews
        if review.verdict is Verdict.SPLIT and review.subjects
    }
