import unicodedata

import pytest

from paragone.errors import InputError
from paragone_ingest.artists import resolve_artists
from paragone_ingest.sources.base import ReadOptions
from paragone_ingest.sources.directory import read_image_directory
from paragone_ingest.sources.walk import MAX_DEPTH
from tests.ingest.file_factories import create_files, get_artist_names

KAGGLE_ARTISTS_CSV = (
    'id,name,years,genre\n0,Albrecht Dürer,1471 - 1528,"Gothic,Renaissance"\n1,Titian,,\n'
)


def read_files(directory, *image_paths, **tables):
    return read_image_directory(create_files(directory, *image_paths, **tables), ReadOptions())


def test_artist_is_inferred_from_directory_name(tmp_path):
    image_paths = [
        "Gogh, Vincent van/a.JPG",
        "Titian/late/b.tif",
        "claude-monet/c.png",
        "北斎/d.webp",
    ]
    source_data = read_files(tmp_path, *image_paths)
    assert get_artist_names(source_data) == ["Vincent van Gogh", "Titian", "Claude Monet", "北斎"]
    assert [record.image for record in source_data.records] == [
        str(tmp_path / p) for p in image_paths
    ]
    assert {record.key for record in source_data.records} == {None}


@pytest.mark.parametrize(
    "directory",
    ["2019", "scans", "IMG", "DCIM/100CANON", "New folder", "Room 3", "Unknown", "June"],
)
def test_generic_directory_names_are_not_artists(tmp_path, directory):
    source_data = read_files(tmp_path, f"{directory}/a.jpg")
    assert get_artist_names(source_data) == [None]
    assert "--draft-table" in source_data.notes[0]


def test_single_name_among_generic_directories_is_not_an_artist(tmp_path):
    assert (
        get_artist_names(read_files(tmp_path, "2019/a.jpg", "2020/a.jpg", "Attic/a.jpg"))
        == [None] * 3
    )


@pytest.mark.parametrize(
    "artist_by_directory",
    [
        {"museum/Louvre/Rembrandt": "Rembrandt", "museum/Boijmans/Titian": "Titian"},
        {"Louvre/Rembrandt": "Rembrandt", "Musée Fabre/Courbet": "Courbet", "Prado": None},
        {"Giverny/Claude Monet": "Claude Monet", "Arles/Vincent van Gogh": "Vincent van Gogh"},
        {"Hans Holbein/Thomas More": "Hans Holbein", "Titian/Pietro Aretino": "Titian"},
        {"Museos/Reina Sofía/Juan Gris": "Juan Gris", "Sammlungen/Städel/Dürer": "Dürer"},
        {"artists/Rembrandt/Jan Six": "Rembrandt"},
        {"Alice Best": "Alice Best", "Monet (scans)": "Monet"},
        {"Xiu Wing": "Xiu Wing", "Monet": "Monet", "Manet": "Manet", "East Wing": None},
    ],
)
def test_artist_level_is_distinguished_from_other_levels(tmp_path, artist_by_directory):
    records = read_files(tmp_path, *(f"{name}/a.jpg" for name in artist_by_directory)).records
    assert {
        record.image: [(m.attribution, m.name) for m in record.makers] for record in records
    } == {
        str(tmp_path / name / "a.jpg"): [("by", artist)] if artist else []
        for name, artist in artist_by_directory.items()
    }


def test_artist_is_inferred_below_style_directory(tmp_path):
    (record,) = read_files(tmp_path, "images/Post_Impressionism/Paul Gauguin/a.jpg").records
    assert (record.makers[0].name, record.styles) == ("Paul Gauguin", ("Post Impressionism",))


def test_artist_table_matching_ignores_accents_case_and_underscores(tmp_path):
    decomposed = unicodedata.normalize("NFD", "images/images/albrecht_dürer/1.jpg")
    image_paths = [decomposed, "images/images/Goya/2.jpg", "resized/Albrecht_Durer_1.jpg"]
    source_data = read_files(tmp_path, *image_paths, Artists_CSV=KAGGLE_ARTISTS_CSV)
    assert get_artist_names(source_data) == ["Goya", "Albrecht Dürer", "Albrecht Dürer"]
    assert source_data.biographies[0].styles == ("Gothic", "Renaissance")
    assert "not listed in artists.csv were read as artists: Goya." in source_data.notes[0]


@pytest.mark.parametrize(
    ("name", "title", "year"),
    [
        ("claude-monet_water-lilies-1906", "Water lilies", 1906),
        ("Claude Monet - Haystacks (c. 1890-91)", "Haystacks", 1890),
        ("Saint-Lazare, 1877", "Saint-Lazare", 1877),
        ("Claude_Monet_1650", "Claude Monet 1650", None),
        ("IMG_1889", "IMG 1889", None),
    ],
)
def test_title_and_plausible_date_are_inferred_from_filename(tmp_path, name, title, year):
    (record,) = read_files(tmp_path, f"Claude Monet/{name}.jpg").records
    assert (record.title, record.earliest) == (title, year)


def test_system_files_and_symlink_cycles_are_silently_ignored(tmp_path):
    root = create_files(
        tmp_path / "root", "Goya/a.jpg", "Goya/._a.jpg", "Thumbs.db", "__MACOSX/b.jpg"
    )
    create_files(tmp_path, "neighbour.jpg")
    for name, target in {"Again": root / "Goya", "loop": root, "up": tmp_path}.items():
        (root / name).symlink_to(target)
    source_data = read_files(root)
    assert [record.image for record in source_data.records] == [str(root / "Goya/a.jpg")]
    assert (source_data.skipped, source_data.left_out, source_data.complete) == ([], {}, True)


def test_unreadable_entries_are_reported_and_mark_source_incomplete(tmp_path):
    source_data = read_files(
        tmp_path, "a.jpg", "b.psd", "notes.doc", "d/" * (MAX_DEPTH + 1) + "c.jpg"
    )
    assert [skip.reason[:20] for skip in source_data.skipped] == [
        "The directory is ove",
        "PSD is not supported",
    ]
    assert (source_data.left_out.total(), source_data.complete) == (1, False)


def test_directory_without_images_or_with_two_tables_is_rejected(tmp_path):
    with pytest.raises(InputError, match="contains no supported images"):
        read_files(tmp_path, "notes.doc")
    with pytest.raises(InputError, match=r"both paintings\.csv and paintings\.tsv"):
        read_files(tmp_path, "a.jpg", paintings_csv="image\na.jpg", paintings_tsv="image\na.jpg")


@pytest.mark.parametrize(
    ("name", "paintings", "artists", "with_both_dates"),
    [("best-artworks", 8355, 50, 50), ("wikiart", 5807, 487, 427)],
)
def test_real_datasets_are_read_completely(shared_data, name, paintings, artists, with_both_dates):
    source_data = read_image_directory(shared_data / name, ReadOptions())
    resolution = resolve_artists(
        {r.image: r for r in source_data.records}, source_data.biographies, [], []
    )
    assert (len(resolution.credits), len(resolution.artists)) == (paintings, artists)
    assert (
        sum(bool(artist.born and artist.died) for artist in resolution.artists) == with_both_dates
    )
    assert source_data.skipped == source_data.notes == resolution.unmatched_names == []
