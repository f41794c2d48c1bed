from collections import Counter
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from paragone import Filter, Region, Sentence, Taste, Verdict, Via
from paragone.errors import InputError, NotFoundError
from paragone_ingest.demo.synthetic_collection import LINEAGES


@pytest.fixture(scope="module")
def paintings(collection):
    return collection.paintings(first=None, order="date")


@pytest.fixture(scope="module")
def painting(paintings):
    return paintings[len(paintings) * 3 // 4]


def get_ids(matches):
    return [match.painting.id for match in matches]


@pytest.mark.parametrize("lens", ["blend", "subject", "style"])
def test_search_equals_brute_force_without_own_artist(collection, paintings, painting, lens):
    def compute_distance(other):
        get_vector = collection.view.snapshot.get_vector
        return np.linalg.norm(get_vector(lens, other.id) - get_vector(lens, painting.id))

    expected = sorted((p for p in paintings if p.artist != painting.artist), key=compute_distance)
    matches = collection.similar(painting.id, lens=lens)
    assert get_ids(matches) == [other.id for other in expected[:10]]
    assert [m.distance for m in matches] == pytest.approx(
        [*map(compute_distance, expected[:10])], abs=1e-4
    )
    assert matches.total == len(expected)


def test_same_artist_includes_own_artist_but_not_query_painting(collection, painting):
    matches = collection.similar(painting.id, same_artist=True, first=200)
    assert matches[0].painting.artist == painting.artist
    assert len(matches) == 95 and painting.id not in get_ids(matches)


def test_concatenated_pages_equal_unpaginated_search(collection, painting):
    pages = [collection.similar(painting.id, first=7)]
    while pages[-1].has_next:
        pages.append(collection.similar(painting.id, first=7, after=pages[-1].end_cursor))
    all_matches = collection.similar(painting.id, first=200)
    assert [id for page in pages for id in get_ids(page)] == get_ids(all_matches)


def test_qdrant_filter_matches_listing_filter(collection, paintings, painting):
    early, late = paintings[20], paintings[60]
    for filter in (
        Filter(artists=(early.artist.id, late.artist.id)),
        Filter(styles=(early.style.upper(),)),
        Filter(from_year=early.latest, to_year=late.earliest),
        Filter(collections=("No such museum",)),
        Filter(artists=()),
    ):
        listed_ids = {
            listed_painting.id
            for listed_painting in collection.paintings(filter=filter, first=None)
        }
        matches = collection.similar(painting.id, filter=filter, first=200, same_artist=True)
        assert set(get_ids(matches)) == listed_ids - {painting.id}
        assert matches.total == len(matches) < 95


def test_earlier_returns_only_works_known_to_be_earlier(collection, paintings, painting):
    matches = collection.similar(painting.id, earlier=True, same_artist=True, first=200)
    assert set(get_ids(matches)) == {p.id for p in paintings if p.latest < painting.earliest}


def test_other_styles_excludes_own_style(collection, paintings, painting):
    matches = collection.similar(painting.id, other_styles=True, first=200)
    assert set(get_ids(matches)) == {p.id for p in paintings if p.style != painting.style} != set()


def test_influencers_within_limits_results_to_influencers(collection, painting):
    sources = {
        influence.influencer
        for influence in collection.suggested_sources(painting.artist.id, first=5)
    }
    matches = collection.similar(painting.id, influencers_within=1, first=200)
    assert {match.painting.artist for match in matches} == sources != set()
    assert not collection.similar(painting.id, influencers_within=2, via=Via.DOCUMENTED)


def test_image_query_finds_its_painting_as_nearest_and_as_copy(collection, painting):
    resaved = BytesIO()
    Image.open(painting.record.image).reduce(2).save(resaved, "JPEG", quality=70)
    assert get_ids(collection.similar(Path(painting.record.image)))[0] == painting.id
    assert get_ids(collection.copies_of(resaved.getvalue()))[0] == painting.id


def test_region_limits_query_to_cropped_area(collection, paintings):
    halves = paintings[0], paintings[50]
    diptych, file = Image.new("RGB", (1000, 500)), BytesIO()
    for index, half in enumerate(halves):
        diptych.paste(Image.open(half.record.image).resize((500, 500)), (500 * index, 0))
    diptych.save(file, "PNG")
    for index, half in enumerate(halves):
        matches = collection.similar(file.getvalue(), region=Region(index / 2, 0, 0.5, 1))
        assert half.id in get_ids(matches)[:3]


def test_text_query_finds_described_subject(collection):
    matches = collection.similar(Sentence("flowers in a vase"), first=5)
    [still_lifes] = [lineage for lineage in LINEAGES if matches[0].painting.artist.name in lineage]
    assert {match.painting.artist.name for match in matches} <= set(still_lifes)
    assert collection.similar(Sentence("the sea"))[0].painting.artist.name not in still_lifes


def test_recommendations_are_diverse_and_avoid_dislikes(collection, painting):
    nearest_matches = collection.similar(painting.id, same_artist=True, first=8)
    liked = collection.similar(Taste((painting.id,)), first=8)

    def count_max_per_artist(matches):
        return max(Counter(match.painting.artist for match in matches).values())

    assert count_max_per_artist(liked) < count_max_per_artist(nearest_matches)
    disliked = next(m.painting for m in liked if m.painting.artist != painting.artist)
    matches_with_dislike = collection.similar(Taste((painting.id,), (disliked.id,)), first=8)
    assert disliked.artist not in {match.painting.artist for match in matches_with_dislike[:4]}


@pytest.mark.usefixtures("undo_reviews")
def test_reviews_apply_to_searches_immediately_without_shortening_pages(collection, painting):
    hidden, reattributed, redated = get_ids(collection.similar(painting.id, first=3))
    collection.review(Verdict.HIDE, [hidden])
    collection.review(Verdict.CORRECT, [reattributed], maker=painting.artist.name)
    collection.review(Verdict.CORRECT, [redated], date="c. 1200")
    matches = get_ids(collection.similar(painting.id, first=3))
    assert (len(matches), matches[0]) == (3, redated)
    assert get_ids(collection.similar(painting.id, filter=Filter(to_year=1300))) == [redated]


@pytest.mark.parametrize(
    ("example", "options", "error", "message"),
    [
        ("nobody", {}, NotFoundError, "No painting has the id"),
        (None, {"lens": "x-ray"}, InputError, "Choose from: blend"),
        (None, {"region": Region(0.5, 0, 0.9, 1)}, InputError, "must lie inside the image"),
        (None, {"first": -1}, InputError, "at least 0; got -1"),
        (b"not a picture", {}, InputError, "JPEG"),
        (Sentence(" "), {}, InputError, "search text is empty"),
        (Taste(()), {}, InputError, "at least one"),
    ],
)
def test_invalid_search_raises_descriptive_error(
    collection, painting, example, options, error, message
):
    with pytest.raises(error, match=message):
        collection.similar(example or painting.id, **options)
