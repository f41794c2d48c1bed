"""`paragone evaluate` on the demo, whose synthetic lineages are the documented pairs."""

import json
from itertools import combinations, pairwise

import pytest

from paragone.errors import InputError
from paragone.formats.csv_writer import write_csv
from paragone.model.reviews import Verdict
from paragone_ingest.demo.synthetic_collection import LINEAGES
from paragone_ingest.evaluation.evaluation import evaluate_collection
from paragone_ingest.evaluation.influence import RankerSpec
from tests.fixtures import run_paragone

DIRECT_PAIRS = [(pupil, teacher) for lineage in LINEAGES for teacher, pupil in pairwise(lineage)]
TRANSITIVE_PAIRS = [
    (influenced, influencer)
    for lineage in LINEAGES
    for influencer, influenced in combinations(lineage, 2)
]


@pytest.fixture
def pairs_file(tmp_path):
    def write_pairs(pairs):
        write_csv(tmp_path / "pairs.csv", ("influenced", "influencer"), pairs)
        return tmp_path / "pairs.csv"

    return write_pairs


def get_recalls(evaluation, k=5):
    return {str(recall.ranker): recall.at[k].value for recall in evaluation.influence.recalls}


def test_synthetic_lineages_are_recalled_from_images(collection, pairs_file):
    evaluation = evaluate_collection(collection.view, pairs_file(TRANSITIVE_PAIRS))
    recall_by_ranker = get_recalls(evaluation)
    assert recall_by_ranker["preset"] > 0.9
    assert (
        recall_by_ranker["preset"]
        > max(recall_by_ranker["dates alone"], recall_by_ranker["preset, pictures shuffled"]) + 0.15
    )
    gain = next(g for g in evaluation.influence.gains if g.over == RankerSpec("dates alone"))
    assert gain.at[5].value == pytest.approx(
        recall_by_ranker["preset"] - recall_by_ranker["dates alone"]
    )
    assert set(get_recalls(evaluation, 25).values()) == {1}
    assert recall_by_ranker["preset"] > recall_by_ranker["date terms alone"]
    assert evaluation.origins.artists.accuracy.value > 0.9
    assert evaluation.origins.dates.works > 80


def test_learned_ranker_is_scored_only_with_enough_pairs(collection, pairs_file):
    evaluation = evaluate_collection(collection.view, pairs_file(TRANSITIVE_PAIRS))
    assert "learned" not in get_recalls(evaluation)
    assert any("no ranker is learned" in note for note in evaluation.notes)
    recall_by_ranker = get_recalls(
        evaluate_collection(
            collection.view, pairs_file(TRANSITIVE_PAIRS + [p[::-1] for p in DIRECT_PAIRS])
        )
    )
    assert recall_by_ranker["learned"] > recall_by_ranker["learned without pictures"]


def test_excluded_pairs_are_reported(collection, pairs_file):
    first, *_, last = LINEAGES[0]
    pupil, teacher = DIRECT_PAIRS[0]
    invalid_pairs = [(pupil.upper(), teacher), (first, "Nobody Known"), (first, first), (first, "")]
    evaluation = evaluate_collection(
        collection.view, pairs_file([*DIRECT_PAIRS, *invalid_pairs, (first, last)])
    )
    assert (evaluation.influence.pairs, evaluation.influence.impossible_pairs) == (10, 1)
    assert get_recalls(evaluation, 25)["preset"] == 0.9
    assert evaluation.unmatched == ["Nobody Known"]
    notes = "\n".join(evaluation.notes)
    assert "pairs.csv, row 14" in notes
    assert "not in the collection: 1." in notes
    assert "one artist twice: 1." in notes


def test_confirmed_suggestion_is_not_ground_truth(collection, undo_reviews):
    before = evaluate_collection(collection.view)
    pupil = collection.artist(LINEAGES[0][1])
    unrelated_artist = collection.artist(LINEAGES[1][0])
    collection.review(Verdict.CONFIRM, [pupil.id, unrelated_artist.id])
    assert evaluate_collection(collection.view).influence == before.influence


def test_extra_lenses_are_scored_without_changing_edition(collection, pairs_file):
    before = collection.view.version
    evaluation = evaluate_collection(
        collection.view, pairs_file(DIRECT_PAIRS), ["HOG", "hog+boostmetric", "subject"]
    )
    assert list(evaluation.styles.lenses)[-2:] == ["hog", "hog+boostmetric"]
    assert {"hog, q=1", "hog+boostmetric, q=99", "hog, q=50, with dates"} < set(
        get_recalls(evaluation)
    )
    assert collection.view.version == before
    assert "hog" not in [lens.name for lens in collection.view.snapshot.preset.lenses]


def test_unknown_lens_is_rejected(collection):
    with pytest.raises(InputError, match="no lens called 'sift'"):
        evaluate_collection(collection.view, lenses=["sift"])


def test_command_output_matches_scores_file(demo_server, pairs_file, tmp_path):
    arguments = "--home", demo_server.home, "--out", tmp_path / "out"
    pairs = pairs_file([*DIRECT_PAIRS, (DIRECT_PAIRS[0][0], "Nobody Known")])
    result = run_paragone("evaluate", "--influences", pairs, *arguments)
    assert result.returncode == 0, result.stderr
    scores = json.loads((tmp_path / "out" / "scores.json").read_bytes())
    chance = scores["influence"]["recalls"][0]
    assert chance["ranker"]["method"] == "chance"
    assert f"{100 * chance['at']['5']['value']:.1f} (" in result.stdout
    assert "Names that match no artist: Nobody Known." in result.stdout
    assert "Spearman" in result.stdout
    as_json = run_paragone("evaluate", "--influences", pairs, "--json", *arguments)
    assert json.loads(as_json.stdout) == scores


def test_option_before_subcommand_is_rejected(tmp_path):
    result = run_paragone("evaluate", "--home", tmp_path, "sheet", tmp_path / "sheet")
    assert result.returncode == 2
    assert "after `sheet`" in result.stderr
