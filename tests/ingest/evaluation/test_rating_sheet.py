import csv
import re

import pytest

from paragone.errors import InputError
from paragone.model.reviews import Verdict
from paragone_ingest.evaluation import rating_sheet
from paragone_ingest.evaluation.rating_sheet import write_rating_sheet
from tests.fixtures import run_paragone


def read_rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture(autouse=True)
def _ten_links(monkeypatch):
    monkeypatch.setattr(rating_sheet, "SAMPLE_SIZE", 10)


def test_sheet_samples_first_links_and_omits_metadata(collection, tmp_path):
    assert write_rating_sheet(collection.view, tmp_path) == 10
    key = read_rows(tmp_path / "key.csv")
    page = (tmp_path / "links.html").read_text(encoding="utf-8")
    visible_text = re.sub(r"base64,[^\"]+", "", page) + (tmp_path / "answers.csv").read_text(
        "utf-8"
    )
    assert page.count("<img") == 20
    for link in key:
        assert collection.similar(link["painting"])[0].painting.id == link["linked painting"]
        assert link.pop("link") in page
        assert not any(cell in visible_text for cell in link.values())


def test_seed_determines_sample_and_labels(collection, tmp_path):
    for directory, seed in ("a", 0), ("b", 0), ("c", 1):
        write_rating_sheet(collection.view, tmp_path / directory, seed)
    a, b, c = (read_rows(tmp_path / directory / "key.csv") for directory in "abc")
    assert a == b
    assert a[0]["link"] != c[0]["link"]


def test_hidden_painting_is_not_sampled(collection, undo_reviews, tmp_path):
    write_rating_sheet(collection.view, tmp_path / "before")
    hidden = read_rows(tmp_path / "before" / "key.csv")[0]["linked painting"]
    collection.review(Verdict.HIDE, [hidden])
    write_rating_sheet(collection.view, tmp_path / "after")
    assert not any(hidden in link.values() for link in read_rows(tmp_path / "after" / "key.csv"))


def test_existing_answers_are_not_overwritten(collection, tmp_path):
    (tmp_path / "answers.csv").write_text("existing answers")
    with pytest.raises(InputError, match="another directory"):
        write_rating_sheet(collection.view, tmp_path)
    assert (tmp_path / "answers.csv").read_text() == "existing answers"


def test_generated_sheet_can_be_filled_and_scored(demo_server, tmp_path):
    sheet_result = run_paragone("evaluate", "sheet", tmp_path, "--home", demo_server.home)
    assert sheet_result.returncode == 0, sheet_result.stderr
    key = read_rows(tmp_path / "key.csv")
    assert len({frozenset((k["painting"], k["linked painting"])) for k in key}) == len(key)
    blank = (tmp_path / "answers.csv").read_text("utf-8")
    for judge, yes_count in ("ana", 30), ("bo", 20), ("cy", 5):
        filled = blank.replace('"",""', "yes,", yes_count).replace('"",""', "no,")
        (tmp_path / f"judge-{judge}.csv").write_text(filled, "utf-8")
    votes_result = run_paragone("evaluate", "votes", *tmp_path.glob("judge-*"))
    assert f"A majority found 20 of {len(key)} links meaningful" in votes_result.stdout
