from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from paragone.errors import InputError, LimitError
from paragone_ingest.sources import cell_reader
from paragone_ingest.sources.tables import open_table

EXPECTED_ROWS = [
    {"artist": "Dürer", "title": "Hare, young", "year": "1502"},
    {"artist": "Monet", "title": "Lilies", "year": ""},
]
WELL_FORMED_CSV = 'artist,title,year\nDürer,"Hare, young",1502\nMonet,Lilies,\n'


def read_rows(path, text=None, expected=()):
    if text is not None:
        path.write_bytes(text.encode())
    skipped = []
    return [row.cells for row in open_table(path, expected).iter_rows(skipped)], skipped


@pytest.mark.parametrize(
    "text",
    [
        WELL_FORMED_CSV,
        "\ufeff" + WELL_FORMED_CSV.replace("\n", "\r\n"),
        WELL_FORMED_CSV.replace("\n", "\r"),
        WELL_FORMED_CSV.replace("Dürer", "Dürer\0\0").replace("Monet", "\x1b[32mMonet\x1b[0m"),
        WELL_FORMED_CSV.replace("\n", "\n\n,,\n"),
        "Paintings, March\n\n"
        + WELL_FORMED_CSV.replace("1502", "1502,")
        + WELL_FORMED_CSV.split()[0],
        "sep=;\nartist;title;year\nDürer;Hare, young;1502\nMonet;Lilies\n",
        "Our paintings\t\t\nartist\ttitle\tyear\nDürer\tHare, young\t1502\nMonet\tLilies\t\n",
        'artist , title, year\n Dürer, "Hare, young", 1502\n"Monet" ,Lilies,\n',
    ],
)
@pytest.mark.parametrize("expected", [(), ("Artist", "Title")])
def test_format_variants_produce_same_rows(tmp_path, text, expected):
    rows, skipped = read_rows(tmp_path / "t.csv", text, expected)
    assert (rows, skipped) == (EXPECTED_ROWS, [])


def test_row_numbers_match_spreadsheet_numbering(tmp_path):
    path = tmp_path / "t.csv"
    path.write_text('Title\n\na,b\n"two\nlines",1\nx,2\n')
    table = open_table(path)
    assert [(table.describe_row(row), row.cells["a"]) for row in table.iter_rows([])] == [
        ("t.csv, row 4", "two\nlines"),
        ("t.csv, row 5", "x"),
    ]


def test_malformed_rows_are_skipped_and_others_are_read(tmp_path):
    text = (
        WELL_FORMED_CSV
        + 'Klimt,"The Kiss" study,1907\nGoya,Dog, the,1820\nBosch,"Garden,1500\nx,y,1\n'
    )
    rows, skipped = read_rows(tmp_path / "t.csv", text)
    assert [row["title"] for row in rows] == ["Hare, young", "Lilies", '"The Kiss" study']
    assert [skip.source for skip in skipped] == ["t.csv, row 5", "t.csv, row 6"]
    assert "4 cells under 3 headings" in skipped[0].reason
    assert "Lines 6 to 7: a quotation mark" in skipped[1].reason


def test_blank_and_duplicate_headings_keep_all_cells(tmp_path):
    rows, _ = read_rows(tmp_path / "t.csv", "a,,a,b\n1,2,3,4\n")
    assert list(rows[0].values()) == ["1", "2", "3", "4"]


