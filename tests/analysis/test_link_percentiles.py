import numpy as np
import pytest

from paragone.analysis.link_percentiles import LinkDistribution
from tests.analysis.synthetic_data import SyntheticCollection


def analyse_artists(names):
    collection = SyntheticCollection()
    for name in names:
        collection.add_artist(name, 1500, work_count=20)
    collection.add_painting(names[0], hidden=True)
    return collection.run_analysis().arrays


def test_percentile_is_the_share_of_visible_paintings_links_that_are_no_shorter():
    arrays = analyse_artists("abc")
    links = arrays.links.distances[:-1].ravel()
    stored = LinkDistribution.from_stored_links(arrays)
    searched = LinkDistribution.from_search(arrays, "blend")
    for distance in [0, 3, *np.random.default_rng(0).choice(links, 20).tolist()]:
        expected = pytest.approx(100 * (links >= distance).mean(), abs=0.01)
        assert stored.compute_percentile(distance) == expected
        assert searched.compute_percentile(distance) == expected


def test_collection_of_one_artist_has_no_percentile():
    links = LinkDistribution.from_stored_links(analyse_artists("a"))
    assert links.compute_percentile(0.5) is None
    assert links.normalize_distance(0.5) == 0.5
