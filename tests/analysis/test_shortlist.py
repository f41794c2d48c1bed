from dataclasses import replace

import numpy as np
import pytest

from paragone.analysis import shortlist
from paragone.analysis.influence_model import InfluenceModel
from paragone.analysis.suggestions import suggest_influences
from paragone.lenses import PRESETS
from paragone.model.graph import DocumentedInfluence
from paragone_ingest import analysis
from tests.analysis.synthetic_data import SyntheticCollection

ARTIST_COUNT = 120


@pytest.fixture(scope="module")
def collection():
    collection = SyntheticCollection()
    for index in range(ARTIST_COUNT):
        master = f"a{index // 4:03}" if index else None
        collection.add_artist(f"a{index:03}", 1500 + index, work_count=5, influenced_by=master)
    collection.add_artist("without works", 1400, work_count=0)
    collection.artists = [
        replace(artist, nationality=f"nation {index % 20}")
        for index, artist in enumerate(collection.artists)
    ]
    return collection


def index_by_pair(suggestions, max_rank):
    return {(s.influenced, s.influencer): s for s in suggestions if s.rank <= max_rank}


@pytest.mark.parametrize("documented_count", [0, 30])
def test_shortlist_keeps_top_five_with_exact_parts(collection, documented_count, monkeypatch):
    monkeypatch.setattr(shortlist, "SHORTLIST_SIZE", 10)
    monkeypatch.setattr(analysis, "MAX_EXACT_ARTISTS", ARTIST_COUNT - 1)
    documented = [
        DocumentedInfluence(influenced=f"a{index:03}", influencer=f"a{index // 4:03}")
        for index in range(60, 60 + documented_count)
    ]
    result = collection.run_analysis(documented=documented)
    model = InfluenceModel(PRESETS["default"], result.arrays)
    artists = np.arange(len(model.artist_ids))
    exact = list(suggest_influences(model.ranker, artists, model.artist_ids))

    assert max(suggestion.rank for suggestion in result.suggestions) == 10
    expected, actual = index_by_pair(exact, 5), index_by_pair(result.suggestions, 5)
    assert len(expected.keys() & actual.keys()) >= 0.98 * len(expected)
    for pair in expected.keys() & actual.keys():
        assert actual[pair].parts == pytest.approx(expected[pair].parts, abs=2e-4)
    assert ("peers" in exact[0].parts) == bool(documented)
