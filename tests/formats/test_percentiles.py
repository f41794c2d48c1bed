import pytest

from paragone.formats.percentiles import describe_distance


@pytest.mark.parametrize(
    ("percentile", "expected"),
    [
        (100, "0.500 (closer than 99% of links)"),
        (49.99, "0.500 (closer than 49% of links)"),
        (0.4, "0.500 (farther than 99% of links)"),
        (None, "0.500"),
    ],
)
def test_description_never_overstates_the_percentile(percentile, expected):
    assert describe_distance(0.5, percentile) == expected
