from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paragone import MatchStatus, Region, Verdict
from paragone.reviews.state import ReviewState
from tests.reviews.factories import NOW, make_review

HORSE = {"a": Region(0.1, 0.1, 0.2, 0.2), "b": Region(0.6, 0.5, 0.3, 0.4)}
TREE = {"a": Region(0.7, 0.1, 0.2, 0.6), "b": Region(0.0, 0.0, 0.3, 0.4)}


def review_match(verdict, boxes=None, subjects="ab", **fields):
    coordinates = tuple(value for id in subjects for value in boxes[id]) if boxes else ()
    return make_review(verdict, *subjects, box_coordinates=coordinates, **fields)


def get_statuses(*reviews):
    state = ReviewState.from_reviews(reviews)
    return tuple(state.get_match_status(boxes).value for boxes in (HORSE, TREE))


@given(st.floats(-0.15, 0.15), st.floats(0.8, 1.25), st.sampled_from(["ab", "ba"]))
def test_verdict_applies_to_slightly_different_boxes_from_either_side(shift, scale, subjects):
    state = ReviewState.from_reviews([review_match(Verdict.NOT_MATCH, HORSE, subjects)])
    moved = {
        id: Region(x + shift * width, y + shift * height, width * scale, height * scale)
        for id, (x, y, width, height) in HORSE.items()
    }
    assert state.get_match_status(moved) is MatchStatus.REJECTED


@pytest.mark.parametrize(
    "boxes",
    [
        TREE,
        {"a": HORSE["a"], "b": TREE["b"]},
        {"a": HORSE["a"], "c": HORSE["b"]},
        dict.fromkeys("ab", Region(0, 0, 1, 1)),
    ],
)
def test_verdict_does_not_apply_to_other_matches(boxes):
    state = ReviewState.from_reviews([review_match(Verdict.NOT_MATCH, HORSE)])
    assert state.get_match_status(boxes) is MatchStatus.UNREVIEWED


def test_later_verdict_supersedes_its_authors_earlier_one_until_it_is_undone():
    reject_all, confirm = review_match(Verdict.NOT_MATCH), review_match(Verdict.MATCH, HORSE)
    assert get_statuses(reject_all, confirm) == ("confirmed", "rejected")
    assert get_statuses(reject_all, replace(confirm, undone=NOW)) == ("rejected", "rejected")


def test_borrowing_confirms_only_the_match_at_its_boxes():
    assert get_statuses(review_match(Verdict.BORROWING, HORSE)) == ("confirmed", "unreviewed")
    assert get_statuses(review_match(Verdict.BORROWING)) == ("unreviewed", "unreviewed")


def test_only_verdicts_on_the_same_match_conflict():
    reviews = confirm, reject, _ = [
        review_match(Verdict.MATCH, HORSE, author="Ana"),
        review_match(Verdict.NOT_MATCH, HORSE, "ba", author="Ben"),
        review_match(Verdict.NOT_MATCH, TREE, author="Cleo"),
    ]
    assert get_statuses(*reviews) == ("contested", "rejected")
    state = ReviewState.from_reviews(reviews)
    assert state.conflicts == {confirm.id: {reject.id}, reject.id: {confirm.id}}
    assert state.with_reviews([replace(reject, undone=NOW)]).conflicts == {}
