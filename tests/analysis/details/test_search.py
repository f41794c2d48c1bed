from threading import Event

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paragone.analysis.details import InMemoryGridIndex, quantize_grid, search_detail
from paragone.analysis.details.box_search import SearchParameters, search_box
from paragone.analysis.details.boxes import WHOLE_IMAGE
from paragone.cancellation import OperationCancelled, cancel_on
from paragone.model.region import Region, compute_iou
from tests.analysis.details.synthetic_grids import (
    make_features,
    make_grid_with_figure,
    paste_figure,
    quantize_noisy_features,
    resize_features,
)

FIGURE = make_features(100, (6, 8))
QUERY, QUERY_BOX = make_grid_with_figure(101, FIGURE, 3, 4)
DISTRACTORS = {f"distractor {seed}": quantize_grid(make_features(seed)) for seed in range(4)}


def build_index(**grids):
    return InMemoryGridIndex(DISTRACTORS | grids)


@settings(max_examples=12)
@given(st.floats(-1.3, 1.5), st.integers(0, 6), st.integers(0, 7), st.booleans())
def test_figure_is_found_at_any_scale_position_and_mirroring(log_scale, row, column, is_mirrored):
    grid, box = make_grid_with_figure(102, FIGURE, row, column, 2**log_scale, is_mirrored)
    best, *others = search_detail([QUERY], QUERY_BOX, build_index(target=grid))
    assert (best.key, best.is_mirrored) == ("target", is_mirrored)
    assert compute_iou(best.box, box) > 0.5
    assert all(hit.score < best.score / 2 for hit in others)


def test_mirrored_figure_is_not_matched_unless_allowed():
    plain, _ = make_grid_with_figure(102, FIGURE, 9, 9, noise=1.2)
    mirrored, _ = make_grid_with_figure(103, FIGURE, 9, 9, is_mirrored=True)
    index = build_index(plain=plain, mirrored=mirrored)
    assert search_detail([QUERY], QUERY_BOX, index)[0].key == "mirrored"
    hits = search_detail([QUERY], QUERY_BOX, index, allow_mirrored=False, limit=2)
    assert [(hit.key, hit.is_mirrored) for hit in hits][:1] == [("plain", False)]
    assert not any(hit.is_mirrored for hit in hits)


def test_query_expansion_raises_the_score_of_a_faint_occurrence():
    clear = {f"clear{seed}": make_grid_with_figure(seed, FIGURE, 5, 5)[0] for seed in range(10, 14)}
    query, box = make_grid_with_figure(104, FIGURE, 3, 4, noise=1.5)
    index = build_index(faint=make_grid_with_figure(105, FIGURE, 9, 9, noise=2)[0], **clear)
    plain, expanded = (
        {hit.key: hit.score for hit in search_box([query], box, index, False, parameters)}
        for parameters in (SearchParameters(candidate_counts=(20,)), SearchParameters())
    )
    assert expanded["faint"] > 1.25 * plain["faint"]


def test_close_up_upload_finds_a_small_figure():
    grid, box = make_grid_with_figure(102, FIGURE, 12, 15)
    pyramid = [quantize_grid(resize_features(FIGURE, shape)) for shape in ((24, 32), (6, 8))]
    best = search_detail(pyramid, None, build_index(target=grid))[0]
    assert best.key == "target"
    assert compute_iou(best.box, box) > 0.7


def test_photograph_finds_the_painting_that_is_a_part_of_it():
    painting, photograph = make_features(110), make_features(111)
    paste_figure(photograph, painting, 5, 3, scale=0.55)
    index = build_index(painting=quantize_grid(painting))
    best = search_detail([quantize_noisy_features(photograph, 0)], None, index)[0]
    assert best.key == "painting"
    assert compute_iou(best.box, WHOLE_IMAGE) > 0.9


@pytest.mark.parametrize(
    "region", [Region(0.999, 0.999, 0.001, 0.001), Region(0, 0.5, 1, 1e-4), WHOLE_IMAGE]
)
def test_extreme_boxes_and_grids_give_boxes_inside_the_image(region):
    hits = search_detail(
        [QUERY], region, build_index(strip=quantize_grid(make_features(0, (2, 300))), query=QUERY)
    )
    assert "query" in [hit.key for hit in hits]
    for hit in hits:
        assert compute_iou(hit.box, WHOLE_IMAGE) == pytest.approx(hit.box.width * hit.box.height)
        assert 0 < hit.score <= 1


def test_figure_that_no_image_contains_gives_no_hits():
    assert search_box([QUERY], QUERY_BOX, build_index(), allow_mirrored=True)
    assert search_detail([QUERY], QUERY_BOX, build_index()) == []


def test_empty_index_gives_no_hits():
    assert search_detail([QUERY], None, InMemoryGridIndex({})) == []


def test_cancelled_search_stops():
    event = Event()
    event.set()
    with cancel_on(event), pytest.raises(OperationCancelled):
        search_detail([QUERY], QUERY_BOX, build_index())
