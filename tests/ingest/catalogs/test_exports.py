import csv
import io
import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from paragone.errors import InputError
from paragone.model.records import Attribution
from tests.ingest.catalogs.factories import make_chicago_work, make_met_work
from tests.ingest.mock_server import make_jpeg


def make_csv(*rows):
    text = io.StringIO()
    writer = csv.DictWriter(text, {heading: None for row in rows for heading in row})
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def make_met_row(number, **cells):
    defaults = {
        "Object Number": f"93.{number}",
        "Is Public Domain": "True",
        "Object ID": number,
        "Title": f"Wheat Field {number}",
        "Artist Display Name": "Vincent van Gogh",
        "Classification": "Paintings",
    }
    return defaults | {name.replace("_", " "): cell for name, cell in cells.items()}


def summarize_makers(record):
    return [(maker.attribution.value, maker.name, maker.born) for maker in record.makers]


@pytest.fixture
def met_export(write_file):
    rows = [
        make_met_row(1),
        make_met_row(2, Classification="Drawings", Department="Paper"),
        make_met_row(3, Classification="", Object_Name="Painting", Is_Public_Domain="False"),
        make_met_row(4, Classification=""),
    ]
    return write_file("MetObjects.csv", make_csv(*rows))


def get_record_keys(source_data):
    return [record.key for record in source_data.records]


def test_non_paintings_are_excluded_and_counted(read_catalog, met_export):
    source_data = read_catalog(met_export)
    assert get_record_keys(source_data) == ["1", "3"]
    assert source_data.left_out == {"Drawings": 1, "unclassified": 1}
    assert source_data.complete


def test_all_types_and_where_override_painting_filter(read_catalog, met_export):
    assert get_record_keys(read_catalog(met_export, all_types=True)) == ["1", "2", "3", "4"]
    assert get_record_keys(read_catalog(met_export, where={"department": "PAPER"})) == ["2"]
    both = {"Classification": "Paintings", "is_public_domain": "true"}
    assert get_record_keys(read_catalog(met_export, where=both)) == ["1"]
    with pytest.raises(InputError, match=r"no column Colour\. Found: Object Number"):
        read_catalog(met_export, where={"Colour": "red"})


def test_export_without_paintings_suggests_all_types(read_catalog, write_file):
    prints = [make_met_row(number, Classification="Prints") for number in (1, 2)]
    assert "--all-types" in read_catalog(write_file("met.csv", make_csv(*prints))).notes[0]


def test_limit_marks_source_incomplete_only_if_truncated(read_catalog, met_export):
    assert (
        get_record_keys(read_catalog(met_export, limit=1)),
        read_catalog(met_export, limit=1).complete,
    ) == (["1"], False)
    assert read_catalog(met_export, limit=2).complete


def test_malformed_row_is_skipped_and_marks_source_incomplete(read_catalog, met_export):
    met_export.write_text(met_export.read_text() + "," * 20 + "x\n")
    source_data = read_catalog(met_export)
    assert (len(source_data.skipped), source_data.complete) == (1, False)


def test_float_formatted_ids_are_normalized_and_invalid_ids_skipped(read_catalog, write_file):
    source_data = read_catalog(
        write_file(
            "met.csv", make_csv(make_met_row("7.0"), make_met_row("70,238"), make_met_row(""))
        )
    )
    assert get_record_keys(source_data) == ["7"]
    assert "/objects/7#" in source_data.records[0].image
    assert ["spreadsheet" in skip.reason for skip in source_data.skipped] == [True, True]


def test_met_image_lookup_is_used_only_for_public_domain_works(
    read_catalog, met_export, mock_server
):
    open_work, closed_work = read_catalog(met_export).records
    assert open_work.image.startswith("https://collectionapi.metmuseum.org/")
    assert closed_work.image is None
    assert not mock_server.requests


def test_export_and_api_produce_same_record_fields(read_catalog, met_export, write_file):
    exported = read_catalog(met_export).records[0]
    served = read_catalog(write_file("1.json", make_met_work(1))).records[0]
    for field in ("catalog", "key", "accession", "title", "page", "rights"):
        assert getattr(exported, field) == getattr(served, field) is not None


