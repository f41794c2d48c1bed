"""Detail queries on the demo, in which three painters share a rider and the second mirrors it."""

from io import BytesIO

import pytest
from PIL import Image, ImageOps

from paragone import DetailOrder, Filter, Region, Sentence, Verdict
from paragone.detail_index import region_search
from paragone.errors import InputError, NotFoundError
from tests.detail_samples import UNRELATED_IMAGES, find_paintings, get_rider_box, is_on_rider


def to_jpeg(image):
    image.save(content := BytesIO(), "JPEG")
    return content.getvalue()


def list_ids(matches):
    return [match.painting.id for match in matches]


@pytest.fixture
def search_rider(collection, riders):
    """Search with the rider of the painting at `index`."""
    return lambda index, **options: collection.search_by_detail(
        riders[index].id, get_rider_box(riders[index]), **options
    )


def test_search_finds_each_borrowing_with_its_box_and_mirroring(search_rider, riders):
    page = search_rider(0, first=2)
    assert {m.painting.id: m.mirrored for m in page} == {riders[1].id: True, riders[2].id: False}
    assert all(is_on_rider(match.painting, match.box) for match in page)

    first_page = search_rider(0, first=1)
    assert list_ids(search_rider(0, after=first_page.end_cursor)) == list_ids(page)[1:]
    assert not any(match.mirrored for match in search_rider(0, mirrored=False))


def test_search_filters_and_orders_by_date(search_rider, riders):
    by_date = search_rider(1, first=2, order=DetailOrder.DATE)
    assert list_ids(by_date) == [riders[0].id, riders[2].id]
    only_last = Filter(artists=(riders[2].artist_id,))
    assert list_ids(search_rider(1, filter=only_last)) == [riders[2].id]
    earlier = search_rider(1, earlier=True)
    assert earlier[0].painting == riders[0]
    assert all(match.painting.latest < riders[1].earliest for match in earlier)


def test_filter_with_too_many_ids_for_qdrant_is_applied_to_its_hits(
    search_rider, riders, monkeypatch
):
    monkeypatch.setattr(region_search, "MAX_FILTER_ID_COUNT", 0)
    only_last = Filter(artists=(riders[2].artist_id,))
    assert list_ids(search_rider(1, filter=only_last)) == [riders[2].id]


def test_reviews_apply_before_the_next_ingest(collection, search_rider, riders, undo_reviews):
    collection.review(Verdict.CORRECT, [riders[2].id], date="1500")
    assert list_ids(search_rider(0, earlier=True, first=1)) == [riders[2].id]

    [motif] = collection.motifs(riders[0].id)
    assert motif.occurrences[0].painting.id == riders[2].id
    collection.review(Verdict.HIDE, [riders[2].id])
    assert riders[2].id not in list_ids(search_rider(0))
    assert list_ids(collection.motif(motif.id).occurrences) == [riders[0].id, riders[1].id]
    shared = collection.shared_details()
    assert riders[2].id not in {p.id for d in shared for p in (d.painting, d.own_painting)}
    with pytest.raises(NotFoundError):
        collection.compare_paintings(riders[0].id, riders[2].id)

    collection.review(Verdict.HIDE, [riders[1].id])
    assert collection.motif(motif.id) is None


def test_discovery_groups_the_rider_into_one_motif_in_order_of_date(collection, riders):
    [motif] = collection.motifs(riders[1].id)
    assert [occurrence.painting for occurrence in motif.occurrences] == riders
    assert all(is_on_rider(o.painting, o.box) for o in motif.occurrences)

    shared = collection.shared_details(riders[1].id, order=DetailOrder.DATE)
    assert [(d.own_painting, d.painting, d.mirrored, d.motif_id) for d in shared] == [
        (riders[1], other, True, motif.id) for other in (riders[0], riders[2])
    ]
    [reverse] = collection.shared_details(
        artist_id=riders[0].artist_id, filter=Filter(artists=(riders[1].artist_id,))
    )
    assert (reverse.id, reverse.box) == (shared[0].id, shared[0].own_box)
    every_match = collection.shared_details()
    assert len({d.id for d in every_match}) == len(every_match) == 3
    assert all(d.painting.earliest < d.own_painting.earliest for d in every_match)


def test_comparison_finds_the_rider_in_an_upload_and_nothing_in_an_unrelated_work(
    collection, riders
):
    upload = to_jpeg(Image.open(riders[1].picture.path).convert("L"))
    [best] = collection.compare_paintings(riders[0].id, upload).matches
    assert best.mirrored
    assert is_on_rider(riders[0], best.one_box) and is_on_rider(riders[1], best.other_box)

    [unrelated] = find_paintings(collection, UNRELATED_IMAGES[-1:])
    comparison = collection.compare_paintings(riders[0].id, unrelated.id)
    ranking = collection.similar(riders[0].id, first=100, same_artist=True)
    rank = list_ids(ranking).index(unrelated.id)
    assert comparison.matches == ()
    assert comparison.distance == pytest.approx(ranking[rank].distance, abs=1e-4)
    assert comparison.percentile == ranking[rank].percentile


def test_copy_check_finds_a_mirrored_crop(collection, riders):
    upload = to_jpeg(ImageOps.mirror(Image.open(riders[2].picture.path).crop((100, 80, 560, 480))))
    assert list_ids(collection.copies_of(upload)) == [riders[2].id]


@pytest.mark.parametrize(
    ("example", "options", "message"),
    [
        (b"unread", {"region": Region(0.9, 0, 0.2, 0.5)}, "`region` must lie inside"),
        (b"unread", {"first": -1}, "`first` must be at least 0"),
        (b"unread", {"max_per_artist": 0}, "at least 1"),
        (Sentence("a horse"), {}, "painting id or an image"),
    ],
)
def test_invalid_search_is_rejected_before_the_image_is_read(collection, example, options, message):
    with pytest.raises(InputError, match=message):
        collection.search_by_detail(example, **options)
