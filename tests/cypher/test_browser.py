"""Compare each saved query's results on the demo database with those of `Collection`."""

import re
from collections import Counter
from io import BytesIO
from itertools import chain, permutations
from urllib.parse import urlsplit
from zipfile import ZipFile

import numpy as np
import pytest

from paragone import Filter, Verdict
from paragone.parsing.names import strip_accents
from paragone_cypher import load_statement
from paragone_cypher.browser import load_browser_files

BROWSER_FILES = load_browser_files()
QUERY_NAMES = [name.removesuffix(".cypher") for name in BROWSER_FILES if name.endswith(".cypher")]
TEACHER, PUPIL = "ines-carvallar", "liesbeth-oudewinter"


@pytest.fixture
def cypher_runner(collection):
    def run_cypher(text, **parameters):
        connection = collection.database.connection
        return connection.driver.execute_query(text, parameters, database_=connection.database)[0]

    return run_cypher


@pytest.fixture
def saved_query(cypher_runner):
    return lambda name, **parameters: cypher_runner(load_statement(f"browser/{name}"), **parameters)


@pytest.fixture
def documented_influence(cypher_runner, collection):
    """Insert a documented influence with the ingest's statement, as the demo has none."""
    edge = {"influenced": PUPIL, "influencer": TEACHER, "origin": "documented", "source": "Letters"}
    cypher_runner(load_statement("write/influences"), rows=[edge])
    yield
    cypher_runner("MATCH ()-[edge:INFLUENCED_BY {origin: 'documented'}]->() DELETE edge")


@pytest.fixture(scope="module")
def links(collection):
    paintings = collection.paintings(first=None)
    return [
        (painting, match)
        for painting in paintings
        for match in collection.similar(painting.id, first=3)
    ]


def test_every_query_starts_with_a_question_and_is_tested_and_documented(request):
    tests = request.path.read_text(encoding="utf-8")
    docs = (request.config.rootpath / "docs/cypher.md").read_text(encoding="utf-8")
    assert len(QUERY_NAMES) >= 12
    for name in QUERY_NAMES:
        assert re.match(r"// .+\?", load_statement(f"browser/{name}"))
        assert f'saved_query("{name}"' in tests
        assert f"`{name}`" in docs


def test_zip_contains_all_queries_in_one_directory():
    names = ZipFile(BytesIO(BROWSER_FILES["favorites.zip"])).namelist()
    assert names == [f"Paragone/{name}.cypher" for name in QUERY_NAMES]


def test_style_sheet_captions_use_existing_properties(cypher_runner, collection, undo_reviews):
    collection.review(Verdict.CONFIRM, [PUPIL, TEACHER])
    rules = re.findall(
        r"(node|relationship)\.(\w+) {(.*?)\n}", BROWSER_FILES["paragone.grass"].decode(), re.S
    )
    assert {"Artist", "Painting", "MAY_BE_INFLUENCED_BY"} <= {name for _, name, _ in rules}
    for kind, name, rule in rules:
        pattern = f"(entity:{name})" if kind == "node" else f"()-[entity:{name}]->()"
        [[keys]] = cypher_runner(f"MATCH {pattern} RETURN keys(entity) LIMIT 1")
        assert set(re.findall(r"{(\w+)}", rule)) <= set(keys)


def test_resemblance_network_returns_every_artist_and_edge(saved_query, collection):
    rows, network = saved_query("resemblance_network"), collection.network()
    assert {row["artist"]["id"] for row in rows} == {artist.id for artist in network.artists}
    edges = [(row["artist"]["id"], row["other"]["id"]) for row in rows if row["edge"] is not None]
    assert sorted(edges) == sorted((edge.one, edge.other) for edge in network.resemblances)


