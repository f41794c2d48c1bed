import openpyxl
import pytest

from paragone.errors import InputError
from paragone_ingest.evaluation.votes import count_votes, read_answers


@pytest.fixture
def sheet_factory(tmp_path):
    def write_sheet(name, answers, code="KQXT"):
        rows = (f"{code}-{number:03},{answer}," for number, answer in enumerate(answers, 1))
        (tmp_path / name).write_text("\n".join(["link,meaningful,note", *rows]))
        return tmp_path / name

    return write_sheet


def test_link_is_meaningful_with_majority_of_answers(sheet_factory):
    votes = count_votes(
        [
            sheet_factory("a.csv", ["yes", "yes", "yes", "yes", ""]),
            sheet_factory("b.csv", ["yes", "no", "no", "", ""]),
            sheet_factory("c.csv", ["no", "no", "", "", ""]),
        ]
    )
    assert votes.meaningful == ["KQXT-001", "KQXT-004"]
    assert votes.not_meaningful == ["KQXT-002"]
    assert (votes.tied, votes.unanswered) == (["KQXT-003"], ["KQXT-005"])
    assert votes.share.value == 0.5
    assert [(judge.yes, judge.no) for judge in votes.judges] == [(4, 0), (1, 2), (0, 2)]


def test_share_has_wilson_interval(sheet_factory):
    share = count_votes([sheet_factory("a.csv", ["yes"] * 72 + ["no"] * 28)]).share
    assert (share.low, share.value, share.high) == pytest.approx((0.625, 0.72, 0.799), abs=0.001)


@pytest.mark.parametrize(
    "text",
    [
        "Judge: Ana\n\nLink;Meaningful;Note\nkqxt-002;No.;too dark, I think\n;;\nKQXT-001; YES ;\n",
        "meaningful\tlink\nTRUE\tKQXT–001\nFALSE\tKQXT 2\n\tSigned, Ana\n",
        "link,meaningful\nKQXT-001,1\nKQXT-002,0\n",
    ],
)
def test_sheet_parsing_accepts_format_variants(tmp_path, text):
    (tmp_path / "ana.csv").write_text(text, encoding="utf-8")
    assert read_answers(tmp_path / "ana.csv") == {"KQXT-001": True, "KQXT-002": False}


def test_xlsx_sheet_is_parsed(tmp_path):
    workbook = openpyxl.Workbook()
    for row in [("link", "meaningful"), ("KQXT-001", True), ("KQXT-002", 0), ("KQXT-003", None)]:
        workbook.active.append(row)
    workbook.save(tmp_path / "ana.xlsx")
    assert list(read_answers(tmp_path / "ana.xlsx").values()) == [True, False, None]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("link,meaningful\nKQXT-001,yes\nKQXT-002,maybe", "row 3: 'maybe' is neither"),
        ("link,meaningful\nKQXT-001,yes?", "is neither"),
        ("link,meaningful\nKQXT-001,-1", "is neither"),
        ("link,meaningful\nKQXT-001,yes\nKQXT-001,no", "two different answers"),
        ("link,meaningful\nKQXT-001,yes\n,no", "row 3: '' is not a link's label"),
        ("link,meaningful\nKQXT-001,yes\nKQXT-002,no,\nKQXT-003,no,dull", "row 4"),
        ("link,meaningful\nKQXT-001,", "has no answers"),
        ("link,Ana,Bo\nKQXT-001,yes,no", "Found: link, Ana, Bo"),
    ],
)
def test_invalid_sheet_is_rejected_with_cause(tmp_path, text, cause):
    (tmp_path / "ana.csv").write_text(text)
    with pytest.raises(InputError, match=cause):
        read_answers(tmp_path / "ana.csv")


def test_sheets_from_different_samples_are_rejected(sheet_factory):
    with pytest.raises(InputError, match="different links"):
        count_votes([sheet_factory("a.csv", ["yes"]), sheet_factory("b.csv", ["no"], code="BCDF")])


def test_duplicate_sheet_is_rejected(sheet_factory):
    with pytest.raises(InputError, match="named 2 times"):
        count_votes([sheet_factory("a.csv", ["yes"])] * 2)
