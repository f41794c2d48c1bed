import csv
import io

from hypothesis import given
from hypothesis import strategies as st

from paragone.formats.csv_writer import serialize_csv, unescape_formula, write_csv


def test_formulas_are_escaped_and_numbers_are_unquoted(tmp_path):
    path = tmp_path / "table.csv"
    write_csv(path, ["=title", "year"], [["=1+1", -450], [" @Dürer", 1.5], ["a;=1", 2]])
    assert path.read_bytes().decode().splitlines() == [
        '\ufeff"\'=title","year"',
        '"\'=1+1",-450',
        '"\' @Dürer",1.5',
        '"a;=1",2',
    ]


@given(st.lists(st.text("'=+-@ \t\r\n\",;aé"), min_size=1))
def test_escaped_cells_round_trip(cells):
    text = "".join(serialize_csv(["heading"], [cells]))
    _, row = csv.reader(io.StringIO(text, newline=""))
    assert list(map(unescape_formula, row)) == cells
