import pytest

from paragone.errors import InputError
from paragone.model.records import DocumentedPair
from paragone_ingest.sources.influence_table import read_influence_table
from tests.ingest.file_factories import create_files


def read_csv_text(directory, text):
    return read_influence_table(create_files(directory, i_csv=text) / "i.csv")


@pytest.mark.parametrize(
    "text",
    [
        "influenced,influencer,source\nManet,Goya,Zola",
        "Influencer;Influenced;Citation\nGoya;Manet;Zola",
        "artist,influenced by,source\nManet,Goya,Zola",
        "artist,influenced,source\nGoya,Manet,Zola",
    ],
)
def test_headings_determine_influence_direction(tmp_path, text):
    pair = DocumentedPair(influenced="Manet", influencer="Goya", source="Zola")
    assert read_csv_text(tmp_path, text) == ([pair], [])


def test_multi_valued_cell_is_split_and_incomplete_pair_is_skipped(tmp_path):
    pairs, skipped = read_csv_text(tmp_path, "artist,influenced by\nManet,Goya|Titian\nDegas,")
    assert [pair.influencer for pair in pairs] == ["Goya", "Titian"]
    assert [skip.source for skip in skipped] == ["i.csv, row 3"]


def test_ambiguous_headings_are_rejected(tmp_path):
    with pytest.raises(InputError, match="no pair of influence columns"):
        read_csv_text(tmp_path, "source,target\nGoya,Manet")