def test_influence_network_reflects_reviews(saved_query, collection, undo_reviews):
    collection.review(Verdict.REJECT, [PUPIL, TEACHER])
    collection.review(Verdict.ADD, ["noor-halvesand", TEACHER])
    pairs = {(row["artist"]["id"], row["source"]["id"]) for row in saved_query("influence_network")}
    assert pairs == {step.pair for step in collection.network(max_rank=1).influences}
    assert ("noor-halvesand", TEACHER) in pairs


def test_schools_returns_communities_with_their_styles(saved_query, collection):
    artists, schools = collection.artists(), saved_query("schools")
    assert {s["school"]: s["artists"] for s in schools} == Counter(a.community for a in artists)
    for school in schools:
        members = tuple(a.id for a in artists if a.community == school["school"])
        counts = Counter(
            p.style for p in collection.paintings(filter=Filter(artists=members), first=None)
        )
        assert school["styles"] == sorted(counts, key=lambda style: (-counts[style], style))[:3]


def test_bridges_lists_artists_adjacent_to_other_communities(
    saved_query, cypher_runner, collection
):
    # The demo's communities may be disconnected, so move one artist to a new community.
    set_community = "MATCH (artist:Artist {id: $id}) SET artist.community = $community"
    community_by_id = {artist.id: artist.community for artist in collection.artists()}
    try:
        cypher_runner(set_community, id=PUPIL, community=99)
        rows = saved_query("bridges")
    finally:
        cypher_runner(set_community, id=PUPIL, community=community_by_id[PUPIL])
    community_by_id[PUPIL] = 99
    adjacent_communities = {
        id: {community_by_id[resemblance.artist.id] for resemblance in collection.resemblances(id)}
        - {community_by_id[id]}
        for id in community_by_id
    }
    assert {r["id"]: set(r["reaches"]) for r in rows} == {
        id: s for id, s in adjacent_communities.items() if s
    }
    assert [r["betweenness"] for r in rows] == sorted(
        (r["betweenness"] for r in rows), reverse=True
    )


def assert_lineages_agree(saved_query, collection):
    pairs = [*permutations([artist.id for artist in collection.artists()], 2)][::4]
    for source, artist in [*pairs, (TEACHER, PUPIL), (TEACHER, "signe-lindqvarn")]:
        rows = saved_query("lineages", source=source, artist=artist)
        paths = collection.paths(source, artist, 10)
        assert [row["score"] for row in rows] == pytest.approx([path.score for path in paths])
        assert [row["artists"] for row in rows] == [[a.name for a in p.artists] for p in paths]


def test_lineages_match_collection_paths(saved_query, collection):
    assert_lineages_agree(saved_query, collection)
    assert len(saved_query("lineages", source="CARVALLAR", artist="Lindqvarn")) == 10


def test_lineages_match_collection_paths_after_reviews(saved_query, collection, undo_reviews):
    collection.review(Verdict.REJECT, [PUPIL, TEACHER])
    collection.review(Verdict.CONFIRM, ["odile-marchesne", PUPIL])
    # Each step satisfies the time rule, but Aldemeer became active after Aubrac died.
    collection.review(Verdict.ADD, ["matteo-valdorsi", "joris-van-aldemeer"])
    collection.review(Verdict.ADD, ["celestine-aubrac", "matteo-valdorsi"])
    assert_lineages_agree(saved_query, collection)
    assert (
        saved_query("lineages", source="joris-van-aldemeer", artist="matteo-valdorsi")[0]["score"]
        == 1
    )
    assert saved_query("lineages", source="joris-van-aldemeer", artist="celestine-aubrac") == []


def test_documented_step_scores_one_until_disputed(
    saved_query, cypher_runner, documented_influence
):
    def get_direct_score():
        rows = saved_query("lineages", source=TEACHER, artist=PUPIL)
        [score] = (row["score"] for row in rows if len(row["artists"]) == 2)
        return score

    assert get_direct_score() == 1
    verdict = {"influenced": PUPIL, "influencer": TEACHER, "disputed": True}
    cypher_runner(load_statement("write/verdicts"), rows=[verdict])
    assert get_direct_score() < 1


