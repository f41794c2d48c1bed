import json
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from paragone.errors import InputError, LimitError, ParagoneError
from paragone_ingest.sources.catalogs import json_files
from tests.ingest.catalogs import factories
from tests.ingest.catalogs.factories import make_manifest
from tests.ingest.catalogs.test_linked_art import (
    PERSON,
    make_attributed_production,
    make_timespan,
    make_work,
)
from tests.ingest.mock_server import MockResponse, make_jpeg


def test_image_directory_is_detected_despite_unrelated_documents(read_catalog, write_file):
    for name in ("Monet/a.jpg", "Monet/b.jpg"):
        directory = write_file(name, make_jpeg(name)).parents[1]
    write_file("notes.json", "{broken")
    write_file("manifest.json", make_manifest("stray"))
    assert [record.makers[0].name for record in read_catalog(directory).records] == [
        "Monet",
        "Monet",
    ]


def test_export_directory_uses_its_local_images(read_catalog, write_file):
    write_file("works.json", [factories.make_met_work(1), factories.make_met_work(2)])
    local_image = write_file("images/1.jpg", make_jpeg(1))
    write_file("images/logo.jpg", make_jpeg(2))
    write_file("._works.json", b"\0\5\26\7")
    source_data = read_catalog(local_image.parents[1])
    assert [r.image for r in source_data.records] == [
        str(local_image),
        "https://images.metmuseum.org/2.jpg",
    ]
    assert (source_data.left_out, source_data.complete) == (
        {"pictures that no record names": 1},
        True,
    )


def test_invalid_document_in_directory_is_skipped(read_catalog, write_file):
    broken = write_file("a.json", '{"type": "Manifest", ')
    good = write_file("b.json", make_manifest("b"))
    source_data = read_catalog(good.parent)
    assert (len(source_data.records), source_data.complete) == (1, False)
    assert source_data.skipped[0].source == str(broken)


def test_remote_table_can_reference_only_http_urls(read_catalog, mock_server):
    mock_server.routes["museum.test/old"] = MockResponse(
        status=301, headers={"Location": "/new/paintings.csv"}
    )
    mock_server.routes["museum.test/new/paintings.csv"] = "image,title\na.jpg,A\nfile:///b.jpg,B\n"
    source_data = read_catalog("https://museum.test/old#top")
    assert source_data.source == "https://museum.test/old"
    assert [record.image for record in source_data.records] == ["https://museum.test/new/a.jpg"]
    assert "may only point to http" in source_data.skipped[0].reason


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_json_with_bom_utf16_or_crlf_is_read(read_catalog, write_file, encoding):
    content = json.dumps([make_manifest("Café")], ensure_ascii=False, indent=2).replace(
        "\n", "\r\n"
    )
    assert read_catalog(write_file("list.txt", content.encode(encoding))).records[0].title == "Café"


@pytest.mark.parametrize("layout", ["[{}]", "{}"])
def test_json_is_streamed_record_by_record(read_catalog, write_file, monkeypatch, layout):
    monkeypatch.setattr(json_files, "CHUNK_SIZE", 7)
    monkeypatch.setattr(json_files, "MAX_VALUE_SIZE", 1000)
    lines = [json.dumps(make_manifest(f"{n}]")) for n in range(50)]
    content = layout.format((",\n" if "[" in layout else "\n").join(lines))
    assert len(read_catalog(write_file("many.json", content)).records) == 50
    with pytest.raises(LimitError, match="as a list"):
        read_catalog(write_file("wrapped.json", {"all": [make_manifest("a")] * 50}))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.json", '{"type": "Manifest",}', "not valid JSON"),
        ("a.json", '{"label": "é"}'.encode("latin-1"), "not valid JSON in UTF-8"),
        ("a.json", "[" * 100_000 + "]" * 100_000, "nested too deeply"),
        ("a.json", '[\n{"id": 1},\n{"id": 2}', "not valid JSON.*line 3"),
        ("a.json", {"hello": "world"}, "is not IIIF.*--column-map"),
        ("a.xml", "<rss/>", "is not IIIF"),
        ("a.json", "<!DOCTYPE html><title>Viewer</title>", "is a web page"),
        ("a.jpg", make_jpeg(1), "Pass its directory"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_non_catalog_file_error_names_cause(read_catalog, write_file, name, content, cause):
    with pytest.raises(InputError, match=cause):
        read_catalog(write_file(name, content))


@pytest.mark.parametrize("source", ["louvre:monet", "ftp://museum.test/a", "", "a\0b", "a" * 999])
def test_unknown_source_error_lists_source_types(read_catalog, source):
    with pytest.raises(InputError, match="chicago:WORDS"):
        read_catalog(source)


def iter_key_paths(value, path=()):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (*path, key)
            yield from iter_key_paths(value[key], (*path, key))


VALID_DOCUMENTS = [
    make_manifest(
        "a", metadata=factories.make_metadata(Artist="A", Date="1900"), provider=[{"label": "P"}]
    ),
    factories.make_collection("https://museum.test/a"),
    make_work(
        produced_by=make_attributed_production("possibly")
        | {"timespan": make_timespan(1600), "carried_out_by": [PERSON]}
    ),
    factories.make_chicago_work(1),
    factories.make_cleveland_work(1),
    factories.make_met_work(1),
]
FUZZ_VALUES = st.recursive(
    st.sampled_from([None, True, 0, 1.5, "", "(", "|", "http://", "http://[", "a\0b", "\ud800"])
    | st.text(max_size=8),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(["id", "type", "en", "@value"]), inner, max_size=2)
    ),
    max_leaves=4,
)


@settings(max_examples=200, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(list(iter_key_paths(VALID_DOCUMENTS))), FUZZ_VALUES)
def test_fuzzed_value_does_not_crash_reader_or_drop_other_records(
    read_catalog, write_file, key_path, fuzz_value
):
    parent = mutated = json.loads(json.dumps(VALID_DOCUMENTS))
    for key in key_path[:-1]:
        parent = parent[key]
    parent[key_path[-1]] = fuzz_value
    with suppress(ParagoneError):
        records = read_catalog(write_file("damaged.json", mutated)).records
        assert len(records) >= 4
        assert all(isinstance(record.title, str | None) for record in records)
        assert "\\ud800" not in repr(records)
