import pytest

from paragone import Collection, Verdict
from paragone.home import Home
from paragone_ingest.pipeline import run_ingest
from paragone_ingest.record_merge import IngestOptions

NAME_PAIRS = [
    ("Ana Brill", "Ana Petrovna Brill"),
    ("Jan Kroll", "Jan Kroll Jr."),
    ("Eva Lund",) * 2,
]


@pytest.fixture
def table(paintings_directory):
    """A table in which each artist's images alternate between the names of one pair."""
    rows = [
        f"{path.relative_to(paintings_directory).as_posix()},{names[index % 2]},{1880 + index}"
        for directory, names in zip(sorted(paintings_directory.iterdir()), NAME_PAIRS, strict=True)
        for index, path in enumerate(sorted(directory.glob("*.jpg")))
    ]
    (paintings_directory / "paintings.csv").write_text("\n".join(["image,artist,date", *rows]))
    return paintings_directory / "paintings.csv"


def list_source_ids(collection, artist_id):
    return {influence.influencer.id for influence in collection.suggested_sources(artist_id)}


def test_variants_are_merged_and_doubtful_pair_is_not_suggested_until_reviewed(
    table, settings, monkeypatch
):
    notes = run_ingest(IngestOptions(sources=[str(table)]), settings).notes
    assert any("ana-brill into ana-petrovna-brill" in note for note in notes)
    with Collection(Home.open(settings.home), settings) as collection:
        assert collection.artist("ana-brill").id == "ana-petrovna-brill"
        (pair,) = collection.possible_duplicate_artists()
        assert (pair.one.id, pair.other.id) == ("jan-kroll", "jan-kroll-jr")
        for artist in (pair.one, pair.other):
            assert list_source_ids(collection, artist.id) == {"ana-petrovna-brill", "eva-lund"}

        collection.review(Verdict.SEPARATE, ["jan-kroll", "jan-kroll-jr"])
        separation = collection.review(Verdict.SEPARATE, ["ana-brill", "ana-petrovna-brill"])
        assert not list(collection.possible_duplicate_artists())
        assert run_ingest(IngestOptions(), settings).artists == 5
        assert "jan-kroll" in list_source_ids(collection, "jan-kroll-jr")

        collection.undo(separation.id)
        monkeypatch.setattr("paragone_ingest.artists.image_matching.MIN_MEAN_SIMILARITY", 0.999)
        assert run_ingest(IngestOptions(), settings).artists == 5
        (pair,) = collection.possible_duplicate_artists()
        assert "look different" in pair.reason
