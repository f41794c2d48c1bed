"""Find the reviews of different authors that disagree."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from paragone.model.reviews import Review, Verdict


def find_conflicts(reviews: Iterable[Review]) -> dict[str, set[str]]:
    """Map the id of each contested review to the ids of the reviews that contradict it.

    `reviews` are the active reviews of one topic, oldest first. An author's later review
    supersedes their own earlier one, so a change of mind is not a conflict.
    """
    latest: dict[str, dict[str, tuple[str, object]]] = defaultdict(dict)
    for review in reviews:
        for attribute, value in _get_assertions(review).items():
            latest[attribute][review.author] = review.id, value
    conflicts = defaultdict(set)
    for assertion_by_author in latest.values():
        for id, value in assertion_by_author.values():
            for other_id, other_value in assertion_by_author.values():
                if value != other_value:
                    conflicts[id].add(other_id)
    return dict(conflicts)


def _get_assertions(review: Review) -> Mapping[str, object]:
    """Return the value that `review` asserts for each attribute of its topic."""
    if review.verdict.is_about_influence:
        return {"is_influence": review.verdict in (Verdict.CONFIRM, Verdict.ADD)}
    if review.verdict in (Verdict.COPY, Verdict.NOT_COPY):
        return {"is_copy": review.verdict is Verdict.COPY}
    if review.verdict in (Verdict.MERGE, Verdict.SEPARATE):
        return {"is_same_artist": review.verdict is Verdict.MERGE}
    if review.verdict.is_about_match:
        return {"is_match": review.verdict is not Verdict.NOT_MATCH}
    return review.correction
