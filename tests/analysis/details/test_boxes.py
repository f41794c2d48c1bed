import pytest
from hypothesis import given
from hypothesis import strategies as st

from paragone.analysis.details.boxes import fit_box_transform, invert_transform, transform_box
from paragone.model.region import Region, compute_iou

boxes = st.builds(Region, *[st.floats(0, 0.5)] * 2, *[st.floats(0.01, 0.5)] * 2)


def test_iou_of_overlapping_and_disjoint_boxes():
    assert compute_iou(Region(0, 0, 0.4, 0.2), Region(0.2, 0, 0.4, 0.2)) == pytest.approx(1 / 3)
    assert compute_iou(Region(0, 0, 0.1, 0.1), Region(0.5, 0.5, 0.1, 0.1)) == 0


@given(boxes, boxes, st.booleans())
def test_box_transform_and_its_inverse_map_each_box_to_the_other(one, other, is_mirrored):
    transform = fit_box_transform(one, other, is_mirrored)
    assert (transform[0] < 0) == is_mirrored
    assert transform_box(one, transform) == pytest.approx(other, abs=1e-9)
    assert transform_box(other, invert_transform(transform)) == pytest.approx(one, abs=1e-9)
