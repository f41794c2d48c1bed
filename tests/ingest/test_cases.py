"""Each directory in `cases/` has a small input in the shape of a real export, and expected.json.

expected.json gives `source`, the `records` in source order and optionally the `artists` count.
A record's `makers` are those that name a person, each prefixed with its attribution unless "by".
"""

import json
from pathlib import Path

import pytest

from paragone.model.records import Attribution
from paragone.settings import Settings
from paragone_ingest.pipeline import run_dry_ingest
from paragone_ingest.record_merge import IngestOptions

CASE_DIRECTORIES = sorted(Path(__file__).with_name("cases").iterdir())


def summarize_record(record):
    return {
        "title": record.title,
        "makers": [
            maker.name
            if maker.attribution is Attribution.BY
            else f"{maker.attribution} {maker.name}"
            for maker in record.makers
            if maker.is_person
        ],
        "earliest": record.earliest,
        "latest": record.latest,
    }


@pytest.mark.parametrize("directory", CASE_DIRECTORIES, ids=lambda directory: directory.name)
def test_export_is_read_with_expected_values(directory, tmp_path):
    expected = json.loads((directory / "expected.json").read_text("utf-8"))
    options = IngestOptions(sources=[str(directory / expected["source"])])
    report = run_dry_ingest(options, Settings(home=tmp_path / "home"))

    assert report.skipped == []
    expected_images = [record.pop("image", None) for record in expected["records"]]
    assert [summarize_record(record) for _, record in report.records] == expected["records"]
    for (_, record), image in zip(report.records, expected_images, strict=True):
        assert image in (None, record.image)
    assert report.artists == expected.get("artists", report.artists)
