import io

import pytest

from paragone import Verdict, Via
from paragone.queries.export import FORMATS

TEACHER, PUPIL = "ines-carvallar", "liesbeth-oudewinter"


def list_mentioned_artists(collection):
    """Return the ids in each kind of list."""
    network, name = collection.network(), collection.artist(TEACHER).name
    artist_lists = [
        collection.artists(),
        collection.artists(name),
        network.artists,
        [artist for item in collection.communities().values() for artist in item.artists],
        [influence.influencer for influence in collection.open_suggestions()],
        [influence.influencer for influence in collection.suggested_sources(PUPIL)],
        [influence.influencer for influence in collection.suggested_sources(PUPIL, q=10)],
        [path.artists[0] for path in collection.ancestors(PUPIL, via=Via.SUGGESTED)],
    ]
    return [{artist.id for artist in artists} for artists in artist_lists]


@pytest.mark.usefixtures("undo_reviews")
def test_artist_is_unlisted_while_all_their_works_are_hidden(collection, demo_server):
    works = [
        painting
        for painting in collection.paintings(first=None)
        if TEACHER in (maker.artist_id for maker in painting.makers)
    ]
    before, artist_count = list_mentioned_artists(collection), collection.get_overview().artists
    assert all(TEACHER in ids for ids in before)

    reviews = [collection.review(Verdict.HIDE, [painting.id]) for painting in works]
    assert not any(TEACHER in ids for ids in list_mentioned_artists(collection))
    assert collection.get_overview().artists == artist_count - 1
    query = "query ($id: ID!) { artist(id: $id) { communityName paintings { totalCount } } }"
    assert demo_server.query_data(query, id=TEACHER)["artist"]["paintings"] == {"totalCount": 0}

    for format, (_, datasets) in FORMATS.items():
        for dataset in set(datasets) - {"reviews"} if format != "parquet" else ():
            collection.export(format, file := io.BytesIO(), of=dataset)
            assert TEACHER not in file.getvalue().decode(), (format, dataset)

    collection.undo(reviews[0].id)
    assert list_mentioned_artists(collection) == before