def test_sources_returns_suggestions_with_their_closest_pair(saved_query, collection):
    rows = saved_query("sources", artist="oudewinter")
    suggestions = collection.suggested_sources(PUPIL, first=5)
    assert [row["source"] for row in rows] == [
        suggestion.influencer.name for suggestion in suggestions
    ]
    [pair] = collection.evidence(*suggestions[0].pair, 1, "blend")
    assert (rows[0]["painting"], rows[0]["mayDrawOn"]) == (pair.painting.title, pair.source.title)


def test_links_behind_an_edge_returns_both_directions_by_distance(saved_query, links):
    artist_ids = {TEACHER, PUPIL}
    distances = [m.distance for p, m in links if {p.artist.id, m.painting.artist.id} == artist_ids]
    rows = saved_query("links_behind_an_edge", source=TEACHER, artist=PUPIL)
    assert len(rows) == 12
    assert [row["distance"] for row in rows] == pytest.approx(sorted(distances)[:12], abs=1e-3)


def test_open_suggestions_match_review_queue(saved_query, collection, undo_reviews):
    first, second, *_ = collection.open_suggestions()
    collection.review(Verdict.CONFIRM, first.pair)
    collection.review(Verdict.REJECT, second.pair)
    queue = [(c.influencer.name, c.influenced.name) for c in collection.open_suggestions(25)]
    assert [(row["source"], row["artist"]) for row in saved_query("open_suggestions")] == queue


def test_documented_influence_is_listed_with_its_rank(
    saved_query, collection, documented_influence
):
    [suggestion] = collection.list_influences_between(PUPIL, TEACHER)
    [row] = saved_query("documented_ranks")
    assert (row["rank"], row["citation"]) == (suggestion.rank, "Letters")


def test_reviewed_influences_show_each_verdict_until_it_is_undone(
    saved_query, collection, undo_reviews
):
    collection.review(Verdict.CONFIRM, ["odile-marchesne", PUPIL], citation="Diary")
    rejection = collection.review(Verdict.REJECT, [PUPIL, TEACHER])
    verdicts = [(row["verdict"], row["citation"]) for row in saved_query("reviewed_influences")]
    assert verdicts == [("confirmed", "Diary"), ("rejected", None)]
    collection.undo(rejection.id)
    assert len(saved_query("reviewed_influences")) == 1


def test_styles_that_meet_counts_links_between_styles(saved_query, links):
    counts = Counter((p.style, m.painting.style) for p, m in links if p.style != m.painting.style)
    assert (
        {(r["style"], r["linksTo"]): r["links"] for r in saved_query("styles_that_meet")}
        == counts
        != {}
    )


def test_echoed_paintings_count_links_from_later_works(saved_query, links):
    counts = Counter(m.painting.id for p, m in links if m.painting.latest < p.earliest)
    expected = sorted(counts.items(), key=lambda item: (-item[1], item[0]))[:25]
    assert [(row["id"], row["echoes"]) for row in saved_query("echoed_paintings")] == expected != []


def test_rerun_betweenness_matches_published_scores_and_drops_projection(
    saved_query, cypher_runner
):
    rows = saved_query("rerun_betweenness")
    pairs = (len(rows) - 1) * (len(rows) - 2) / 2
    assert (len(rows), rows[0]["shortestPaths"] > 0) == (12, True)
    assert [r["shortestPaths"] / pairs for r in rows] == pytest.approx(
        [r["publishedShare"] for r in rows]
    )
    assert cypher_runner("CALL gds.graph.list() YIELD graphName RETURN graphName") == []


def test_name_parameters_ignore_accents(saved_query, collection):
    artist = next(artist for artist in collection.artists() if not artist.name.isascii())
    expected = saved_query("sources", artist=artist.id)
    assert saved_query("sources", artist=strip_accents(artist.name)) == expected != []
    assert saved_query("sources", artist=artist.name.upper().replace("A", "Á")) == expected
    assert saved_query("lineages", source="Cárvallar", artist="Oudewïnter")
    assert saved_query("links_behind_an_edge", source="Cárvallar", artist="Oudewïnter")