@pytest.mark.parametrize("name", ["1.jpg", "93.1.JPG", "deep/93_1.png", "1 Wheat.jpg", "1_web.jpg"])
def test_local_images_are_matched_by_id_or_accession(read_catalog, met_export, tmp_path, name):
    for path in (tmp_path / "pictures" / name, tmp_path / "pictures" / "3_7.jpg"):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(make_jpeg(1))
    records = read_catalog(met_export, images=tmp_path / "pictures").records
    assert [record.image for record in records] == [str(tmp_path / "pictures" / name), None]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (
            {"Artist_Prefix": "|Workshop of", "Artist_Begin_Date": "1568|1577"},
            [("by", "Jan Brueghel", 1568), ("workshop of", "Peter Rubens", 1577)],
        ),
        (
            {"Artist_Prefix": "Workshop of", "Artist_Begin_Date": "1577"},
            [("workshop of", "Jan Brueghel", None), ("workshop of", "Peter Rubens", None)],
        ),
        (
            {"Artist_Role": "Artist|Patron", "Artist_Begin_Date": "0|9999"},
            [("by", "Jan Brueghel", None)],
        ),
        (
            {"Artist_Suffix": "and Workshop|or a follower"},
            [("by", "Jan Brueghel", None), ("attributed to", "Peter Rubens", None)],
        ),
        (
            {"Artist_Display_Bio": "active 1590–1620|1577–1640", "Artist_Begin_Date": "1550|1577"},
            [("by", "Jan Brueghel", None), ("by", "Peter Rubens", 1577)],
        ),
    ],
)
def test_parallel_columns_are_parsed_per_maker(read_catalog, write_file, cells, expected):
    row = make_met_row(1, Artist_Display_Name="Jan Brueghel|Peter Rubens", **cells)
    assert (
        summarize_makers(read_catalog(write_file("met.csv", make_csv(row))).records[0]) == expected
    )


@pytest.mark.parametrize(
    ("date", "first", "last", "expected"),
    [
        ("ca. 1870", 1865, 1875, (1865, 1875)),
        ("18th century", 1800, 1899, (1700, 1799)),
        ("1503–06", 0, 0, (1503, 1506)),
        ("n.d.", 0, 9999, (None, None)),
        ("", -50, -20, (-50, -20)),
    ],
)
def test_year_columns_are_used_unless_date_text_contradicts_them(
    read_catalog, write_file, date, first, last, expected
):
    row = make_met_row(1, Object_Date=date, Object_Begin_Date=first, Object_End_Date=last)
    (record,) = read_catalog(write_file("met.csv", make_csv(row))).records
    assert (record.earliest, record.latest) == expected


@pytest.mark.parametrize(
    ("display", "attribution", "born"),
    [
        ("Claude Monet (French, 1840–1926)", "by", 1840),
        ("Claude Monet (Oscar-Claude Monet)\nFrench, 1840–1926", "by", 1840),
        ("Follower of Claude Monet\nFrench, 1840-1926", "follower of", 1840),
        ("French\nAfter Claude Monet (French, 1840–1926)", "after", 1840),
        ("Imitator of Oscar Monet\nFrench, 1840–1926", "manner of", 1840),
        ("Claude Monet\nafter Eugène Boudin (French, 1824–1898)", "by", None),
        ("Claude Monet and Eugène Boudin (French, 1824–1898)", "by", None),
        ("After Eugène Boudin\nFrench, 1824–1898", "by", None),
    ],
)
def test_display_text_yields_qualifier_and_life_dates(
    read_catalog, write_file, display, attribution, born
):
    (record,) = read_catalog(
        write_file("1.json", make_chicago_work(1, artist_display=display))
    ).records
    assert summarize_makers(record) == [(attribution, "Claude Monet", born)]


def test_moma_makers_are_split_with_or_without_artist_table(read_catalog, write_file):
    row = {
        "Artist": "Ann Lee, Bo Ek",
        "ConstituentID": "7, 8",
        "ArtistBio": "(French, 1900–1980) (Swedish, born 1910)",
        "AccessionNumber": "1.1950",
        "ObjectID": 1,
    }
    works = write_file("Artworks.csv", make_csv(row))
    assert summarize_makers(read_catalog(works).records[0]) == [
        ("by", "Ann Lee", 1900),
        ("by", "Bo Ek", 1910),
    ]
    artist = {"ConstituentID": 8, "DisplayName": "Bo Ek", "ArtistBio": "", "ULAN": 500000008}
    write_file("renamed.csv", make_csv(artist))
    uris = [maker.uris for maker in read_catalog(works).records[0].makers]
    assert uris == [(), ("http://vocab.getty.edu/ulan/500000008",)]


NGA_TABLES = {
    "objects.csv": "objectid,accessionnum,attribution,classification\n1,1942.9,,Painting\n",
    "objects_constituents.csv": "objectid,constituentid,displayorder,roletype,role,prefix\n"
    "1,7,10,artist,related artist,Follower of\n1,9,1,donor,donor,\n1,8,2,artist,painter,\n",
    "constituents.csv": "constituentid,forwarddisplayname,displaydate\n"
    '7,Titian,"Venetian, 1488/1490 - 1576"\n8,Paris Bordone,1500 - 1571\n9,Paul Mellon,\n',
    "published_images.csv": "iiifurl,viewtype,sequence,depictstmsobjectid\n"
    "https://nga.test/back,alternate,0,1\nhttps://nga.test/front,primary,0,1\n",
}


