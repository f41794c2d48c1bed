import pytest

from paragone.model.records import Maker
from paragone_ingest.sources.catalogs import crawler
from tests.ingest.catalogs.factories import (
    make_canvas,
    make_collection,
    make_manifest,
    make_metadata,
)
from tests.ingest.mock_server import MockResponse


def get_titles(source_data):
    return [record.title for record in source_data.records]


def test_version_3_manifest_is_parsed(read_catalog, write_file):
    work = make_manifest(
        "irises",
        label={"fr": ["Les Iris"], "en-GB": ["Irises"]},
        metadata=make_metadata(
            Artist="<a href='x'>Vincent van Gogh</a><br>Dutch, 1853&ndash;1890",
            Date="May 1889",
            Medium="Oil on canvas",
            Accession="90.PA.20",
        ),
        rights="http://creativecommons.org/publicdomain/zero/1.0/",
        requiredStatement={"value": {"en": ["<span>Gift of A &amp; B</span>"]}},
        provider=[{"label": {"en": ["The Museum"]}}],
        homepage=[{"id": "javascript:alert(1)"}, {"id": "https://museum.test/page"}],
    )
    (record,) = read_catalog(write_file("manifest.json", work)).records
    assert (record.catalog, record.key) == ("iiif", "https://museum.test/irises")
    assert (record.title, record.earliest, record.accession) == ("Irises", 1889, "90.PA.20")
    assert record.makers == (
        Maker(name="Vincent van Gogh", born=1853, died=1890, nationality="Dutch"),
    )
    assert (record.credit, record.collection) == ("Gift of A & B", "The Museum")
    assert (record.rights, record.page) == (work["rights"], "https://museum.test/page")
    assert record.metadata == {"Medium": "Oil on canvas"}


def test_version_2_manifest_uses_default_choice(read_catalog, write_file):
    service = {"@id": "https://museum.test/a/", "profile": "http://iiif.io/api/image/2/level1.json"}
    choice = {
        "@type": "oa:Choice",
        "default": {"@id": "https://museum.test/a.html", "service": service},
        "item": [{"@id": "https://museum.test/x-ray.jpg"}],
    }
    work = {
        "@type": "sc:Manifest",
        "label": [{"@value": "Korn", "@language": "de"}, {"@value": "Wheat", "@language": "en"}],
        "sequences": [{"canvases": [{"images": [{"resource": choice}]}]}],
    }
    (record,) = read_catalog(write_file("manifest.json", work)).records
    assert (record.title, record.image) == (
        "Wheat",
        "https://museum.test/a/full/full/0/default.jpg",
    )


def test_multiple_views_produce_one_record_with_start_canvas(read_catalog, write_file):
    views = [
        make_canvas(
            f"https://museum.test/{view}.jpg", id=view, metadata=make_metadata(Date=photographed)
        )
        for view, photographed in [("back", "1999"), ("front", "2010")]
    ]
    work = make_manifest(
        "one", items=views, start={"id": "front"}, metadata=make_metadata(Date="1650")
    )
    (record,) = read_catalog(write_file("manifest.json", work)).records
    assert (record.image, record.date) == ("https://museum.test/front.jpg", "1650")


def test_album_produces_one_record_per_canvas(read_catalog, write_file):
    works = [
        make_canvas(
            f"https://museum.test/{year}.jpg", label=year, metadata=make_metadata(Date=year)
        )
        for year in ("1883", "1888")
    ]
    album = make_manifest("album", items=works, metadata=make_metadata(Artist="Vincent van Gogh"))
    source_data = read_catalog(write_file("manifest.json", album))
    assert get_titles(source_data) == ["1883", "1888"]
    assert {record.makers[0].name for record in source_data.records} == {"Vincent van Gogh"}


def test_video_manifest_produces_record_without_image(read_catalog, write_file):
    film = make_manifest("film", {"id": "https://museum.test/a.mp4", "type": "Video"})
    assert read_catalog(write_file("manifest.json", film)).records[0].image is None


@pytest.fixture
def collection_url(mock_server):
    """URL of a paged version 2 collection with a nested version 3 one, a cycle and a duplicate."""
    pages = {
        "top": {"@type": "sc:Collection", "first": "https://museum.test/page1"},
        "page1": {
            "@type": "sc:Collection",
            "collections": [{"@id": "nested"}],
            "manifests": [{"@id": "a"}],
            "next": "page2",
        },
        "page2": {"@type": "sc:Collection", "members": [{"@id": "a"}, {"@id": "d"}]},
        "nested": make_collection("b", "c", "top"),
    }
    pages |= {name: make_manifest(name) for name in "abcd"}
    mock_server.routes |= {f"museum.test/{name}": page for name, page in pages.items()}
    return "https://museum.test/top"


def test_paged_and_nested_collections_are_read_once(read_catalog, mock_server, collection_url):
    source_data = read_catalog(collection_url)
    assert sorted(get_titles(source_data)) == list("abcd")
    assert source_data.complete
    assert len(mock_server.paths) == len(set(mock_server.paths))


def test_limit_stops_crawl_and_marks_source_incomplete(read_catalog, mock_server, collection_url):
    source_data = read_catalog(collection_url, limit=1)
    assert (len(source_data.records), source_data.complete) == (1, False)
    assert "museum.test/page2" not in mock_server.paths


@pytest.mark.parametrize(
    "response", [MockResponse(status=403), "<html>Sign in", '{"type": "Mani', {"a": 1}]
)
def test_failed_manifest_is_skipped_and_others_are_read(
    read_catalog, mock_server, collection_url, response
):
    mock_server.routes["museum.test/b"] = response
    source_data = read_catalog(collection_url)
    assert sorted(get_titles(source_data)) == list("acd")
    assert [skip.source for skip in source_data.skipped] == ["https://museum.test/b"]
    assert not source_data.complete


def test_crawl_stops_after_consecutive_empty_pages(read_catalog, mock_server, monkeypatch):
    monkeypatch.setattr(crawler, "MAX_EMPTY_DOCUMENTS", 5)
    mock_server.default_handler = lambda _: make_collection(next=f"page{len(mock_server.requests)}")
    assert "with no works" in read_catalog("https://museum.test/top").skipped[0].reason


def test_local_collection_uses_local_manifests(read_catalog, mock_server, write_file):
    write_file("a-collection.json", make_collection("https://museum.test/one"))
    assert get_titles(read_catalog(write_file("one.json", make_manifest("one")).parent)) == ["one"]
    assert not mock_server.requests


def test_unknown_label_is_suggested_and_column_option_selects_it(read_catalog, write_file):
    entries = {"Ajoitus": "1890", "Hand": "Ana Brill"}
    manifest = {
        "type": "Manifest",
        "label": {"en": ["Harbour"]},
        "metadata": [{"label": label, "value": value} for label, value in entries.items()],
        "items": [],
    }
    path = write_file("manifest.json", manifest)
    source_data = read_catalog(path)
    assert (source_data.records[0].earliest, source_data.records[0].makers) == (1890, ())
    assert source_data.notes[0].endswith("--column artist=Hand.")
    (record,) = read_catalog(path, columns={"artist": "Hand"}).records
    assert (record.makers[0].name, record.metadata) == ("Ana Brill", {})
