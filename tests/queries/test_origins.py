import io
import json

import pytest
from PIL import Image

from paragone import Filter, Verdict
from paragone.errors import NotFoundError
from paragone.queries.origin_references import load_estimator
from tests.fixtures import run_paragone

TEACHER, PUPIL = "ines-carvallar", "liesbeth-oudewinter"


@pytest.fixture
def painting(collection):
    return collection.paintings(filter=Filter(artists=[PUPIL]), first=1)[0]


def list_works(estimate):
    return [*(work for item in estimate.artists for work in item.works), *estimate.dating_works]


def test_painting_and_its_upload_are_estimated_without_it(collection, painting):
    by_id = collection.estimate_origin(painting.id)
    by_upload = collection.estimate_origin(painting.image(640))
    assert painting in by_upload.copies
    assert painting not in by_id.copies
    for estimate in (by_id, by_upload):
        assert estimate.artists[0].artist.id == PUPIL
        assert estimate.artists[0].probability > 0.5
        assert estimate.earliest <= painting.latest and painting.earliest <= estimate.latest
        assert not {work.id for work in list_works(estimate)} & {c.id for c in by_upload.copies}


def test_unrelated_image_is_by_none_of_the_artists(collection):
    Image.effect_mandelbrot((300, 300), (-2, -1.5, 1, 1.5), 50).save(file := io.BytesIO(), "PNG")
    assert collection.estimate_origin(file.getvalue()).other_artist_probability > 0.5


@pytest.mark.usefixtures("undo_reviews")
def test_reviews_apply_at_once(collection, painting):
    hidden, reattributed, duplicate, redated = (
        collection.estimate_origin(painting.id).artists[0].works
    )
    _, estimator = load_estimator(collection.view)
    collection.review(Verdict.REJECT, [PUPIL, TEACHER])
    assert load_estimator(collection.view)[1] is estimator

    collection.review(Verdict.COPY, [painting.id, duplicate.id])
    assert duplicate in collection.estimate_origin(painting.id).copies
    collection.review(Verdict.HIDE, [hidden.id])
    collection.review(Verdict.CORRECT, [reattributed.id], maker="Unknown")
    collection.review(Verdict.CORRECT, [redated.id], date="1400")
    estimate = collection.estimate_origin(painting.id)
    assert not {hidden.id, duplicate.id} & {work.id for work in list_works(estimate)}
    assert reattributed.id not in {work.id for work in estimate.artists[0].works}
    references, _ = load_estimator(collection.view)
    assert references.works.years.min(initial=9999, where=references.works.years > 0) == 1400
    assert collection.estimate_origin(hidden.image(640)).copies == ()
    with pytest.raises(NotFoundError):
        collection.estimate_origin(hidden.id)


def test_command_prints_the_estimate_of_a_file_or_an_id(collection, demo_server, painting):
    def run_origin(*arguments):
        return run_paragone("origin", *arguments, "--home", demo_server.home)

    estimate = collection.estimate_origin(painting.image(640))
    data = json.loads(run_origin(painting.image(640), "--json").stdout)
    assert data["otherArtistProbability"] == pytest.approx(
        estimate.other_artist_probability, abs=1e-3
    )
    assert (data["artists"][0]["artist"]["id"], data["year"]) == (PUPIL, estimate.year)
    output = run_origin(painting.id).stdout
    assert (
        output.index(painting.artist.name)
        < output.index("None of these")
        < output.index("80% range")
    )
    assert "No painting has the id" in run_origin("0" * 16).stderr
