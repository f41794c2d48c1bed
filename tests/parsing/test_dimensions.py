import pytest

from paragone.parsing.dimensions import parse_dimensions


@pytest.mark.parametrize(
    ("statement", "expected"),
    [
        ("74 x 40 3/4 in. (188 x 103.5 cm)", (188, 103.5, "cm")),
        ("28¾ × 36 1/4 inches", (28.75, 36.25, "in")),
        ("h 52.5cm × w 42cm × d 6.5cm", (52.5, 42, "cm")),
        ("73,5 x 92 x 3 cm", (73.5, 92, "cm")),
        ("support: 1,219 x 914 mm", (1219, 914, "mm")),
        ("Framed: 122.5 x 149 x 12 cm; Unframed: 84 x 111.4 cm", (84, 111.4, "cm")),
        ("20 x 26 in. (outer frame)\n15 x 21 in. (canvas)", (15, 21, "in")),
        ("Framed: 122 x 149 cm", None),
        ("w 42 x h 52 cm", None),
        ("50 cm x 20 in", None),
        ("800 x 600", None),
        ("Diameter 30 cm", None),
    ],
)
def test_unframed_height_and_width_are_parsed(statement, expected):
    assert parse_dimensions(statement) == expected
