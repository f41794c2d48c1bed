"""`Collection` methods that create, undo and list reviews."""

from collections.abc import Sequence

from paragone.collection.base import CollectionBase
from paragone.model.region import Region
from paragone.model.reviews import OWNER, Review, Verdict
from paragone.queries import reviews
from paragone.queries.correction_warnings import CorrectionWarning, check_correction
from paragone.queries.pagination import Page


class ReviewsMixin(CollectionBase):
    def review(
        self,
        verdict: Verdict,
        subjects: Sequence[str],
        *,
        note: str | None = None,
        citation: str | None = None,
        title: str | None = None,
        maker: str | None = None,
        date: str | None = None,
        boxes: Sequence[Region] = (),
        author: str = OWNER,
    ) -> Review:
        """Store a verdict or a correction.

        Args:
            verdict: The action. docs/python.md lists the subjects that each one takes.
            subjects: Artist or painting ids.
            note: A comment on the verdict.
            citation: The publication that supports the verdict.
            title: The new title, for `Verdict.CORRECT`.
            maker: The new maker, for `Verdict.CORRECT`, such as "Workshop of Rubens".
            date: The new date, for `Verdict.CORRECT`, such as "c. 1503".
            boxes: For `MATCH`, `NOT_MATCH` and `BORROWING`, the detail's box in each painting.
                Without them, the first two apply to every match between the paintings.
            author: The reviewer's name. A verdict supersedes only its own author's earlier one.

        Returns:
            The stored review. Pass its `id` to `undo` to reverse it.

        Raises:
            ParagoneError: NOT_FOUND for an unknown subject; BAD_INPUT if the subjects or texts do
                not suit the verdict, or the dates rule out the influence or borrowing;
                LIMIT_EXCEEDED if a text is too long.
        """
        return reviews.create_review(
            self.view,
            verdict,
            subjects,
            note=note,
            citation=citation,
            title=title,
            maker=maker,
            date=date,
            boxes=boxes,
            author=author,
        )

    def check_correction(
        self, painting_id: str, *, maker: str | None = None, date: str | None = None
    ) -> list[CorrectionWarning]:
        """Find probable mistakes in a correction, without storing it.

        Args:
            painting_id: The painting to correct.
            maker: The new maker, or None to keep the current one.
            date: The new date, or None to keep the current one.

        Returns:
            A warning for each new maker whose name resembles an existing artist's, and for each
            artist whose lifetime excludes the date.

        Raises:
            ParagoneError: NOT_FOUND for an unknown `painting_id`.
        """
        return check_correction(self.view, painting_id, maker, date)

    def undo(self, id: str, *, user: str = OWNER) -> Review:
        """Reverse a review. It stays stored, and has no effect.

        Args:
            id: A review id.
            user: Who undoes it: the review's author or the owner.

        Returns:
            The review, with `undone` set.

        Raises:
            ParagoneError: NOT_FOUND for an unknown id; FORBIDDEN for any other `user`.
        """
        return reviews.undo_review(self.view, id, user)

    def conflicting_reviews(self, id: str) -> list[Review]:
        """List the reviews by other authors that contradict a review.

        Args:
            id: A review id.

        Returns:
            The reviews, newest first. Empty if the review is undone or superseded by its author.

        Raises:
            ParagoneError: NOT_FOUND for an unknown id.
        """
        return reviews.list_conflicting_reviews(self.view, id)

    def reviews(
        self,
        about: Sequence[str] = (),
        first: int | None = None,
        after: str | None = None,
        *,
        author: str | None = None,
        contested: bool = False,
    ) -> Page[Review]:
        """List reviews, including undone ones.

        Args:
            about: Ids that must all be among a review's subjects.
            first: The page size, or None for all.
            after: The `end_cursor` of the previous page.
            author: Only this reviewer's reviews.
            contested: Only reviews that another author's review contradicts.

        Returns:
            A page of reviews, newest first.
        """
        return reviews.list_reviews(
            self.view, about, first, after, author=author, contested=contested
        )
