import pytest

from paragone.model.records import Record
from paragone.model.reviews import Verdict
from paragone.parsing.dates import parse_years
from paragone.parsing.makers import parse_makers
from paragone.reviews.corrections import build_credits
from paragone_ingest.artists import resolve_artists
from tests.reviews.factories import make_review


def make_record(maker, date=""):
    earliest, latest = parse_years(date)
    return Record(image=None, makers=parse_makers(maker), earliest=earliest, latest=latest)


RECORDS = {
    "okeeffe": make_record("Georgia O'Keeffe (1887-1986)"),
    "elder": make_record("John Smith (1700-1760)"),
    "younger": make_record("John Smith (1900-1960)"),
    "titian": make_record("Titian (Q47551)"),
    "early": make_record("Jan Vos", "1650"),
    "late": make_record("Jan Vos", "1850"),
    "merged": make_record("Tiziano Vecellio"),
}
REVIEWS = [
    make_review(Verdict.SPLIT, "jan-vos", "late"),
    make_review(Verdict.MERGE, "titian", "tiziano-vecellio"),
]
PUBLISHED = resolve_artists(RECORDS, [], [], REVIEWS)


@pytest.mark.parametrize(
    ("maker", "date", "expected_id"),
    [
        ("OKeeffe, Georgia", "", "georgia-o-keeffe"),
        ("Workshop of Georgia O'Keeffe", "", "georgia-o-keeffe"),
        ("Georgia O'Keeffe (1600-1650)", "", None),
        ("John Smith (1900-1960)", "", "john-smith-1900"),
        ("John Smith", "1930", "john-smith-1900"),
        ("John Smith", "", None),
        ("Tizian (Q47551)", "", "titian"),
        ("Tiziano Vecellio", "", "titian"),
        ("Jan Vos", "1851", "jan-vos"),
        ("Unknown", "", None),
    ],
)
def test_corrected_maker_resolves_to_the_artist_that_the_next_ingest_chooses(
    maker, date, expected_id
):
    record = make_record(maker, date)
    [credit] = build_credits(record, lambda maker: PUBLISHED.lookup.resolve_maker(maker, record))
    ingested = resolve_artists(RECORDS | {"new": record}, [], PUBLISHED.unreviewed_artists, REVIEWS)
    [ingested_credit] = ingested.credits["new"]
    published_ids = {artist.id for artist in PUBLISHED.artists}
    assert credit.artist_id == expected_id
    assert credit.artist_id == next(iter({ingested_credit.artist_id} & published_ids), None)


def test_name_still_means_the_original_artist_after_a_split():
    assert [artist.name for artist in PUBLISHED.artists].count("Jan Vos") == 2
    assert PUBLISHED.lookup.find_id("Jan Vos") == "jan-vos"
