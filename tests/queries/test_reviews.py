import pytest

from paragone import Verdict
from paragone.errors import InputError

TEACHER, PUPIL = "ines-carvallar", "liesbeth-oudewinter"


def test_invalid_reviews_are_refused_and_not_stored(collection):
    painting, other = (painting.id for painting in collection.paintings(first=2))
    review_count = len(collection.reviews())
    for verdict, subjects, fields, message in [
        (Verdict.MERGE, [PUPIL], {}, "2 artist ids for verdict MERGE"),
        (Verdict.MERGE, [PUPIL, painting], {}, "2 artist ids for verdict MERGE"),
        (Verdict.CONFIRM, [PUPIL, TEACHER, painting], {}, "2 artist ids"),
        (Verdict.REJECT, [PUPIL, PUPIL], {}, "distinct ids"),
        (Verdict.HIDE, [painting, other], {}, "1 painting id for verdict HIDE"),
        (Verdict.HIDE, [], {}, "1 painting id"),
        (Verdict.HIDE, [PUPIL], {}, "1 painting id"),
        (Verdict.HIDE, [collection.painting(painting)], {}, "1 painting id"),
        (Verdict.HIDE, painting, {}, "a list of ids"),
        (Verdict.HIDE, [painting], {"title": "New"}, "`title` requires verdict CORRECT"),
        (Verdict.COPY, [painting], {}, "2 painting ids"),
        (Verdict.SPLIT, [PUPIL], {}, "1 or more painting ids"),
        (Verdict.CORRECT, [painting], {}, "needs a new title"),
        (Verdict.CORRECT, [painting], {"date": 1503}, "`date` must be a string"),
        ("approve", [PUPIL, TEACHER], {}, "`verdict` must be one of"),
    ]:
        with pytest.raises(InputError, match=message):
            collection.review(verdict, subjects, **fields)
    for name in ("notes", "source"):
        with pytest.raises(TypeError, match=name):
            collection.review(Verdict.HIDE, [painting], **{name: "Lost"})
    assert len(collection.reviews()) == review_count


def test_influence_that_the_dates_rule_out_is_refused(collection):
    artists = sorted(collection.artists(), key=lambda artist: artist.active_from)
    for verdict in (Verdict.ADD, Verdict.CONFIRM):
        with pytest.raises(InputError, match=f"dates rule out.*{artists[-1].name} was active from"):
            collection.review(verdict, [artists[0].id, artists[-1].id])


def test_correction_records_the_catalog_values_and_not_an_earlier_correction(
    collection, undo_reviews
):
    painting = collection.paintings(first=1)[0]
    collection.review(Verdict.CORRECT, [painting.id], title="First")
    collection.review(Verdict.CORRECT, [painting.id], title="Second")
    assert collection.reviews(first=1)[0].original_values == {
        "title": painting.title,
        "maker": painting.artist.name,
        "date": painting.date,
    }
