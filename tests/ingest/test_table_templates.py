import pytest
from PIL import ExifTags, Image

from paragone.errors import InputError
from paragone_ingest.sources.base import ReadOptions
from paragone_ingest.sources.directory import read_image_directory
from paragone_ingest.table_templates import write_table_templates
from tests.ingest.file_factories import create_files, get_artist_names

XMP = """<x:xmpmeta xmlns:x="adobe:ns:meta/" xmlns:rdf="rdf" xmlns:dc="dc" xmlns:ext="ext">
<rdf:Description ext:AODateCreated="1889-06-18">
<dc:title><rdf:Alt><rdf:li>Starry Night</rdf:li><rdf:li>Nuit</rdf:li></rdf:Alt></dc:title>
<dc:creator><rdf:Seq><rdf:li>Vincent van Gogh</rdf:li></rdf:Seq></dc:creator>
</rdf:Description></x:xmpmeta>"""


def test_templates_round_trip_directory_metadata(tmp_path):
    image_paths = ["Dürer (1471-1528)/Hare, 1502.jpg", "after Goya/a.png", "=1+1.jpg", " -b;c.jpg"]
    before = read_image_directory(create_files(tmp_path, *image_paths), ReadOptions())
    assert write_table_templates(tmp_path) == [tmp_path / "paintings.csv", tmp_path / "artists.csv"]
    after = read_image_directory(tmp_path, ReadOptions())
    for attribute in ("image", "title", "earliest"):
        assert [getattr(r, attribute) for r in after.records] == [
            getattr(r, attribute) for r in before.records
        ]
    assert get_artist_names(after) == [None, None, "Dürer", "Goya"]
    assert after.records[-1].makers == before.records[-1].makers
    assert [(b.name, b.born) for b in after.biographies] == [("Dürer", 1471), ("Goya", None)]
    assert '"\'=1+1.jpg"' in (tmp_path / "paintings.csv").read_text(encoding="utf-8")


def test_templates_include_embedded_metadata_and_file_names(tmp_path):
    image, exif = Image.new("RGB", (8, 8)), Image.Exif()
    exif[ExifTags.Base.Artist] = "Édouard Manet".encode()
    image.save(tmp_path / "1.jpg", exif=exif)
    image.save(tmp_path / "2.jpg", exif=exif, xmp=XMP.encode())
    image.save(tmp_path / "3.jpg", xmp=b"<broken")
    write_table_templates(create_files(tmp_path, "Goya - The Dog (1820).jpg"))
    source_data = read_image_directory(tmp_path, ReadOptions())
    assert get_artist_names(source_data) == ["Édouard Manet", "Vincent van Gogh", None, "Goya"]
    assert [(r.title, r.earliest) for r in source_data.records[1::2]] == [
        ("Starry Night", 1889),
        ("The Dog", 1820),
    ]


def test_existing_table_is_not_overwritten(tmp_path):
    create_files(tmp_path, "a.jpg", PAINTINGS_CSV="image,artist\na.jpg,Goya")
    assert write_table_templates(tmp_path) == [tmp_path / "artists.csv"]
    with pytest.raises(InputError, match="never overwritten"):
        write_table_templates(tmp_path)
    assert (tmp_path / "PAINTINGS.CSV").read_text() == "image,artist\na.jpg,Goya"
