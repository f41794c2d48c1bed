"""Tests of the HTML report on small collections with incomplete or unescaped metadata."""

import shutil
from html.parser import HTMLParser

import pytest

from paragone.collection import Collection
from paragone.errors import InputError
from paragone.formats.csv_writer import write_csv
from paragone.home import Home
from paragone.model.reviews import Verdict
from paragone_ingest.evaluation.evaluation import evaluate_collection
from paragone_ingest.evaluation.rating_sheet import write_rating_sheet
from paragone_ingest.evaluation.report import write_report
from paragone_ingest.pipeline import run_ingest
from paragone_ingest.record_merge import IngestOptions

MARKUP = '"><script>alert(1)</script>'


class ParsedPage(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.urls, self.text = [], [], ""
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.urls += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data


@pytest.fixture
def collection_factory(settings, tmp_path):
    def create_collection(columns, rows, **options):
        """Ingest `rows`. The first cell of each is a demo painting whose image is reused."""
        (directory := tmp_path / "pictures").mkdir()
        for index, (painting, *_) in enumerate(rows):
            shutil.copy(painting.home.path / painting.picture.path, directory / f"{index}.jpg")
        table = [(f"{index}.jpg", *cells) for index, (_, *cells) in enumerate(rows)]
        write_csv(directory / "paintings.csv", columns, table)
        report = run_ingest(IngestOptions(sources=[str(directory)], **options), settings)
        assert report.added == len(rows), report.skipped
        return Collection(Home.open(settings.home), settings)

    return create_collection


def evaluate_and_parse_report(view, directory):
    evaluation = evaluate_collection(view)
    write_report(view, evaluation, directory)
    return evaluation, ParsedPage(directory / "report.html")


def test_report_contains_figures_and_escapes_catalog_text(collection_factory, collection, tmp_path):
    painters = [artist.name for artist in collection.artists()]
    write_csv(
        tmp_path / "artists.csv",
        ("name", "style"),
        [(name, f"{index % 3} {MARKUP}") for index, name in enumerate(painters)],
    )
    pairs = [*((painters[0], name) for name in painters[1:4]), (painters[0], f"Ann {MARKUP}")]
    write_csv(tmp_path / "pairs.csv", ("influenced", "influencer"), pairs)
    works = [(p, p.artist.name, MARKUP) for p in collection.paintings(first=None)]
    tables = {"artists": tmp_path / "artists.csv", "influences": tmp_path / "pairs.csv"}
    with collection_factory(("image", "artist", "title"), works, **tables) as small_collection:
        small_collection.review(
            Verdict.DISPUTE, [small_collection.artist(name).id for name in pairs[0]]
        )
        evaluation, page = evaluate_and_parse_report(small_collection.view, tmp_path)

    assert evaluation.influence.pairs == 2
    assert "disputed in a review: 1." in page.text
    assert f"Ann {MARKUP}" in page.text
    assert f"{evaluation.styles.paintings} of these styles are inferred" in page.text
    assert "Artists with no dates, whom dates alone cannot rank: 12." in page.text
    assert (page.tags.count("svg"), page.tags.count("circle")) == (3, 12)
    assert "script" not in page.tags
    assert page.urls
    assert all(url.startswith("data:image/jpeg;base64,/9j/") for url in page.urls)


@pytest.mark.parametrize("artist", ["", "Ann Lone"])
def test_report_notes_missing_styles_and_pairs(collection_factory, collection, tmp_path, artist):
    works = [(painting, artist) for painting in collection.paintings(first=2)]
    with collection_factory(("image", "artist"), works) as small_collection:
        evaluation, page = evaluate_and_parse_report(small_collection.view, tmp_path)
        with pytest.raises(InputError, match="no style labels"):
            evaluate_collection(small_collection.view, lenses=["vgg16+lmnn"])
        if artist:
            with pytest.raises(InputError, match="no links"):
                write_rating_sheet(small_collection.view, tmp_path)
    assert (evaluation.influence, evaluation.styles) == (None, None)
    assert "no documented pairs" in page.text
    assert "no style labels" in page.text
