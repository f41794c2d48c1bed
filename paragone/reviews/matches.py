"""Apply the reviews of one pair of paintings to the matches between them.

A review stores boxes instead of a match id. Ids and exact boxes change when the index is rebuilt,
and a search or a comparison finds the same detail with slightly different boxes.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from paragone.model.region import Region, compute_iou
from paragone.model.reviews import MatchStatus, Review, Verdict
from paragone.reviews.conflicts import find_conflicts

MIN_IOU = 0.3
"""A review applies to a match if their boxes overlap this much in both paintings."""

BoxByPainting = Mapping[str, Region]


def compute_match_status(reviews: Sequence[Review], boxes: BoxByPainting) -> MatchStatus:
    """Combine each author's latest verdict on the match at `boxes`. `reviews` is oldest first."""
    is_match_by_author = {
        review.author: review.verdict is not Verdict.NOT_MATCH
        for review in _select_reviews(reviews, boxes)
    }
    match sorted(set(is_match_by_author.values())):
        case []:
            return MatchStatus.UNREVIEWED
        case [is_match]:
            return MatchStatus.CONFIRMED if is_match else MatchStatus.REJECTED
    return MatchStatus.CONTESTED


def find_match_conflicts(reviews: Sequence[Review]) -> dict[str, set[str]]:
    """Like `find_conflicts`, except that verdicts on different details do not conflict."""
    conflicts: dict[str, set[str]] = defaultdict(set)
    for review in reviews:
        related_reviews = _select_reviews(reviews, review.box_by_subject)
        for id, other_ids in find_conflicts(related_reviews).items():
            conflicts[id] |= other_ids
    return dict(conflicts)


def _select_reviews(reviews: Sequence[Review], boxes: BoxByPainting) -> list[Review]:
    return [review for review in reviews if _is_applicable(review, boxes)]


def _is_applicable(review: Review, boxes: BoxByPainting) -> bool:
    if not review.boxes:
        # A borrowing without boxes does not state which of the pair's matches it refers to.
        return review.verdict is not Verdict.BORROWING
    return all(
        id in boxes and compute_iou(box, boxes[id]) >= MIN_IOU
        for id, box in review.box_by_subject.items()
    )
