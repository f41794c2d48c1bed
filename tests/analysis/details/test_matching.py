import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paragone.analysis.details import MatchKind, compare_grids, match_grids, quantize_grid
from paragone.analysis.details.boxes import WHOLE_IMAGE, transform_box
from paragone.analysis.details.grids import DESCRIPTOR_DIMENSION, PatchLabel
from paragone.analysis.details.statistics import load_statistics
from paragone.model.region import Region, compute_iou
from tests.analysis.details.synthetic_grids import (
    SHAPE,
    make_features,
    make_grid_with_figure,
    paste_figure,
    quantize_noisy_features,
    resize_features,
)

FIGURE = make_features(100, (8, 9))


@settings(max_examples=20)
@given(st.floats(0.65, 2), st.integers(0, 8), st.integers(0, 12), st.booleans())
def test_shared_figure_is_boxed_in_both_images(scale, row, column, is_mirrored):
    one, one_box = make_grid_with_figure(1, FIGURE, 10, 4)
    other, other_box = make_grid_with_figure(2, FIGURE, row, column, scale, is_mirrored)
    (match,) = match_grids(one, other)
    assert (match.kind, match.is_mirrored) == (MatchKind.DETAIL, is_mirrored)
    assert compute_iou(match.one_box, one_box) > 0.55
    assert compute_iou(match.other_box, other_box) > 0.55
    assert compute_iou(transform_box(one_box, match.transform), other_box) > 0.75
    assert compute_iou(transform_box(other_box, match.swap_sides().transform), one_box) > 0.75


@settings(max_examples=15)
@given(st.integers(0, 10_000))
def test_unrelated_images_have_no_match(seed):
    one, other = (quantize_grid(make_features([seed, side])) for side in range(2))
    assert compare_grids([one], [other]) == []


def test_two_rearranged_figures_give_two_matches():
    one, other, second_figure = make_features(1), make_features(2), make_features(3, (7, 7))
    for features, columns in (one, (1, 20)), (other, (19, 2)):
        paste_figure(features, FIGURE, 3, columns[0])
        paste_figure(features, second_figure, 14, columns[1])
    matches = match_grids(quantize_grid(one), quantize_noisy_features(other, 0))
    assert sorted(match.one_box.x < match.other_box.x for match in matches) == [False, True]


@pytest.mark.parametrize("is_mirrored", [False, True])
def test_crop_is_reported_as_one_copy(is_mirrored):
    original = make_features(1)
    crop = resize_features(original[6:18, 3:18], SHAPE)[:, :: -1 if is_mirrored else 1]
    (match,) = compare_grids([quantize_grid(original)], [quantize_noisy_features(crop, 0)])
    assert (match.kind, match.is_mirrored) == (MatchKind.COPY, is_mirrored)
    assert compute_iou(match.one_box, Region(0.1, 0.25, 0.5, 0.5)) > 0.9
    assert compute_iou(match.other_box, WHOLE_IMAGE) > 0.99


@pytest.mark.parametrize("label", PatchLabel)
def test_labelled_patches_are_not_matched(label):
    labelled = FIGURE.copy()
    labelled[..., DESCRIPTOR_DIMENSION + label] = 1
    one, other = (make_grid_with_figure(seed, labelled, 4, 3 * seed)[0] for seed in (1, 2))
    assert match_grids(one, other) == []


def test_figure_made_of_common_patches_is_not_a_detail():
    # The same arrangement of codewords matches once their signs make them uncommon.
    codewords = load_statistics().codebook[:20].reshape(4, 5, -1) * np.sqrt(DESCRIPTOR_DIMENSION)
    match_counts = []
    for sign in 1, -1:
        figure = FIGURE.copy()
        figure[..., :DESCRIPTOR_DIMENSION] = sign * resize_features(codewords, FIGURE.shape[:2])
        grids = (make_grid_with_figure(seed, figure, 8, 6 * seed, noise=0.8)[0] for seed in (1, 2))
        match_counts.append(len(match_grids(*grids)))
    assert match_counts == [0, 1]


@pytest.mark.parametrize("frame_rows", [slice(None), slice(17, None)], ids=["whole", "base"])
def test_shared_unlabelled_frame_is_neither_a_copy_nor_a_detail(frame_rows):
    is_frame = np.zeros(SHAPE, bool)
    is_frame[frame_rows] = True
    is_frame[5:-5, 6:-6] = False
    one, other = (
        quantize_noisy_features(
            np.where(is_frame[..., None], make_features(100), make_features(seed)), seed
        )
        for seed in (1, 2)
    )
    assert match_grids(one, other) == []


def test_shared_straight_edge_is_not_a_detail():
    edge = make_features(100, (1, 24))
    one, other = (make_grid_with_figure(seed, edge, 4 * seed, 2)[0] for seed in (1, 2))
    assert match_grids(one, other) == []


def test_shared_coarse_arrangement_is_a_composition():
    arrangement = resize_features(make_features(100, (5, 6)), SHAPE)
    one = quantize_noisy_features(arrangement, 1, noise=1.3)
    other = quantize_noisy_features(arrangement[:, ::-1], 2, noise=1.3)
    (match,) = compare_grids([one], [other])
    assert (match.kind, match.is_mirrored) == (MatchKind.COMPOSITION, True)


def test_shared_horizon_and_vertical_bands_are_not_a_composition():
    rows, columns = (resize_features(make_features(100, s), SHAPE) for s in ((5, 1), (1, 6)))
    one, other = (quantize_noisy_features(rows + columns, seed, noise=2.5) for seed in (1, 2))
    assert compare_grids([one], [other]) == []


def test_blank_images_have_no_match():
    blank = quantize_grid(np.ones((*SHAPE, 256), np.float32))
    assert compare_grids([blank], [blank]) == []
