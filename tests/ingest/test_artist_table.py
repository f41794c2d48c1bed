import pytest

from paragone.errors import InputError
from paragone.model.records import Biography
from paragone_ingest.sources.artist_table import read_artist_table
from tests.ingest.file_factories import create_files


def read_csv_text(directory, text):
    return read_artist_table(create_files(directory, a_csv=text) / "a.csv")


@pytest.mark.parametrize(
    "text",
    [
        "name,born,died\nClaude Monet,1840,1926",
        "Artist;Years\nMonet, Claude;1840 – 1926",
        "Last name,First name,Date of birth,Date of death\nMonet,Claude,14/11/1840,1926.0",
        "name\nClaude Monet (1840-1926)",
        "Nom,Date de naissance,Date de décès\nClaude Monet,1840,1926",
        "Художник;Годы жизни\nClaude Monet;1840–1926",
        "painterLabel,date_of_birth,date_of_death\nClaude Monet,1840-11-14T00:00:00Z,1926",
        "festő,born,died\nClaude Monet,1840,1926",
    ],
)
def test_life_dates_are_parsed_from_common_layouts(tmp_path, text):
    assert read_csv_text(tmp_path, text).biographies == [
        Biography(name="Claude Monet", born=1840, died=1926)
    ]


def test_active_years_and_authority_ids_are_parsed(tmp_path):
    (artist,) = read_csv_text(
        tmp_path, "name,active,wikidata,viaf\nTara,1836–70,Q42,123"
    ).biographies
    assert (artist.born, artist.active_from, artist.active_to) == (None, 1836, 1870)
    assert artist.uris == ("http://www.wikidata.org/entity/Q42", "http://viaf.org/viaf/123")


def test_invalid_rows_and_values_are_reported(tmp_path):
    source_data = read_csv_text(
        tmp_path, "name,born,died,ulan\nA,1900,1800,\n,1900,,\nB,11728,living,5E+08"
    )
    assert source_data.biographies == [Biography(name="B")]
    assert [skip.source for skip in source_data.skipped] == ["a.csv, row 2", "a.csv, row 3"]
    assert "(2, such as 11728; 5E+08)" in source_data.notes[0]
    with pytest.raises(InputError, match="no name column"):
        read_csv_text(tmp_path, "born,died\n1,2")


@pytest.mark.parametrize("label", ["Total", "Grand total:", "Gesamt", "Total (2 artists)", "Итого"])
def test_total_row_is_reported_and_not_read_as_artist(tmp_path, label):
    path = tmp_path / "artists.csv"
    path.write_text(f"name,born\nClaude Monet,1840\n{label},\n", encoding="utf-8")
    source_data = read_artist_table(path)
    assert [biography.name for biography in source_data.biographies] == ["Claude Monet"]
    assert source_data.complete
    assert "artists.csv, row 3 is a total, not an artist." in source_data.notes
