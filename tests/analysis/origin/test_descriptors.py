import numpy as np
import pytest

from tests.analysis.origin.synthetic_works import Population, build_descriptors


@pytest.mark.parametrize("work_count", [12, 200])
def test_descriptors_are_independent_of_labels_and_equal_for_an_upload(work_count):
    artists, rows = np.arange(work_count) % 4, np.arange(work_count)
    features, _ = Population(4).draw_works(artists)
    descriptors = build_descriptors(features, artists)
    expected = pytest.approx(descriptors.describe_rows(rows), abs=1e-3)
    assert build_descriptors(features, np.sort(artists)).describe_rows(rows) == expected
    assert descriptors.describe_features(features) == expected
