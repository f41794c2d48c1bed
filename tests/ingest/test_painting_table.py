import pytest

from paragone.errors import InputError
from paragone.model.records import Attribution, Maker, Record
from paragone_ingest.sources.base import ReadOptions
from paragone_ingest.sources.directory import read_image_directory
from paragone_ingest.sources.maker_notes import build_maker_notes
from paragone_ingest.sources.painting_table import read_painting_table
from tests.ingest.file_factories import create_files, get_artist_names


def read_csv_text(directory, text, *image_paths, **options):
    table = create_files(directory, *image_paths, works_csv=text) / "works.csv"
    return read_painting_table(table, ReadOptions(**options))


def test_known_columns_are_mapped_and_others_kept_as_metadata(tmp_path):
    text = (
        "Object ID;File Name;Creator;Qualifier;Born;ULAN;Title;Year;Movement;Medium\n"
        "7;a.jpg;Rubens, Peter Paul;Workshop of;1577;500002921;Lions;c. 1614–16;Baroque;Oil"
    )
    rubens = Maker(
        name="Peter Paul Rubens",
        born=1577,
        uris=("http://vocab.getty.edu/ulan/500002921",),
        attribution=Attribution.WORKSHOP,
    )
    assert read_csv_text(tmp_path, text, "a.jpg").records == [
        Record(
            image=str(tmp_path / "a.jpg"),
            key="7",
            title="Lions",
            makers=(rubens,),
            date="c. 1614–16",
            earliest=1614,
            latest=1616,
            styles=("Baroque",),
            metadata={"Medium": "Oil"},
        )
    ]


def test_column_overrides_resolve_ambiguous_headings(tmp_path):
    text = "Front,Back,Hand\na.jpg,b.jpg,Goya"
    with pytest.raises(InputError, match=r"Found: Front, Back, Hand\.\n.*--column image=Front"):
        read_csv_text(tmp_path, text)
    source_data = read_csv_text(tmp_path, text, columns={"image": "back", "artist": "Hand"})
    assert (source_data.records[0].image, get_artist_names(source_data)) == (
        str(tmp_path / "b.jpg"),
        ["Goya"],
    )
    with pytest.raises(InputError, match="Unknown --column field 'imgae'"):
        read_csv_text(tmp_path, text, columns={"imgae": "Front"})
    with pytest.raises(InputError, match="has no column Side"):
        read_csv_text(tmp_path, text, columns={"image": "Side"})


@pytest.mark.parametrize(
    "cell",
    [
        "Scans/Dürer.jpg",
        ".\\scans\\DU\u0308RER.JPG",
        "C:\\Users\\Ann\\Scans\\Dürer.jpg",
        "file:///Users/ann/Scans/D%C3%BCrer.jpg",
        "Dürer.jpg",
        "Dürer",
    ],
)
def test_image_path_variants_resolve_to_same_file(tmp_path, cell):
    (record,) = read_csv_text(tmp_path, f"image\n{cell}", "Scans/Dürer.jpg").records
    assert record.image == str(tmp_path / "Scans/Dürer.jpg")


def test_missing_image_does_not_resolve_to_file_in_other_directory(tmp_path):
    source_data = read_csv_text(
        tmp_path, "image\nc/1.jpg\nC:\\c\\2.jpg\n1.jpg", "a/1.jpg", "b/1.jpg", "a/2.jpg"
    )
    assert not any((tmp_path / record.image).exists() for record in source_data.records)
    assert "Use the full path" in source_data.skipped[0].reason


def test_paths_outside_allowed_directories_are_skipped(tmp_path):
    private_directory = create_files(tmp_path / "private", "a.jpg")
    table_directory = create_files(tmp_path / "own", "b.jpg")
    (table_directory / "link.jpg").symlink_to(private_directory / "a.jpg")
    private_file = private_directory / "a.jpg"
    text = f"image\n../private/a.jpg\n{private_file}\n{private_file.as_uri()}\nlink.jpg"
    source_data = read_csv_text(table_directory, text)
    assert (source_data.records, len(source_data.skipped)) == ([], 4)
    assert "--images" in source_data.skipped[0].reason
    assert len(read_csv_text(table_directory, text, images=private_directory).records) == 4


