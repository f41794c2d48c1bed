"""Tests of how the columns and cells of a table of paintings are recognised."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paragone.errors import InputError
from paragone_ingest.sources.base import ReadOptions
from paragone_ingest.sources.cell_values import get_first_image, unpack_cell
from paragone_ingest.sources.painting_table import read_painting_table

ENTITY = "http://www.wikidata.org/entity/"
IMAGE = "https://example.org/1.jpg"
HARBOUR = ("Harbour", ["Ana Brill"], 1890, 1890, IMAGE)
WORK = {"title": "Harbour", "artist": "Ana Brill", "year": 1890, "image": IMAGE}


@pytest.fixture
def read_table(tmp_path):
    def read_table(content, **options):
        is_csv = isinstance(content, str)
        path = tmp_path / ("works.csv" if is_csv else "works.json")
        path.write_text(content if is_csv else json.dumps(content), "utf-8")
        return read_painting_table(path, ReadOptions(**options))

    return read_table


def summarize_records(source_data):
    return [
        (r.title, [maker.name for maker in r.makers], r.earliest, r.latest, r.image)
        for r in source_data.records
    ]


@pytest.mark.parametrize(
    "header",
    [
        "dcterms:title,dcterms:creator,dcterms:created,file",
        "Dublin Core:Title,Dublin Core:Creator,Dublin Core:Date,files",
        "dc.title[en],dc.contributor.author,dc.date.issued,photo",
        "title_en,Artist(s),Date (year),image_url",
        "Titel / Title,Künstler / Artist,Jahr / Year,Bild",
        "itemLabel,creatorLabel,inception,image",
        "Название,Автор,Год создания,Изображение",
        "作品名,作者,制作年,画像",
        "titleJa,artistOriginal,year,imageFile",
        "Opera,Autore,Data,Foto",
    ],
)
def test_heading_notations_and_languages_are_recognised(read_table, header):
    source_data = read_table(f"{header}\nHarbour,Ana Brill,1890,{IMAGE}")
    assert (summarize_records(source_data), source_data.notes) == ([HARBOUR], [])


@pytest.mark.parametrize(
    "document",
    [
        [WORK],
        {"title": "Our gallery", "data": {"items": [WORK]}, "links": [{"rel": "next"}]},
        [WORK | {"artist": {"name": "Ana Brill"}, "image": [IMAGE, "https://example.org/2.jpg"]}],
        [
            {
                "name": "Ana Brill",
                "born": 1850,
                "paintings": [{"name": "Harbour", "year": 1890, "image": IMAGE}],
            }
        ],
        {"results": {"bindings": [{k: {"type": "literal", "value": v} for k, v in WORK.items()}]}},
        {
            "@graph": [
                {
                    "dcterms:title": [{"@value": "Harbour"}],
                    "creator": "Ana Brill",
                    "date": "1890",
                    "photo": [{"title": "Scan", "date": "2017-10-26", "path": IMAGE}],
                }
            ]
        },
    ],
)
def test_plain_json_is_read_like_a_table(read_table, document):
    assert summarize_records(read_table(document)) == [HARBOUR]


def test_json_keyed_by_id_or_group_keeps_every_record(read_table):
    other = WORK | {"title": "Mill"}
    for document in ({"a": WORK, "b": other}, {"loans": [WORK], "own": [other]}):
        assert [record.title for record in read_table(document).records] == ["Harbour", "Mill"]


def test_unknown_headings_are_judged_by_values_and_reported(read_table):
    text = (
        "aa,bb,cc,dd\n"
        f"Harbour,Ana Brill,1890,{IMAGE}\n"
        "View of a mill,Ana Brill,c. 1891,2.jpg\n"
        "Evening,Jan van Goyen,1650,3.jpg"
    )
    source_data = read_table(text)
    assert summarize_records(source_data)[0] == HARBOUR
    assert ["was read as" in note for note in source_data.notes] == [True] * 3
    assert not read_table(text, columns={"artist": ""}).records[0].makers


def test_first_row_of_table_without_header_is_read(read_table):
    source_data = read_table(f"Harbour,Ana Brill,1890,{IMAGE}\nMill,Ana Brill,1891,2.jpg")
    assert summarize_records(source_data)[0] == HARBOUR
    assert "column 2 was read as the artist" in source_data.notes[1]


def test_artist_is_joined_from_surname_and_given_name(read_table):
    text = f"title,Artist Last Name,Artist First Name,year,image\nHarbour,Brill,Ana,1890,{IMAGE}"
    assert summarize_records(read_table(text)) == [HARBOUR]


def test_doubtful_columns_are_suggested_but_not_used(read_table):
    source_data = read_table("image,Donor,Hand,Acquired,Made\n1.jpg,Bo Young,Ana Brill,1950,1890")
    assert (source_data.records[0].makers, source_data.records[0].earliest) == ((), None)
    options = [note.partition("--column ")[2] for note in source_data.notes]
    assert options == ["date=Made.", "artist=Hand.", "title=HEADING."]


def test_timestamp_of_record_is_not_date_of_painting(read_table):
    source_data = read_table("image,o:created,post_date\n1.jpg,2021-03-04,2021-03-04T10:15:00Z")
    assert source_data.records[0].earliest is None


def test_long_cell_is_profiled_in_linear_time(read_table):
    assert len(read_table(f"image,aa\n1.jpg,{'1' * 900_000}!").records) == 1


def test_attribution_column_of_uploaders_does_not_qualify_artist(read_table):
    source_data = read_table("image,artist,license,attribution\n1.jpg,Ana Brill,CC BY,Sailko")
    (record,) = source_data.records
    assert (record.makers[0].attribution, record.credit) == ("by", "Sailko")


def test_repeated_rows_of_query_are_one_painting(read_table):
    source_data = read_table(
        "item,itemLabel,creator,creatorLabel,genreLabel,inception,image\n"
        f"{ENTITY}Q1,Harbour,{ENTITY}Q7,Ana Brill,marine,1890,{IMAGE}\n"
        f"{ENTITY}Q2,Q2,{ENTITY}Q7,Ana Brill,,,2.jpg\n"
        f"{ENTITY}Q1,Harbour,{ENTITY}Q8,Bo Young,cityscape,1892,3.jpg",
        limit=2,
    )
    first, second = source_data.records
    assert summarize_records(source_data)[0] == (
        "Harbour",
        ["Ana Brill", "Bo Young"],
        1890,
        1892,
        IMAGE,
    )
    assert [maker.uris for maker in first.makers] == [(f"{ENTITY}Q7",), (f"{ENTITY}Q8",)]
    assert (first.uris, first.metadata) == ((f"{ENTITY}Q1",), {"genreLabel": "marine; cityscape"})
    assert (second.title, source_data.skipped, source_data.complete) == (None, [], True)


def test_different_paintings_that_share_an_image_stay_apart(read_table):
    text = "image,title,artist\nnone.jpg,Untitled,Ana Brill\nnone.jpg,Untitled,Bo Young"
    assert len(read_table(text).records) == 2


def test_list_cells_are_unpacked(read_table):
    (record,) = read_table(
        "image;title;artist;date;tags\n"
        """['1.jpg', '2.jpg'];['Harbour', 'Haven'];['Brill, Ana', "Bo O'Neil"];['1890'];sea^^boat"""
    ).records
    assert (record.title, record.earliest, record.metadata) == (
        "Harbour",
        1890,
        {"tags": "sea; boat"},
    )
    assert [maker.name for maker in record.makers] == ["Ana Brill", "Bo O'Neil"]


@pytest.mark.parametrize(
    "first", ["a, b; c.JPG", "https://example.org/full/843,/0/default.jpg", "https://example.org/1"]
)
@pytest.mark.parametrize("separator", ["|", " | ", "; ", ",", "\n", " "])
def test_first_of_several_images_is_used(first, separator):
    assert get_first_image(first) == first
    assert get_first_image(first + separator + IMAGE) == first


@pytest.mark.parametrize(
    ("other_date", "latest"),
    [("1905-03", 1901), ("1899-05-14", 1901), ("1890-95", 1911), ("1890", 1911)],
)
def test_year_and_two_digits_is_a_month_among_year_months(read_table, other_date, latest):
    assert read_table(f"image,date\n1.jpg,1901-11\n2.jpg,{other_date}").records[0].latest == latest


@given(st.text("[]'\",a\\ ^|(){}1ud8"))
def test_any_cell_unpacks_to_nonempty_text(cell):
    assert all(value.encode() for value in unpack_cell("[" + cell))


json_values = st.recursive(
    st.none() | st.integers() | st.text(max_size=5) | st.just(IMAGE),
    lambda children: (
        st.lists(children, max_size=3)
        | st.dictionaries(st.sampled_from([*WORK, "paintings", "value", "type", ""]), children)
    ),
)


@given(st.lists(json_values) | st.dictionaries(st.sampled_from(["works", "a"]), json_values))
def test_any_json_gives_records_or_input_error(tmp_path_factory, document):
    path = tmp_path_factory.getbasetemp() / "fuzzed.json"
    path.write_text(json.dumps(document))
    try:
        source_data = read_painting_table(path, ReadOptions())
    except InputError:
        return
    assert all(record.image for record in source_data.records)
