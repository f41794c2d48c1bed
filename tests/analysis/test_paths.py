import math
from itertools import combinations, pairwise, permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paragone.analysis.paths import TemporalPathFinder

ARTISTS = "abcdef"
active_periods = st.one_of(
    st.just((None, None)),
    st.tuples(st.integers(0, 9), st.none()),
    st.tuples(st.integers(0, 9), st.integers(0, 4)).map(lambda c: (c[0], c[0] + c[1])),
)
active_years = st.fixed_dictionaries(dict.fromkeys(ARTISTS, active_periods))
graphs = st.dictionaries(
    st.sampled_from(list(permutations(ARTISTS, 2))),
    st.sampled_from([0.2, 0.5, 0.9, 1]),
    min_size=10,
)


def make_path_finder(scores, active):
    return TemporalPathFinder(((*pair, score) for pair, score in scores.items()), active)


def enumerate_valid_paths(scores, active, max_steps):
    def satisfies_time_rule(earlier, later):
        first_year, last_year = active[earlier][0], active[later][1]
        return first_year is None or last_year is None or first_year <= last_year

    return [
        path
        for length in range(2, max_steps + 2)
        for path in permutations(ARTISTS, length)
        if all(step in scores for step in pairwise(path))
        and all(satisfies_time_rule(*pair) for pair in combinations(path, 2))
    ]


def compute_path_score(path, scores):
    return math.prod(scores[step] for step in pairwise(path))


def test_time_rule_applies_to_non_adjacent_artists():
    active = {"young": (1901, 1973), "long-lived": (1860, 1926), "early": (1873, 1890)}
    finder = make_path_finder({("young", "long-lived"): 1, ("long-lived", "early"): 1}, active)
    assert list(finder.iter_paths("young", "long-lived", 4)) == [("young", "long-lived")]
    assert list(finder.iter_paths("long-lived", "early", 4)) == [("long-lived", "early")]
    assert list(finder.iter_paths("young", "early", 4)) == []


def test_path_with_same_start_and_end_has_no_steps():
    finder = make_path_finder({("a", "b"): 1, ("b", "a"): 1}, dict.fromkeys("ab", (None, None)))
    assert list(finder.iter_paths("a", "a", 4)) == [("a",)]


def test_score_ties_are_broken_by_path_length():
    scores = {("a", "b"): 1, ("b", "c"): 1, ("a", "c"): 1}
    finder = make_path_finder(scores, dict.fromkeys("abc", (None, None)))
    assert list(finder.iter_paths("a", "c", 4)) == [("a", "c"), ("a", "b", "c")]


@given(graphs, active_years, st.integers(1, 4))
def test_paths_match_brute_force_in_score_order(scores, active, max_steps):
    actual = list(make_path_finder(scores, active).iter_paths("a", "b", max_steps))
    expected = [
        p for p in enumerate_valid_paths(scores, active, max_steps) if (p[0], p[-1]) == ("a", "b")
    ]
    assert sorted(actual) == sorted(expected)
    path_scores = [compute_path_score(path, scores) for path in actual]
    assert path_scores == pytest.approx(sorted(path_scores, reverse=True))


@pytest.mark.parametrize(
    ("method_name", "origin_index", "target_index"),
    [("find_descendants", 0, -1), ("find_ancestors", -1, 0)],
)
@given(graphs, active_years, st.integers(1, 4))
def test_ancestors_and_descendants_have_best_paths(
    method_name, origin_index, target_index, scores, active, max_steps
):
    valid_paths = [
        path
        for path in enumerate_valid_paths(scores, active, max_steps)
        if path[origin_index] == "a"
    ]
    expected_scores = {
        p[target_index]: compute_path_score(p, scores)
        for p in sorted(valid_paths, key=lambda p: compute_path_score(p, scores))
    }
    actual = getattr(make_path_finder(scores, active), method_name)("a", max_steps)
    assert set(actual) <= set(valid_paths)
    assert {
        path[target_index]: compute_path_score(path, scores) for path in actual
    } == pytest.approx(expected_scores)


@given(graphs, graphs, active_years)
def test_changed_finder_equals_a_new_one_and_leaves_the_original(old, new, active):
    def list_paths(finder):
        return list(finder.iter_paths("a", "b", 3)), finder.find_descendants("a", 3)

    original = make_path_finder(old, active)
    changed = original.with_changes(
        removed=[pair for pair in permutations(ARTISTS, 2) if pair not in new],
        added=[(*pair, score) for pair, score in new.items() - old.items()],
    )
    assert list_paths(changed) == list_paths(make_path_finder(new, active))
    assert list_paths(original) == list_paths(make_path_finder(old, active))
