from dataclasses import replace

import pytest

from paragone.model.records import DocumentedPair, ImageInfo, Record, StoredRecord
from paragone.model.reviews import Verdict
from paragone.model.sources import Source
from paragone.parsing.dates import parse_years
from paragone.parsing.makers import parse_makers
from paragone_ingest.edition_data import build_edition_data
from tests.reviews.factories import NOW, make_review

REMBRANDT, ROTHKO = "Rembrandt (1606-1669)", "Mark Rothko (1903-1970)"


def build_edition(lines, reviews=(), pairs=(), title=None):
    """Build an edition from lines of "maker@date". Painting ids are the line indices."""
    records = {}
    for index, line in enumerate(lines):
        maker, _, date = line.partition("@")
        earliest, latest = parse_years(date)
        record = Record(
            image=None, title=title, makers=parse_makers(maker), earliest=earliest, latest=latest
        )
        picture = ImageInfo(path="", digest="", width=1, height=1)
        records[str(index)] = StoredRecord(id=str(index), source="", record=record, picture=picture)
    documented = tuple(DocumentedPair(influenced=a, influencer=b) for a, b in pairs)
    return build_edition_data(
        records, [Source(id="", name="", location="", pairs=documented)], [], reviews
    )


def list_pairs(edition_data):
    return [(edge.influenced, edge.influencer) for edge in edition_data.documented_influences]


def test_catalog_change_under_a_correction_is_reported_until_it_is_settled():
    original = "Old", "Rembrandt", ""
    review = make_review(Verdict.CORRECT, "0", title="Mine", original=original, author="Ana")

    def list_notes(catalog_title, *reviews):
        return build_edition([REMBRANDT], reviews, title=catalog_title).notes

    [note] = list_notes("New", review)
    assert "changed from 'Old' to 'New', but Ana's 'Mine' is shown" in note and review.id in note
    assert list_notes("Old", review) == list_notes("Mine", review) == []
    assert list_notes("New", replace(review, undone=NOW)) == []
    again = make_review(Verdict.CORRECT, "0", title="Mine", original=("New", *original[1:]))
    assert list_notes("New", review, again) == []


def test_catalog_that_adopts_a_corrected_maker_in_another_notation_is_no_conflict():
    review = make_review(
        Verdict.CORRECT, "0", maker="Rembrandt, workshop of", original=("", "Unknown", "")
    )
    assert build_edition([f"Workshop of {REMBRANDT}"], [review]).notes == []
    assert "changed from 'Unknown' to 'Mark Rothko'" in build_edition([ROTHKO], [review]).notes[0]


@pytest.mark.parametrize("lines", [[REMBRANDT, ROTHKO], ["Rembrandt@1642", "Mark Rothko@1950"]])
def test_influence_that_the_dates_rule_out_is_left_out_and_reported(lines):
    pairs = [("Rembrandt", "Mark Rothko"), ("Mark Rothko", "Rembrandt")]
    edition_data = build_edition(
        lines, [make_review(Verdict.ADD, "rembrandt", "mark-rothko")], pairs
    )
    assert list_pairs(edition_data) == [("mark-rothko", "rembrandt")]
    confirmed_note, documented_note = edition_data.notes
    assert "rule out the confirmed influence of Mark Rothko on Rembrandt" in confirmed_note
    assert "mark-rothko on rembrandt (Mark Rothko was active from 19" in documented_note


def test_dates_of_a_few_works_do_not_overrule_a_documented_influence():
    edition_data = build_edition(
        ["Ann Bakker@1640", "Bo Visser@1655"], pairs=[("Ann Bakker", "Bo Visser")]
    )
    assert list_pairs(edition_data) == [("ann-bakker", "bo-visser")]


def test_split_keeps_documented_influences_with_the_original_artist():
    split = make_review(Verdict.SPLIT, "jan-vos", "2")
    pairs = [("Jan Vos", "Rembrandt"), ("Mark Rothko", "Jan Vos")]
    edition_data = build_edition(
        [REMBRANDT, "Jan Vos@1660", "Jan Vos@1850", ROTHKO], [split], pairs
    )
    assert list_pairs(edition_data) == [("jan-vos", "rembrandt"), ("mark-rothko", "jan-vos")]
