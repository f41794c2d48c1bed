from itertools import pairwise

import pytest

from paragone import Kind, Verdict, Via
from paragone.errors import InputError
from paragone_ingest.demo.synthetic_collection import LINEAGES


@pytest.fixture(scope="module")
def lineages(collection):
    return [[collection.artist(name).id for name in lineage] for lineage in LINEAGES]


def test_synthetic_teacher_is_pupils_top_suggestion(collection, lineages):
    for teacher, pupil in (pair for lineage in lineages for pair in pairwise(lineage)):
        assert collection.suggested_sources(pupil)[0].influencer.id == teacher


def test_synthetic_lineage_is_among_best_paths_between_its_endpoints(collection, lineages):
    for lineage in lineages:
        paths = collection.paths(lineage[0], lineage[-1])
        assert lineage in [[artist.id for artist in path.artists] for path in paths]


def test_unreachable_artist_gives_no_path_and_same_artist_gives_zero_steps(collection, lineages):
    first, *_, last = lineages[0]
    assert collection.paths(last, first) == []
    [path] = collection.paths(first, first)
    assert (len(path.artists), path.steps) == (1, ())
    assert collection.find_best_path(last, first) == collection.paths(first, last)[0]


def test_ancestors_and_descendants_are_inverse_relations(collection):
    ids = [artist.id for artist in collection.artists()]
    descendant_pairs = {
        (artist_id, path.artists[-1].id)
        for artist_id in ids
        for path in collection.descendants(artist_id)
    }
    assert (
        descendant_pairs
        == {
            (path.artists[0].id, artist_id)
            for artist_id in ids
            for path in collection.ancestors(artist_id)
        }
        != set()
    )


def test_lens_or_q_reranks_without_ingest(collection, lineages):
    def list_scores(**options):
        return [
            influence.score
            for influence in collection.suggested_sources(lineages[0][-1], **options)
        ]

    assert list_scores(lens="subject") != list_scores() != list_scores(q=0)
    assert len(list_scores(lens="subject")) == len(list_scores())


def test_network_is_limited_to_period_and_has_no_dangling_edges(collection):
    year = collection.artists(order="born")[3].active_from
    network = collection.network(to_year=year)
    graph = network.to_networkx()
    assert set(graph) == {
        artist.id for artist in collection.artists() if artist.active_from <= year
    }
    assert set(network.influences_to_networkx()) == set(graph)
    full_graph = collection.network().to_networkx()
    assert dict(full_graph.degree) == {artist.id: artist.degree for artist in collection.artists()}


@pytest.mark.usefixtures("undo_reviews")
class TestReviews:
    def test_rejected_step_is_excluded_from_paths_until_undone(self, collection, lineages):
        teacher, pupil, *_ = lineages[0]

        def has_direct_path():
            return bool(collection.paths(teacher, pupil, max_steps=1))

        review = collection.review(Verdict.REJECT, [pupil, teacher], note="They never met.")
        assert not has_direct_path()
        assert (pupil, teacher) not in [
            influence.pair for influence in collection.open_suggestions()
        ]
        collection.undo(review.id)
        assert has_direct_path()

    def test_confirmed_step_is_separate_from_suggestions(self, collection, lineages):
        teacher, pupil, *_ = lineages[0]
        assert not collection.paths(teacher, pupil, via=Via.DOCUMENTED)
        collection.review(Verdict.CONFIRM, [pupil, teacher], citation="A letter")
        [[step]] = [path.steps for path in collection.paths(teacher, pupil, via=Via.DOCUMENTED)]
        assert (step.kind, step.source) == (Kind.CONFIRMED, "A letter")
        assert (
            collection.paths(teacher, pupil, via=Via.SUGGESTED)[0].steps[0].kind is Kind.SUGGESTED
        )

    def test_added_influence_keeps_its_measured_rank_and_evidence(self, collection, lineages):
        suggestion = collection.suggested_sources(lineages[0][-1])[1]
        pair, evidence = suggestion.pair, collection.evidence(*suggestion.pair, aligned=False)
        collection.review(Verdict.ADD, pair)
        for claim in (
            *collection.documented_sources(pair[0]),
            *collection.documented_followers(pair[1]),
            *collection.list_influences_between(*pair),
            *collection.bearing(*pair).claims,
        ):
            assert (claim.rank, claim.assessment) == (2, suggestion.assessment)
            assert claim.parts == pytest.approx(suggestion.parts, abs=1e-3)
        assert collection.evidence(*pair, aligned=False) == evidence
        assert collection.bearing(*pair, to_year=1000).ranking is None

    def test_disputed_step_is_excluded_from_paths(self, collection, lineages):
        teacher, pupil = lineages[0][0], lineages[1][-1]
        with pytest.raises(InputError, match="To remove a suggestion, reject it"):
            collection.review(Verdict.DISPUTE, [pupil, teacher])
        collection.review(Verdict.ADD, [pupil, teacher])
        collection.review(Verdict.DISPUTE, [pupil, teacher])
        assert not collection.paths(teacher, pupil, via=Via.DOCUMENTED)
