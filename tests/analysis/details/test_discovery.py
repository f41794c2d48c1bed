from hypothesis import given, settings
from hypothesis import strategies as st

from paragone.analysis.details import (
    InMemoryGridIndex,
    MatchKind,
    RegionMatch,
    discover_matches,
    discovery,
    group_motifs,
    quantize_grid,
    select_candidates,
)
from paragone.analysis.details.boxes import fit_box_transform
from paragone.model.region import Region, compute_iou
from tests.analysis.details.synthetic_grids import (
    make_features,
    make_grid_with_figure,
    paste_figure,
    quantize_noisy_features,
)

FIGURE = make_features(100, (8, 9))
OCCURRENCES = {
    key: make_grid_with_figure(key, FIGURE, 4 * key + 2, 7 * key + 2, is_mirrored=key == 1)
    for key in range(3)
}
GRIDS = {
    **{key: grid for key, (grid, _) in OCCURRENCES.items()},
    **{key: quantize_grid(make_features(key)) for key in range(3, 7)},
    7: quantize_noisy_features(make_features(3)[:, ::-1], 7),
}


def make_match(one_box, other_box, score=0.5):
    transform = fit_box_transform(one_box, other_box, False)
    return RegionMatch(one_box, other_box, score, False, MatchKind.DETAIL, transform)


def test_recurring_figure_is_one_motif_and_a_mirrored_image_is_a_copy():
    result = group_motifs(dict(discover_matches(GRIDS, InMemoryGridIndex(GRIDS))))
    (motif,) = result.motifs
    details = [result.details[index] for index in motif.detail_indexes]
    assert sorted(detail.key for detail in details) == [0, 1, 2]
    assert all(compute_iou(detail.box, OCCURRENCES[detail.key][1]) > 0.5 for detail in details)
    assert sorted(link.is_mirrored for link in result.links) == [False, True, True]
    assert [(copy.one, copy.other, copy.match.is_mirrored) for copy in result.copies] == [
        (3, 7, True)
    ]


def test_new_image_is_compared_with_its_best_unknown_candidates_only(monkeypatch):
    monkeypatch.setattr(discovery, "CANDIDATE_COUNT", 2)
    pairs = dict(discover_matches([2], InMemoryGridIndex(GRIDS), known_pairs=[(0, 2)]))
    assert list(pairs) == [(1, 2)]


def test_replicas_do_not_displace_the_image_that_shares_a_figure(monkeypatch):
    monkeypatch.setattr(discovery, "CANDIDATE_COUNT", 1)
    original = make_features(0)
    paste_figure(original, FIGURE, 2, 2)
    replicas = {key: quantize_noisy_features(original, key) for key in range(10, 14)}
    index = InMemoryGridIndex({key: GRIDS[key] for key in (0, 2, 3, 4, 5, 6)} | replicas)
    assert sorted(select_candidates(0, index)) == [2, *replicas]


def test_shared_figure_is_a_candidate_among_images_that_are_all_alike():
    background = make_features(200)
    grids = {key: quantize_noisy_features(background, key) for key in range(12)}
    for key in 20, 21:
        features = background.copy()
        paste_figure(features, FIGURE, 2, 15 * (key - 20))
        grids[key] = quantize_noisy_features(features, key)
    assert 21 in select_candidates(20, InMemoryGridIndex(grids))


def test_logo_in_the_same_corner_of_many_images_is_not_a_motif():
    corner, centre = Region(0.78, 0.8, 0.2, 0.15), Region(0.3, 0.4, 0.2, 0.15)
    matches = {
        (0, key): [make_match(corner, corner), make_match(centre, centre)] for key in range(1, 5)
    }
    result = group_motifs(matches)
    assert {detail.box for detail in result.details} == {centre}
    assert (len(result.motifs), len(result.links)) == (1, 4)


def test_one_weak_link_does_not_join_two_figures_of_the_same_image():
    left, right = Region(0.1, 0.4, 0.2, 0.2), Region(0.6, 0.4, 0.2, 0.2)
    matches = {
        (0, 1): [make_match(left, left)],
        (0, 2): [make_match(right, right)],
        (1, 2): [make_match(left, right, score=0.2)],
    }
    assert [len(motif.detail_indexes) for motif in group_motifs(matches).motifs] == [2, 2]


boxes = st.builds(Region, *[st.sampled_from([0.1, 0.15, 0.5])] * 2, *[st.floats(0.2, 0.4)] * 2)
pairs = st.tuples(st.integers(0, 2), st.integers(3, 5))


@settings(max_examples=40)
@given(
    st.dictionaries(
        pairs, st.lists(st.builds(make_match, boxes, boxes, st.floats(0.1, 1)), max_size=3)
    )
)
def test_motifs_partition_the_details_whatever_the_order_of_matches(matches):
    result = group_motifs(matches)
    assert result == group_motifs(dict(reversed(matches.items())))
    indexes = [index for motif in result.motifs for index in motif.detail_indexes]
    assert sorted(indexes) == list(range(len(result.details)))
    linked = [frozenset((link.one, link.other)) for link in result.links]
    assert len(set(linked)) == len(linked)
    assert set().union(*linked) == set(indexes)
    assert all(len(motif.detail_indexes) > 1 for motif in result.motifs)
