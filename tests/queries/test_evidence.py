import pytest

from paragone import Likeness, Sentence, Taste, Verdict
from paragone.errors import InputError, UnavailableError
from paragone_ingest.demo.synthetic_collection import LINEAGES


@pytest.fixture(scope="module")
def artist_pair(collection):
    """(influenced, influencer), who share no detail."""
    pairs = (tuple(collection.artist(name).id for name in lineage[1::-1]) for lineage in LINEAGES)
    return next(pair for pair in pairs if not collection.evidence(*pair, 1, "blend")[0].detail)


def list_ids(evidence):
    return [(pair.painting.id, pair.source.id) for pair in evidence]


def test_evidence_pairs_both_artists_works_in_chronological_order(collection):
    for influence in collection.open_suggestions():
        evidence = collection.evidence(*influence.pair, aligned=False)
        for pair in evidence:
            assert (pair.painting.artist.id, pair.source.artist.id) == influence.pair
            assert pair.source.earliest <= pair.painting.latest
            is_earlier = pair.source.latest < pair.painting.earliest
            assert pair.order == ("source earlier" if is_earlier else "unknown")
            assert pair.likeness is not Likeness.COMPOSITION
    assert len(collection.evidence(*collection.open_suggestions()[0].pair, aligned=False)) == 3


def test_aligned_evidence_has_boxes_and_a_shorter_list_is_a_prefix(collection, artist_pair):
    evidence = collection.evidence(*artist_pair, 20)
    assert collection.evidence(*artist_pair, 2) == evidence[:2]
    assert len({id for ids in list_ids(evidence) for id in ids}) == 2 * len(evidence)
    assert evidence[0].description.startswith("Similar composition")
    for pair in evidence:
        assert bool(pair.box and pair.source_box) == (pair.likeness is Likeness.COMPOSITION)


def test_shared_detail_leads_with_its_boxes_unless_outside_the_years(collection, riders):
    source, painting, _ = riders
    ids = painting.artist_id, source.artist_id
    [pair] = collection.evidence(*ids, 1)
    assert (pair.likeness, pair.box, pair.mirrored) == (Likeness.DETAIL, pair.detail.own_box, True)
    assert pair.description.startswith("Shared detail, mirrored; ")
    rest = collection.evidence(*ids, 20, aligned=False)[1:]
    assert rest and not {painting.id, source.id} & {id for ids in list_ids(rest) for id in ids}
    earlier = collection.evidence(*ids, 20, to_year=painting.earliest - 1, aligned=False)
    assert not any(pair.detail for pair in earlier)


def test_years_restrict_only_the_influenced_artists_works(collection, artist_pair):
    years = sorted(pair.painting.earliest for pair in collection.evidence(*artist_pair, 20))
    evidence = collection.evidence(*artist_pair, 20, from_year=years[1], to_year=years[3])
    assert sorted(pair.painting.earliest for pair in evidence) == years[1:4]
    assert min(pair.source.earliest for pair in evidence) < years[1]
    assert collection.evidence(*artist_pair, to_year=1000) == []
    with pytest.raises(InputError, match="Swap them"):
        collection.evidence(*artist_pair, from_year=1900, to_year=1800)


@pytest.mark.parametrize("lens", ["blend", "subject"])
def test_lens_gives_its_nearest_pairs_with_the_percentiles_of_a_search(
    collection, artist_pair, lens
):
    evidence = collection.evidence(*artist_pair, 5, lens)
    assert [pair.distance for pair in evidence] == sorted(pair.distance for pair in evidence)
    best = evidence[0]
    matches = collection.similar(best.painting.id, lens=lens, first=100)
    [match] = (match for match in matches if match.painting.id == best.source.id)
    assert match.percentile == best.percentile > matches[-1].percentile
    assert collection.similar(Taste((best.painting.id,)), lens=lens)[0].percentile > 0
    assert collection.bearing(*artist_pair, lens, q=0).percentile == best.percentile


def test_evidence_is_unaligned_if_the_model_is_unavailable(
    collection, artist_pair, monkeypatch, caplog
):
    def fail(_):
        raise UnavailableError("No model.")

    monkeypatch.setattr(collection.view.snapshot, "load_layout", fail)
    assert collection.evidence(*artist_pair) == collection.evidence(*artist_pair, aligned=False)
    assert "not aligned: No model." in caplog.text


def test_hidden_painting_is_excluded_from_evidence(collection, artist_pair, undo_reviews):
    hidden = collection.evidence(*artist_pair)[0].source.id
    collection.review(Verdict.HIDE, [hidden])
    assert hidden not in [pair.source.id for pair in collection.evidence(*artist_pair, 20)]


def test_text_search_has_a_notice_on_every_page_only_if_nothing_fits(collection):
    absent = Sentence("a smartphone on a skateboard")
    page = collection.similar(absent, first=1)
    assert "No painting fits" in page.notice and page.notice in page._repr_html_()
    assert page[0].percentile is None
    assert collection.similar(absent, after=page.end_cursor).notice == page.notice
    assert collection.similar(Sentence("a still life with fruit")).notice is None
