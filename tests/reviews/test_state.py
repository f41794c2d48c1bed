from copy import deepcopy
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paragone.model.graph import ResolvedArtist
from paragone.model.reviews import Verdict
from paragone.reviews.state import ReviewState
from tests.reviews.factories import NOW, make_review

PAIR = "a", "b"
MERGED_ARTISTS = [ResolvedArtist(id="a", name="A", former_ids=("former",))]


def replay_reviews(*reviews):
    return ReviewState.from_reviews(reviews, MERGED_ARTISTS)


def test_latest_verdict_of_one_author_takes_precedence():
    rejected = replay_reviews(
        make_review(Verdict.CONFIRM, *PAIR), make_review(Verdict.REJECT, *PAIR)
    )
    confirmed = replay_reviews(
        make_review(Verdict.REJECT, *PAIR), make_review(Verdict.CONFIRM, *PAIR)
    )
    assert (rejected.rejected, rejected.confirmed) == ({PAIR}, {})
    assert (confirmed.rejected, set(confirmed.confirmed)) == (set(), {PAIR})
    assert rejected.conflicts == confirmed.conflicts == {}


@pytest.mark.parametrize("denial", [Verdict.REJECT, Verdict.DISPUTE])
@pytest.mark.parametrize("step", [1, -1])
def test_opposite_verdicts_of_two_authors_both_stand_in_either_order(denial, step):
    verdicts = [(Verdict.CONFIRM, "ana"), (denial, "ben")][::step]
    first, second = (make_review(verdict, *PAIR, author=author) for verdict, author in verdicts)
    state = replay_reviews(first, second)
    assert set(state.confirmed) == state.rejected | state.disputed == {PAIR}
    assert state.is_contested(PAIR)
    assert state.conflicts == {first.id: {second.id}, second.id: {first.id}}

    agreed = state.with_reviews([make_review(first.verdict, *PAIR, author=second.author)])
    assert not agreed.is_contested(PAIR) and agreed.conflicts == {}


def test_confirmations_of_two_authors_keep_both_citations():
    state = replay_reviews(
        make_review(Verdict.CONFIRM, *PAIR, author="ana", citation="Diary"),
        make_review(Verdict.ADD, *PAIR, author="ben", citation="Letter"),
    )
    assert (state.confirmed[PAIR].source, state.conflicts) == ("Diary; Letter", {})


def test_opposite_copy_verdicts_leave_pair_undecided():
    state = replay_reviews(
        make_review(Verdict.COPY, "p", "q", author="ana"),
        make_review(Verdict.NOT_COPY, "q", "p", author="ben"),
    )
    assert (state.copies, len(state.conflicts)) == ({("p", "q"): None}, 2)


def test_merge_and_separation_by_two_authors_conflict():
    merge = make_review(Verdict.MERGE, "a", "former", author="ana")
    separation = make_review(Verdict.SEPARATE, "former", "a", author="ben")
    assert replay_reviews(merge, separation).conflicts[merge.id] == {separation.id}


def test_corrections_conflict_only_on_the_same_field():
    title = make_review(Verdict.CORRECT, "p", title="One", author="ana")
    date = make_review(Verdict.CORRECT, "p", date="1500", author="ben")
    other_title = make_review(Verdict.CORRECT, "p", title="Two", author="ben")
    state = replay_reviews(title, date, other_title)
    assert state.corrections == {"p": {"title": "Two", "date": "1500"}}
    assert state.conflicts == {title.id: {other_title.id}, other_title.id: {title.id}}


def test_undoing_correction_restores_previous_correction():
    first = make_review(Verdict.CORRECT, "p", title="One", date="1500")
    second = make_review(Verdict.CORRECT, "p", title="Two", undone=NOW)
    assert replay_reviews(first, second).corrections == {"p": {"title": "One", "date": "1500"}}


def test_verdict_on_merged_artist_applies_to_current_id():
    assert replay_reviews(make_review(Verdict.REJECT, "former", "b")).rejected == {PAIR}


def test_malformed_reviews_are_reported_and_skipped_but_hide_keeps_its_first_painting():
    merge = make_review(Verdict.MERGE, "a")
    hide = make_review(Verdict.HIDE, "p", "q")
    state = replay_reviews(merge, hide, make_review(Verdict.CORRECT, "p", "q", title="Ignored"))
    assert (state.hidden, state.corrections, state.list_valid_reviews()) == ({"p"}, {}, [])
    messages = "\n".join(state.describe_errors())
    assert f"{merge.id} is malformed and is skipped" in messages
    assert f"{hide.id} is malformed and hides only its first painting" in messages

    undone = state.with_reviews([replace(merge, undone=NOW), replace(hide, undone=NOW)])
    assert (undone.hidden, len(undone.describe_errors())) == (set(), 1)


@settings(derandomize=True, deadline=None)
@given(
    st.lists(
        st.tuples(
            st.sampled_from(Verdict),
            st.lists(st.sampled_from(["a", "b", "former"]), max_size=3),
            st.sampled_from(["ana", "ben"]),
            st.sampled_from(["One", "Two"]),
            st.booleans(),
        ),
        max_size=15,
    ),
    st.randoms(),
)
def test_incremental_updates_in_any_order_equal_a_full_replay(actions, random):
    reviews = [
        make_review(verdict, *ids, author=author, title=title, undone=NOW if is_undone else None)
        for verdict, ids, author, title, is_undone in actions
    ]
    updates = [replace(review, undone=None) for review in random.sample(reviews, len(reviews))]
    state = replay_reviews()
    for review in [*updates, *random.sample(reviews, len(reviews))]:
        previous, unchanged = state, deepcopy(state)
        state = state.with_reviews([review])
        assert previous == unchanged
    assert state == replay_reviews(*reviews)
