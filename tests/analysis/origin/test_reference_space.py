import numpy as np
import pytest

from paragone.analysis.array_types import MISSING_INDEX
from paragone.analysis.origin.reference_space import ReferenceSpace
from tests.analysis.origin.synthetic_works import Population, build_works


@pytest.mark.parametrize("row", [0, 7, 58, 59], ids=["first", "middle", "only work", "anonymous"])
def test_holding_out_a_work_equals_building_the_space_without_it(row):
    works = build_works(Population(7), np.array([*np.arange(58) % 6, 6, MISSING_INDEX]))
    descriptor = works.descriptors.describe_rows(np.array([row]))
    space = ReferenceSpace(works.descriptors, works.artists, works.is_reference)
    held_out = space.compute_similarities(descriptor, np.array([row]))
    rebuilt = ReferenceSpace(works.descriptors, works.artists, np.arange(60) != row)
    expected = rebuilt.compute_similarities(descriptor, np.array([MISSING_INDEX]))
    # The tolerance allows for the prior's variance, which is not estimated again.
    is_other = space.sampled_rows != row
    assert held_out.works[0, is_other] == pytest.approx(expected.works[0], abs=2e-3)
    assert held_out.centroids[0, :6] == pytest.approx(expected.centroids[0, :6], abs=2e-3)
    assert held_out.works[0, ~is_other] == -np.inf
    assert (held_out.centroids[0, 6] == -np.inf) == (row == 58)