@pytest.mark.parametrize("source_type", ["file", "directory", "url"])
def test_joined_tables_add_artists_and_images_but_not_donors(
    read_catalog, write_file, mock_server, source_type
):
    objects, *_ = [write_file(name, content) for name, content in NGA_TABLES.items()]
    mock_server.routes |= {f"data.test/{name}": content for name, content in NGA_TABLES.items()}
    sources = {
        "file": objects,
        "directory": objects.parent,
        "url": "https://data.test/objects.csv",
    }
    (record,) = read_catalog(sources[source_type]).records
    assert summarize_makers(record) == [
        ("by", "Paris Bordone", 1500),
        ("follower of", "Titian", 1488),
    ]
    assert record.image == "https://nga.test/front/full/full/0/default.jpg"


def test_missing_joined_tables_are_noted_and_attributions_kept(read_catalog, write_file):
    source_data = read_catalog(
        write_file("objects.csv", NGA_TABLES["objects.csv"].replace(",,", ",Follower of Titian,"))
    )
    assert summarize_makers(source_data.records[0]) == [("follower of", "Titian", None)]
    assert "published_images.csv was not found" in source_data.notes[-1]


def test_joined_table_without_export_adds_note(read_catalog, write_file):
    source_data = read_catalog(write_file("constituents.csv", NGA_TABLES["constituents.csv"]))
    assert (source_data.records, "pass the export" in source_data.notes[0]) == ([], True)


CUSTOM_MAP = """
catalog = "ours"
[paintings]
Soort = "schilderij"
[fields]
id = "Nummer"
image = "https://museum.test/{Nummer}.jpg"
[makers]
name = "Maker"
"""


def test_custom_column_map_is_applied(read_catalog, write_file):
    rows = (
        "Nummer;Soort;Maker;Naam\nA1;schilderij;Jan Steen and circle of Frans Hals;Feest\nA2;vaas"
    )
    options = {"column_map": write_file("map.toml", CUSTOM_MAP), "columns": {"title": "Naam"}}
    (record,) = read_catalog(write_file("own.csv", rows), **options).records
    assert (record.catalog, record.key, record.title) == ("ours", "A1", "Feest")
    assert record.image == "https://museum.test/A1.jpg"
    assert [maker.attribution for maker in record.makers] == [Attribution.BY, Attribution.CIRCLE]


@pytest.mark.parametrize(
    ("replacement", "cause"),
    [
        (('"Maker"', '"Makr"'), "no column Makr. Found: Nummer"),
        (('id = "Nummer"', 'id = "Nr"'), "lacks the columns"),
        (("image =", "picture ="), "fields.picture"),
        (("{Nummer}", "{Nummer"), "fields.image"),
        (('"schilderij"', '"("'), "paintings.Soort"),
        (('"ours"', "ours"), "not TOML.*line 2"),
    ],
)
def test_invalid_column_map_error_names_cause(read_catalog, write_file, replacement, cause):
    with pytest.raises(InputError, match=cause):
        column_map = write_file("map.toml", CUSTOM_MAP.replace(*replacement))
        read_catalog(
            write_file("own.csv", "Nummer,Soort,Maker\nA1,schilderij,"), column_map=column_map
        )


def test_blank_column_map_field_is_unmapped(read_catalog, write_file):
    column_map = write_file("map.toml", CUSTOM_MAP.replace('"Maker"', '""'))
    rows = write_file("own.csv", "Nummer,Soort,Maker\nA1,schilderij,Jan Steen")
    assert [record.makers for record in read_catalog(rows, column_map=column_map).records] == [()]


FUZZ_STRINGS = st.lists(st.sampled_from([*"{}?.:!(| 0é", "Maker", "Nummer"]), max_size=4).map(
    "".join
)


@settings(max_examples=300, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.sampled_from(['"ours"', '"schilderij"', '"Nummer"', '"Maker"', "--column"]),
    FUZZ_STRINGS | st.lists(FUZZ_STRINGS, max_size=2) | st.integers(),
)
def test_fuzzed_column_map_is_accepted_or_raises_input_error(
    read_catalog, write_file, target, fuzz_value
):
    options = {
        "column_map": write_file("map.toml", CUSTOM_MAP.replace(target, json.dumps(fuzz_value))),
        "columns": {"title": str(fuzz_value)} if target == "--column" else {},
    }
    try:
        source_data = read_catalog(
            write_file("own.csv", "Nummer,Soort,Maker\nA1,schilderij,Jan Steen"), **options
        )
    except InputError as error:
        assert any(name in str(error) for name in ("map.toml", "own.csv", "--column"))
    else:
        assert (
            len(source_data.records) + len(source_data.skipped) + source_data.left_out.total() == 1
        )
