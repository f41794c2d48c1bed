import math
from dataclasses import replace

import numpy as np
import pytest

from paragone.analysis.influence_model import InfluenceModel
from paragone.errors import InputError, NotFoundError
from paragone.lenses import PRESETS
from paragone.model.graph import Caveat, DateOrder
from paragone.stores.array_names import deserialize_analysis, serialize_analysis
from tests.analysis.synthetic_data import FEATURE_DIMENSIONS, SyntheticCollection


@pytest.fixture
def collection():
    collection = SyntheticCollection()
    for index in range(12):
        collection.add_artist(f"other{index}", 1480 + 5 * index)
    collection.add_artist("master", 1500)
    collection.add_artist("pupil", 1530, influenced_by="master")
    return collection


def get_influencer_ids(suggestions):
    return [suggestion.influencer for suggestion in suggestions]


@pytest.mark.parametrize("preset", ["default", "castellano"])
def test_true_source_ranks_first_and_unrelated_artists_are_weak_matches(collection, preset):
    first, *rest = collection.build_model(PRESETS[preset]).suggest_influences("pupil")
    assert (first.influencer, first.rank, first.stability, first.caveats) == ("master", 1, 1, ())
    assert all(Caveat.WEAK_MATCH in suggestion.caveats for suggestion in rest)
    assert any(0 < suggestion.stability < 1 for suggestion in rest)
    assert first.score > 0.5 > rest[0].score


def test_score_is_sigmoid_of_summed_parts(collection):
    for suggestion in collection.build_model().suggest_influences("pupil"):
        expected = 1 / (1 + math.exp(-sum(suggestion.parts.values())))
        assert suggestion.score == pytest.approx(expected, abs=1e-3)


def test_suggestions_include_contemporaries_and_exclude_later_artists(collection):
    collection.add_artist("heir", 1541, influenced_by="master")
    model = collection.build_model()
    assert "pupil" in get_influencer_ids(model.suggest_influences("master"))
    assert {"master", "heir"}.isdisjoint(get_influencer_ids(model.suggest_influences("master")))


@pytest.mark.parametrize(("year", "suggested"), [(1590, True), (None, True), (1591, False)])
def test_source_is_suggested_only_if_evidence_exists(collection, year, suggested):
    collection.add_artist("survivor", 1535, influenced_by="pupil", earliest=1595, latest=1595)
    collection.add_painting("survivor", earliest=year, latest=year)
    model = collection.build_model()
    assert ("survivor" in get_influencer_ids(model.suggest_influences("pupil"))) == suggested
    assert bool(model.find_evidence("pupil", "survivor")) == suggested


def test_older_artist_ranks_higher_at_equal_similarity(collection):
    collection.add_artist("junior", 1560, influenced_by="master")
    collection.add_artist("senior", 1510, influenced_by="master")
    ranked = get_influencer_ids(collection.build_model().suggest_influences("pupil"))
    assert ranked.index("senior") < ranked.index("junior")


def set_nationalities(collection, **nationalities):
    collection.artists = [
        replace(artist, nationality=nationalities.get(artist.id)) for artist in collection.artists
    ]


def get_part_by_source(model, part):
    return {s.influencer: s.parts.get(part) for s in model.suggest_influences("pupil")}


def test_shared_nationality_scores_by_its_rarity(collection):
    assert set(get_part_by_source(collection.build_model(), "nationality").values()) == {None}
    set_nationalities(
        collection,
        pupil="Dutch; Icelandic, Nationality unknown",
        other0="ICELANDIC, dutch",
        other1="Dutch",
        other2="Dutch",
        other3="French",
        other4="Nationality unknown",
    )
    stored_arrays = deserialize_analysis(serialize_analysis(collection.run_analysis().arrays))
    parts = get_part_by_source(InfluenceModel(PRESETS["default"], stored_arrays), "nationality")
    expected = dict.fromkeys(parts, 0) | {"other0": math.log(5 / 2) / 3}
    expected |= dict.fromkeys(["other1", "other2"], math.log(5 / 4) / 3)
    assert parts == pytest.approx(expected, abs=1e-4)


def test_nationality_of_every_known_artist_does_not_penalize_unknown_ones(collection):
    set_nationalities(collection, pupil="Dutch", other0="Dutch", other1="Dutch")
    assert set(get_part_by_source(collection.build_model(), "nationality").values()) == {0}


def test_seniority_without_birth_year_is_estimated_from_first_active_year(collection):
    collection.add_artist("undated")
    collection.add_artist("dated by works")
    collection.artists[-1] = replace(collection.artists[-1], active_from=1560, active_to=1560)
    collection.add_artist("same age", 1530)
    parts = get_part_by_source(collection.build_model(), "seniority")
    assert parts["dated by works"] == parts["same age"] < parts["undated"] < parts["master"]


