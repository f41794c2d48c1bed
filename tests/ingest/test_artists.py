from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paragone.artists.clustering import has_authority_conflict
from paragone.model.records import Biography
from paragone.model.reviews import Verdict
from tests.ingest.artist_factories import (
    NOW,
    get_artist_ids,
    get_credited_ids,
    make_review,
    resolve_lines,
)

ELDER, YOUNGER = "John Smith (1700-1760)", "John Smith (1900-1960)"


def test_name_variants_resolve_to_one_artist_with_best_spelling():
    table = [Biography(name="Albrecht Dürer", born=1471, died=1528), Biography(name="Titian")]
    resolution = resolve_lines(["ALBRECHT_DURER", "Durer, Albrecht (German, 1470-1528)"], table)
    (artist,) = resolution.artists
    assert (artist.id, artist.name) == ("albrecht-durer", "Albrecht Dürer")
    assert (artist.born, artist.nationality, artist.active_from) == (1471, "German", 1491)
    assert resolution.unmatched_names == ["Titian"]


def test_authority_id_merges_names_and_separates_namesakes():
    resolution = resolve_lines(
        ["Titian (Q1)", "Tiziano (Q1)", "Tiziano", "Wu Li (Q2)", "Wu Li (Q3)"]
    )
    assert get_credited_ids(resolution) == ["titian"] * 3 + ["wu-li", "wu-li-q3"]
    assert resolution.merge_candidates == [
        ("wu-li", "wu-li-q3", "same name, different authority ids")
    ]


@pytest.mark.parametrize(
    ("one", "other", "artists"),
    [
        ("1477-1576", "c. 1490-1576", 1),
        ("born 1945", "born 1952", 2),
        ("1564-1638", "1601-1638", 2),
        ("born 1700", "died 1760", 1),
        ("born 1700", "died 1690", 2),
        ("1700-1760", "18th century", 1),
        ("1700-1760", "active 1770-80", 2),
        ("active 1500-20", "active 1610-20", 2),
    ],
)
def test_same_name_is_one_artist_unless_dates_conflict(one, other, artists):
    assert len(resolve_lines([f"A B ({one})", f"A B ({other})"]).artists) == artists


def test_work_date_disambiguates_namesakes():
    resolution = resolve_lines([ELDER, YOUNGER, "John Smith@1930", "John Smith"])
    assert get_credited_ids(resolution) == [
        "john-smith",
        "john-smith-1900",
        "john-smith-1900",
        "john-smith-2",
    ]


def test_only_people_are_artists_and_only_own_works_set_active_years():
    resolution = resolve_lines(
        ["British School", "after Titian@1850", "Goya@1800", "manner of Goya@1900"]
    )
    assert get_credited_ids(resolution) == [None, "titian", "goya", "goya"]
    assert [(a.active_from, a.active_to) for a in resolution.artists] == [
        (1800, 1800),
        (None, None),
    ]


@pytest.mark.parametrize(
    ("first", "added"),
    [
        (YOUNGER, [ELDER]),
        ("John Smith", [ELDER, YOUNGER]),
        ("Tiziano", ["Tiziano (Q1)", "Titian (Q1) (1488-1576)"]),
        ("Wu Li (Q3)", ["Wu Li (Q2)"]),
    ],
)
def test_id_is_stable_when_catalog_is_added(first, added):
    before = resolve_lines([first])
    assert (
        get_credited_ids(resolve_lines([first, *added], previous=before))[0]
        == get_credited_ids(before)[0]
    )


def test_reviewed_id_is_kept_when_authority_merges_artists():
    before = resolve_lines(["Titian (Q1)", "Tiziano"])
    reviews = [make_review(Verdict.CONFIRM, "rubens", "tiziano")]
    after = resolve_lines(["Titian (Q1)", "Tiziano (Q1)"], previous=before, reviews=reviews)
    assert get_credited_ids(after) == ["tiziano"] * 2


@pytest.mark.parametrize("pair", [("Titian", "Tiziano"), (ELDER, YOUNGER), ("A (Q1)", "A (Q2)")])
@pytest.mark.parametrize("order", [1, -1])
def test_merge_persists_across_ingests_until_undone(pair, order):
    resolution = separate = resolve_lines(pair)
    target_id, source_id = get_credited_ids(separate)[::order]
    merge = make_review(Verdict.MERGE, target_id, source_id)
    for _ in range(3):
        resolution = resolve_lines(pair, previous=resolution, reviews=[merge])
        assert get_credited_ids(resolution) == [target_id, target_id]
        assert resolution.artists[0].born == next(
            a.born for a in separate.artists if a.id == target_id
        )
    assert (
        resolve_lines(pair, previous=resolution, reviews=[replace(merge, undone=NOW)]) == separate
    )