def test_symlinks_resolve_to_real_paths(tmp_path):
    create_files(tmp_path, "scans/a.jpg", "scans/b.jpg")
    (tmp_path / "linked").symlink_to(tmp_path / "scans")
    (tmp_path / "scans/link.jpg").symlink_to(tmp_path / "scans/b.jpg")
    records = read_csv_text(tmp_path, "image\nlinked/a.jpg\nscans/link.jpg\nlinked/c.jpg").records
    assert [r.image for r in records] == [str(tmp_path / f"scans/{name}.jpg") for name in "abc"]


def test_images_are_matched_by_id_in_images_directory(tmp_path):
    source_data = read_csv_text(
        tmp_path, "id,title\n7,Hare", "scans/7.tif", images=tmp_path / "scans"
    )
    assert [(r.key, r.image) for r in source_data.records] == [("7", str(tmp_path / "scans/7.tif"))]


def test_invalid_rows_are_reported_by_number_and_unparsed_dates_noted(tmp_path):
    text = "id,image,date\n1,a.jpg,Jun-05\n1,b.jpg,\n2,,\n3,ftp://x/y.jpg,\n4,https://x/y.jpg,n.d."
    source_data = read_csv_text(tmp_path, text)
    assert [record.key for record in source_data.records] == ["1", "4"]
    assert [skip.source[-5:] for skip in source_data.skipped] == ["row 3", "row 4", "row 5"]
    assert "duplicates row 2" in source_data.skipped[0].reason
    assert "(1, such as Jun-05)" in source_data.notes[-1]


def test_year_columns_override_date_text(tmp_path):
    text = "image,date,earliest,latest\na,Edo,1615,1868\nb,1880s,1885,\nc,733,1902,\nd,,0,9999"
    years = [(record.earliest, record.latest) for record in read_csv_text(tmp_path, text).records]
    assert years == [(1615, 1868), (1885, 1889), (1902, 1902), (None, None)]


def test_where_filters_rows_and_limit_marks_source_incomplete(tmp_path):
    text = "image,Room\na,East\nb,west\nc,West"
    source_data = read_csv_text(tmp_path, text, where={"room": "WEST"})
    assert (len(source_data.records), source_data.left_out.total(), source_data.complete) == (
        2,
        1,
        True,
    )
    source_data = read_csv_text(tmp_path, text, limit=2)
    assert (len(source_data.records), source_data.complete) == (2, False)


def test_directory_and_its_table_are_one_source_and_report_unlisted_images(tmp_path):
    tables = {"Paintings_TSV": "image\tartist\nA.JPG\tGoya", "artists_csv": "name,born\nGoya,1746"}
    source_data = read_image_directory(
        create_files(tmp_path, "a.jpg", "b.jpg", **tables), ReadOptions()
    )
    assert source_data == read_painting_table(tmp_path / "Paintings.TSV", ReadOptions())
    assert (source_data.source, source_data.biographies[0].born) == (str(tmp_path), 1746)
    assert [skip.source for skip in source_data.skipped] == [str(tmp_path / "b.jpg")]


def test_uri_column_beside_artist_column_gives_authority_id(tmp_path):
    uri = "http://vocab.getty.edu/ulan/500032188"
    text = f"Bild,Künstler,Künstler URI\na.jpg,Otto Dix,{uri}"
    (record,) = read_csv_text(tmp_path, text, "a.jpg").records
    assert record.makers == (Maker(name="Otto Dix", uris=(uri,)),)


def test_life_dates_in_date_column_are_reported(tmp_path):
    rows = ["Paul Klee,1879 - 1940", "Claude Monet,1840 - 1926"] * 2
    text = "image,artist,date\n" + "\n".join(f"{n}.jpg,{row}" for n, row in enumerate(rows))
    image_names = [f"{n}.jpg" for n in range(len(rows))]
    records = read_csv_text(tmp_path, text, *image_names).records
    (note,) = build_maker_notes(records)
    assert "--column years=HEADING --column date=" in note
    assert build_maker_notes(records[:2]) == []
    columns = {"years": "date", "date": ""}
    record, *_ = read_csv_text(tmp_path, text, columns=columns).records
    assert (record.date, record.makers[0].born) == (None, 1879)