def test_workbook_sheet_is_detected_and_merged_cells_are_filled(tmp_path):
    workbook = Workbook()
    workbook.active.append(["Read me", "first", "of", "all"])
    sheet = workbook.create_sheet()
    for row in [["Loans"], ["artist", "year"], ["Monet", 1872.0], [None, date(1906, 5, 14)]]:
        sheet.append(row)
    sheet.append([None, 1500])
    sheet.merge_cells("A3:A4")
    workbook.save(tmp_path / "t.XLSX")
    rows, _ = read_rows(tmp_path / "t.XLSX", expected=["artist", "year"])
    assert [list(row.values()) for row in rows] == [
        ["Monet", "1872"],
        ["Monet", "1906-05-14"],
        ["", "1500"],
    ]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("t.csv", b"\n\n", "is empty"),
        ("t.csv", "artist\nDürer".encode("cp1252"), "not UTF-8"),
        ("t.zip", b"PK\3\4\xff", "ZIP archive. Unpack it"),
        ("t.ods", b"PK\3\4\xff", "Save it as .xlsx"),
        ("t.xlsx", b"artist\n", "not an Excel workbook"),
    ],
)
def test_invalid_table_error_names_cause(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=cause):
        open_table(tmp_path / name)


def test_table_over_line_limit_is_rejected_before_parsing(tmp_path):
    (tmp_path / "t.csv").write_text("a\n" * (cell_reader.MAX_LINES + 1))
    with pytest.raises(LimitError, match="exceeds the limit of 2,000,000"):
        open_table(tmp_path / "t.csv")


@given(text=st.text('ab,;\t"\r\n \0\ufeff'))
def test_fuzzed_text_yields_complete_rows_or_input_error(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "fuzzed.csv"
    path.write_bytes(text.encode())
    try:
        table = open_table(path)
    except InputError:
        return
    assert all(tuple(row.cells) == table.headings for row in table.iter_rows([]))


def test_workbook_reads_sheets_with_same_headings_and_reports_the_rest(tmp_path):
    workbook = Workbook()
    sheets = {
        "Loans": [["artist", "year"], ["Monet", 1872], ["Degas", 1874]],
        "Own": [["Our works"], ["Year", "Artist"], [1502, "Dürer"]],
        "Staff": [["name", "phone"], ["Ann", 1]],
        "Draft": [["artist", "year"], ["Goya", 1800]],
    }
    for title, rows in sheets.items():
        sheet = workbook.create_sheet(title)
        for row in rows:
            sheet.append(row)
    workbook["Loans"].row_dimensions[3].hidden = True
    workbook["Draft"].sheet_state = "hidden"
    workbook.save(tmp_path / "t.xlsx")
    table = open_table(tmp_path / "t.xlsx", ["artist", "year"])
    assert [(row.position, row.cells["artist"]) for row in table.iter_rows([])] == [
        ("sheet Loans, row 2", "Monet"),
        ("sheet Loans, row 3", "Degas"),
        ("sheet Own, row 3", "Dürer"),
    ]
    unread_note, hidden_note = table.build_notes()
    assert "sheet Staff was not read" in unread_note
    assert "sheet Loans has hidden rows (1: 3)" in hidden_note


def test_workbook_cells_are_read_as_shown(tmp_path):
    cases = [
        (1933.11, "0.000", "1933.110"),
        (42, "00000", "00042"),
        (42, '"INV-"0000', "INV-0042"),
        (1933042, "0000\\.000", "1933.042"),
        (1933042, "0000-000", "1933-042"),
        (1889, "#,##0", "1889"),
        (1889, "General", "1889"),
        (1889, "@", "1889"),
        (0.1 + 0.2, "General", "0.3"),
        (0.5, "0%", "50%"),
        (12.345, "0.0#", "12.35"),
        (1500, "#,##0.00\\ [$€-407];[Red]-0", "1500.00 €"),
        (-450, "0", "-450"),
        (1889, "0.00E+00", "1889"),
        (date(1906, 5, 14), "yyyy", "1906"),
        (date(1906, 5, 14), "d-mmm-yy", "1906-05-14"),
    ]
    workbook = Workbook()
    workbook.active.append(["value"])
    for number, (value, number_format, _) in enumerate(cases, 2):
        workbook.active.cell(number, 1, value).number_format = number_format
    workbook.save(tmp_path / "t.xlsx")
    rows, _ = read_rows(tmp_path / "t.xlsx")
    assert [row["value"] for row in rows] == [expected for *_, expected in cases]
