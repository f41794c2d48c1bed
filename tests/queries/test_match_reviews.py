"""The effect of match reviews and hidden paintings on detail queries and exports."""

import csv
import io

import pytest

from paragone import MatchKind, MatchStatus, Region, Verdict
from paragone.errors import InputError
from tests.detail_samples import get_rider_box

pytestmark = pytest.mark.usefixtures("undo_reviews")
BOX = Region(0, 0, 0.5, 0.5)


def export_details(collection):
    collection.export("csv", file := io.BytesIO(), of="details")
    return list(csv.DictReader(io.StringIO(file.getvalue().decode("utf-8-sig"))))


def read_borrowing_edges(collection):
    query = "MATCH (a)-[e:BORROWS_FROM]->(b) RETURN a.id, b.id, e.origin, e.source"
    return list(map(tuple, collection.database.connection.driver.execute_query(query).records))


def test_verdict_on_a_discovered_match_applies_to_every_query(collection, riders):
    source, painting, _ = riders

    def list_statuses():
        shared = collection.shared_details(source.id)
        found = collection.search_by_detail(source.id, get_rider_box(source))
        evidence = collection.evidence(painting.artist_id, source.artist_id)
        matches = [match for match in (*shared, *found) if match.painting.id == painting.id]
        compared = collection.compare_paintings(source.id, painting.id).matches
        matches += [match for match in compared if match.kind is MatchKind.DETAIL]
        return [match.status for match in (*matches, *(e.detail for e in evidence if e.detail))]

    [match] = [d for d in collection.shared_details(painting.id) if d.painting == source]
    subjects, boxes = [painting.id, source.id], [match.own_box, match.box]
    collection.review(Verdict.MATCH, subjects, boxes=boxes)
    rejection = collection.review(Verdict.NOT_MATCH, subjects, boxes=boxes)
    assert list_statuses() == []
    assert [row["kind"] for row in export_details(collection)] == ["suggested"] * 2
    assert painting.id not in str(collection.iiif_manifest(source.id))
    collection.undo(rejection.id)
    assert list_statuses() == [MatchStatus.CONFIRMED] * 4


def test_borrowing_reaches_the_graph_and_exports_unless_a_painting_is_hidden(collection, riders):
    source, painting, _ = riders
    review = collection.review(Verdict.BORROWING, [painting.id, source.id], citation="Letters")
    assert read_borrowing_edges(collection) == [(painting.id, source.id, "confirmed", "Letters")]
    row = export_details(collection)[0]
    assert (row["kind"], row["other_painting_id"]) == ("borrowing", source.id)
    assert "Letters" in str(collection.linked_art(painting.id))
    assert "Letters" in str(collection.iiif_manifest(source.id))

    collection.review(Verdict.HIDE, [source.id])
    documents = collection.linked_art(painting.id), collection.iiif_manifest(painting.id)
    assert source.id not in str([*documents, export_details(collection)])
    assert "#xywh=" in str(documents) and collection.borrowings() == []
    collection.undo(review.id)
    assert read_borrowing_edges(collection) == []


@pytest.mark.parametrize(
    ("verdict", "fields", "message"),
    [
        (Verdict.BORROWING, {"citation": " "}, "needs a `citation`"),
        (Verdict.BORROWING, {"citation": "Letters"}, "dates rule out"),
        (Verdict.MATCH, {"boxes": [BOX]}, "both paintings or neither"),
        (Verdict.MATCH, {"boxes": [BOX, Region(0.9, 0, 0.5, 0.5)]}, "inside the image"),
        (Verdict.COPY, {"boxes": [BOX, BOX]}, "requires verdict MATCH"),
    ],
)
def test_invalid_review_is_refused(collection, riders, verdict, fields, message):
    with pytest.raises(InputError, match=message):
        collection.review(verdict, [riders[0].id, riders[1].id], **fields)