def test_undated_artists_and_artists_with_few_works_have_caveats(collection):
    collection.add_artist("undated", influenced_by="master")
    collection.add_artist("rare", 1500, work_count=2, influenced_by="master")
    caveats = {
        s.influencer: s.caveats for s in collection.build_model().suggest_influences("pupil")
    }
    assert caveats["undated"] == (Caveat.UNDATED,)
    assert caveats["rare"] == (Caveat.FEW_WORKS,)


def test_artist_without_works_has_no_suggestions_evidence_or_distance(collection):
    collection.add_artist("lost", 1510, work_count=0)
    model = collection.build_model()
    assert "lost" not in get_influencer_ids(model.suggest_influences("pupil"))
    assert model.suggest_influences("lost") == model.find_evidence("lost", "master") == []
    assert model.find_evidence("pupil", "lost") == []
    assert model.compute_distance("pupil", "lost") is None


def test_lens_override_changes_top_source(collection):
    is_subject = np.arange(sum(FEATURE_DIMENSIONS.values())) < FEATURE_DIMENSIONS["subject"]
    mixed = np.where(is_subject, collection.centroids["other1"], collection.centroids["other2"])
    collection.centroids["mixed"] = mixed
    collection.add_artist("eclectic", 1540, influenced_by="mixed")
    model = collection.build_model()
    assert get_influencer_ids(model.suggest_influences("eclectic", lens="subject", limit=1)) == [
        "other1"
    ]
    assert get_influencer_ids(model.suggest_influences("eclectic", lens="style", limit=1)) == [
        "other2"
    ]


def test_low_q_finds_source_of_single_work(collection):
    collection.add_artist("borrower", 1540, influenced_by="other3")
    collection.add_painting("borrower", 2 * collection.centroids["other4"])
    model = collection.build_model()
    assert get_influencer_ids(model.suggest_influences("borrower", q=0, limit=1)) == ["other4"]
    assert get_influencer_ids(model.suggest_influences("borrower", q=50, limit=1)) == ["other3"]
    assert model.compute_distance("borrower", "other4", q=0) < model.compute_distance(
        "borrower", "other4"
    )


def test_evidence_is_sorted_by_distance_without_repeated_paintings(collection):
    evidence = collection.build_model().find_evidence("pupil", "master", limit=20)
    assert len({e.painting for e in evidence}) == len({e.source for e in evidence}) == 8
    assert [e.distance for e in evidence] == sorted(e.distance for e in evidence)


@pytest.mark.parametrize(
    ("year", "orders"),
    [
        (1549, [DateOrder.SOURCE_EARLIER]),
        (1550, [DateOrder.UNKNOWN]),
        (None, [DateOrder.UNKNOWN]),
        (1551, []),
    ],
)
def test_evidence_reports_date_order_and_excludes_later_sources(collection, year, orders):
    collection.add_artist("one", 1500, work_count=1, earliest=1550, latest=1550)
    collection.add_artist("two", 1500, work_count=1, earliest=year, latest=year)
    assert [e.order for e in collection.build_model().find_evidence("one", "two")] == orders


def test_evidence_is_found_above_max_compared_works(collection):
    collection.add_artist("prolific", 1500, work_count=1200)
    similar_id = collection.add_painting("prolific", collection.centroids["pupil"])
    assert collection.build_model().find_evidence("pupil", "prolific")[0].source == similar_id


def test_memory_mapped_arrays_reproduce_suggestions(collection, tmp_path):
    analysis = collection.run_analysis()
    for name, array in serialize_analysis(analysis.arrays).items():
        np.save(tmp_path / f"{name}.npy", array, allow_pickle=False)
    mapped = {path.stem: np.load(path, mmap_mode="r") for path in tmp_path.iterdir()}
    published = [s for s in analysis.suggestions if s.influenced == "pupil"]
    assert (
        InfluenceModel(PRESETS["default"], deserialize_analysis(mapped)).suggest_influences("pupil")
        == published
    )


def test_invalid_lens_q_or_artist_is_named_in_error(collection):
    model = collection.build_model()
    with pytest.raises(InputError, match=r"'hog'.*style"):
        model.suggest_influences("pupil", lens="hog")
    with pytest.raises(InputError, match="101"):
        model.compute_distance("pupil", "master", q=101)
    with pytest.raises(NotFoundError, match="nobody"):
        model.find_evidence("pupil", "nobody")