def compute_distances(collection, painting_id):
    """Return the exact distance to each other painting, nearest first."""
    snapshot = collection.view.snapshot
    vectors = snapshot.arrays.vectors[snapshot.preset.links]
    distances = np.linalg.norm(vectors - vectors[snapshot.row_by_id[painting_id]], axis=1)
    return {snapshot.summaries[row].id: float(distances[row]) for row in distances.argsort()[1:]}


def test_similar_paintings_match_exact_search_and_link_to_served_images(
    saved_query, collection, demo_server
):
    painting = collection.paintings()[0]
    rows = saved_query("similar_paintings", painting=painting.id)
    expected = dict([*compute_distances(collection, painting.id).items()][:20])
    assert {row["id"]: row["distance"] for row in rows} == pytest.approx(expected, abs=1e-3)
    image = demo_server.client.get(urlsplit(rows[0]["imageUrl"]).path)
    assert image.headers["content-type"] == "image/jpeg"
    by_title = saved_query("similar_paintings", painting=painting.title.upper().replace("E", "È"))
    assert by_title[0]["painting"] == painting.title


def test_similar_by_sources_returns_works_of_influencers_by_distance(saved_query, collection):
    [painting] = collection.paintings(filter=Filter(artists=[PUPIL]), first=1)
    rows = saved_query("similar_by_sources", painting=painting.id)
    distances = compute_distances(collection, painting.id)
    assert [row["distance"] for row in rows] == pytest.approx(
        sorted(distances[row["id"]] for row in rows), abs=1e-3
    )
    direct_sources = {step.influencer.name for step in collection.suggested_sources(PUPIL, first=5)}
    assert rows and all((row["source"] in direct_sources) == (row["steps"] == 1) for row in rows)


def test_gds_runs_on_vectors_and_similarity_weights(saved_query, cypher_runner, collection):
    closest_pair = saved_query("nearest_pairs")[0]
    assert next(iter(compute_distances(collection, closest_pair["id"]))) == closest_pair["otherId"]
    schools = [row["artists"] for row in saved_query("weighted_schools")]
    assert sorted(chain(*schools)) == sorted(artist.name for artist in collection.artists())
    assert 1 < len(schools) < 12
    weights = [edge.similarity for edge in collection.network().resemblances]
    assert 0 <= min(weights) < max(weights) <= 1
    assert cypher_runner("CALL gds.graph.list() YIELD graphName RETURN graphName") == []


def test_column_values_counts_paintings_by_cell(saved_query, cypher_runner):
    cypher_runner("MATCH (p:Painting) WITH p LIMIT 3 SET p.column_materiau_du_support = 'Toile'")
    try:
        rows = saved_query("column_values", column="Matériau du support")
    finally:
        cypher_runner("MATCH (p:Painting) REMOVE p.column_materiau_du_support")
    assert [(row["value"], row["paintings"]) for row in rows] == [("Toile", 3)]


def test_motifs_lists_paintings_in_order_of_date(saved_query, collection):
    assert {row["id"]: row["titles"] for row in saved_query("motifs")} == {
        motif.id: [occurrence.painting.title for occurrence in motif.occurrences]
        for motif in collection.motifs()
    }


def test_borrowed_details_run_from_the_earlier_artist_to_the_later(saved_query, collection):
    actual = [
        (row["path"].start_node["id"], row["path"].end_node["id"], row["score"], row["mirrored"])
        for row in saved_query("borrowed_details")
    ]
    assert actual
    assert actual == [
        (detail.painting.artist_id, detail.own_painting.artist_id, detail.score, detail.mirrored)
        for detail in collection.shared_details()
    ]
