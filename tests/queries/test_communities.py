import numpy as np
import pytest

from paragone import Verdict


def test_each_community_is_named_after_its_own_members(demo_server):
    query = """{ artists(first: 100) { nodes { id community communityName } }
      communities { index name styles fromYear artistCount artists(first: 100) { id name } } }"""
    data = demo_server.query_data(query)
    assert len({community["name"] for community in data["communities"]}) > 1
    for community in data["communities"]:
        members = [a for a in data["artists"]["nodes"] if a["community"] == community["index"]]
        assert {artist["communityName"] for artist in members} == {community["name"]}
        assert {a["id"] for a in members} == {a["id"] for a in community["artists"]}
        parts = [community["styles"][0], community["fromYear"], community["artists"][0]["name"]]
        assert all(str(part) in community["name"] for part in parts)


@pytest.mark.usefixtures("undo_reviews")
def test_representative_painting_is_the_most_central_visible_work(collection):
    artist = collection.artists()[0]
    works = [p for p in collection.paintings(first=None) if p.artist == artist]
    vectors = np.array([collection.view.snapshot.get_vector("blend", work.id) for work in works])
    squared_distances = ((vectors[:, None] - vectors) ** 2).sum(axis=(1, 2))
    painting = collection.representative_painting(artist.id)
    assert painting == works[squared_distances.argmin()]
    collection.review(Verdict.HIDE, [painting.id])
    replacement = collection.representative_painting(artist.id)
    assert replacement.id != painting.id and replacement.artist.id == artist.id