def test_split_persists_across_ingests_until_undone():
    lines = ["John Smith@1720", "John Smith@1930"]
    combined = resolve_lines(lines)
    split = make_review(Verdict.SPLIT, "john-smith", lines[1])
    separate = resolve_lines(lines, previous=combined, reviews=[split])
    assert [(a.name, a.active_from) for a in separate.artists] == [
        ("John Smith", 1720),
        ("John Smith", 1930),
    ]
    assert separate.merge_candidates == []
    assert resolve_lines(lines, previous=separate, reviews=[split]) == separate
    assert resolve_lines(lines, previous=separate, reviews=[replace(split, undone=NOW)]) == combined


def test_artist_is_found_by_id_uri_or_unambiguous_name():
    resolution = resolve_lines(["Claude Monet (Q296)", ELDER, YOUNGER])
    for text in ("claude-monet", "MONET, Claude", "https://www.wikidata.org/wiki/Q296"):
        assert resolution.lookup.find_id(text) == "claude-monet"
    assert resolution.lookup.find_id(YOUNGER) == "john-smith-1900"
    assert resolution.lookup.find_id("John Smith") is resolution.lookup.find_id("Nobody") is None


line_lists = st.lists(
    st.tuples(
        st.sampled_from(["Jan Smit", "jan smit", "Jan Smít", "Wu Li"]),
        st.sampled_from(["", "(Q1)", "(Q2)", "(viaf:3)"]),
        st.sampled_from(["", "(1700-1760)", "(born 1703)", "(1900-1960)", "(active 1730)"]),
        st.sampled_from(["", "@1730", "@1930"]),
    ).map(" ".join),
    unique=True,
    max_size=8,
)


@given(line_lists, line_lists)
def test_resolution_is_order_independent_and_idempotent(earlier, later):
    before = resolve_lines(earlier)
    resolution = resolve_lines(earlier + later, previous=before)
    assert resolution == resolve_lines((earlier + later)[::-1], previous=before)
    assert resolution == resolve_lines(earlier + later, previous=resolution)


@given(line_lists, st.randoms())
def test_any_merge_persists_and_undo_restores_artists(lines, rng):
    separate = resolve_lines([*lines, "One Painter", "Another Painter"])
    lines = list(separate.credits)
    merge = make_review(Verdict.MERGE, *rng.sample(get_artist_ids(separate), 2))
    merged = resolve_lines(lines, previous=separate, reviews=[merge])
    assert set(get_artist_ids(merged)) == set(get_artist_ids(separate)) - {merge.subjects[1]}
    assert resolve_lines(lines, previous=merged, reviews=[merge]) == merged
    assert resolve_lines(lines, previous=merged, reviews=[replace(merge, undone=NOW)]) == separate


def test_id_merged_by_authority_becomes_former_id():
    joined = ["Titian (Q1)", "Tiziano (Q1)"]
    resolution = resolve_lines(joined, previous=resolve_lines(["Titian (Q1)", "Tiziano"]))
    [artist] = resolve_lines(joined, previous=resolution).artists
    assert (artist.id, artist.former_ids) == ("titian", ("tiziano",))


def test_rejected_attribution_alone_creates_no_artist_but_keeps_an_existing_one():
    lines = ["Bellotto; formerly attributed to Canaletto"]
    assert get_artist_ids(resolve_lines(lines)) == ["bellotto"]
    previous = resolve_lines(["Canaletto"])
    assert get_artist_ids(resolve_lines(lines, previous=previous)) == ["bellotto", "canaletto"]


def test_namesakes_with_distinct_authority_ids_are_not_compared_in_pairs(monkeypatch):
    comparison_count = 0

    def count_comparison(*biographies):
        nonlocal comparison_count
        comparison_count += 1
        return has_authority_conflict(*biographies)

    monkeypatch.setattr("paragone.artists.clustering.has_authority_conflict", count_comparison)
    lines = [f"Wu Li (ulan:{500_000_000 + index})" for index in range(300)]
    resolution = resolve_lines(lines)
    assert len(resolution.artists) == len(lines)
    assert resolve_lines(lines, previous=resolution) == resolution
    assert comparison_count <= 3 * len(lines)


def test_artist_keeps_id_when_a_release_parses_the_name_differently():
    resolution = resolve_lines(["CEZANNE Paul"])
    [artist] = resolution.unreviewed_artists
    stored = replace(artist, id="cezanne-paul", name="CEZANNE Paul", other_names=())
    previous = replace(resolution, unreviewed_artists=[stored])
    assert get_artist_ids(resolution) == ["paul-cezanne"]
    assert get_artist_ids(resolve_lines(["CEZANNE Paul"], previous=previous)) == ["cezanne-paul"]
