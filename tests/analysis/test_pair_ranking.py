from dataclasses import asdict

import pytest

from paragone.model.graph import Caveat, DocumentedInfluence
from paragone.model.ranking import describe_stability
from tests.analysis.synthetic_data import SyntheticCollection

SOURCES = [f"source{index:02}" for index in range(30)]


@pytest.fixture(scope="module")
def collection():
    collection = SyntheticCollection()
    for index, name in enumerate(SOURCES):
        collection.add_artist(name, 1400 + 2 * index, work_count=5)
    collection.add_artist("pupil", 1600, influenced_by=SOURCES[3])
    return collection


def test_every_possible_source_has_a_rank_that_agrees_with_its_suggestion(collection):
    model = collection.build_model()
    rankings = sorted((model.rank_source("pupil", id) for id in SOURCES), key=lambda r: r.rank)
    assert [ranking.rank for ranking in rankings] == list(range(1, 31))
    assert [r.score for r in rankings] == sorted((r.score for r in rankings), reverse=True)
    assert [asdict(ranking) for ranking in rankings[:25]] == [
        asdict(suggestion) | {"candidate_count": 30}
        for suggestion in model.suggest_influences("pupil")
    ]
    assert model.rank_source(SOURCES[0], "pupil") is None
    assert model.rank_source("pupil", "pupil") is None


def test_documentation_that_trains_the_ranker_does_not_change_a_rank(collection):
    documented = [DocumentedInfluence(influenced="pupil", influencer=id) for id in SOURCES[:20]]
    default, learned = collection.build_model(), collection.build_model(documented=documented)
    assert SOURCES[3] not in [s.influencer for s in learned.suggest_influences("pupil")]
    for id in SOURCES[:5]:
        assert learned.rank_source("pupil", id) == default.rank_source("pupil", id)


@pytest.mark.parametrize(
    ("stability", "caveats", "expected"),
    [
        (1, [Caveat.WEAK_MATCH], "weak. The source stays in the first five in 100%"),
        (0.1, [Caveat.WEAK_MATCH], "weak, and the source is in the first five in only 10%"),
        (0.9, [Caveat.UNDATED], "source, and it stays in the first five in 90%"),
        (0, [], "source, but it is in the first five in only 0%"),
    ],
)
def test_stability_is_described_with_the_strength_of_the_likeness(stability, caveats, expected):
    assert expected in describe_stability(stability, caveats)
