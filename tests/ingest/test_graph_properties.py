"""The properties that an ingest writes for Neo4j Browser, and those of users that it keeps."""

import csv

from paragone import Collection, Verdict
from paragone.detail_index.index_files import read_discovery
from paragone.home import Home
from paragone.progress import ignore_progress
from paragone.stores.graph.details import are_detail_nodes_current, sync_detail_nodes
from paragone_ingest.pipeline import run_ingest
from paragone_ingest.publishing import painting_properties
from paragone_ingest.record_merge import IngestOptions

NODE_KEY = "[label IN labels({0}) WHERE label <> 'Mine'] + coalesce({0}.id, {0}.name, '')"
ENTITIES_QUERY = f"""
    MATCH (a)-[e]->(b) WHERE NOT b:Link AND NOT a:Link AND NOT a:Record
    RETURN [{NODE_KEY.format("a")}, type(e), e.origin, {NODE_KEY.format("b")}] AS key,
        e.mine AS isKept
    UNION ALL MATCH (a)-[e:HAS_LINK]->(link)-[f:TO]->(b)
    RETURN [a.id, b.id] AS key, e.mine AND f.mine AND link.mine AS isKept
    UNION ALL MATCH (n) WHERE NOT n:Link AND NOT n:Record
    RETURN {NODE_KEY.format("n")} AS key,
        n.mine AND n:Mine AND EXISTS {{ (n)-[:NOTE]->(n) }} AS isKept"""


def run_cypher(collection, query):
    return collection.database.connection.driver.execute_query(query).records


def read_annotations(collection):
    """Return whether each node and edge has the user's additions, by a key that identifies it."""
    return {str(key): is_annotated for key, is_annotated in run_cypher(collection, ENTITIES_QUERY)}


def write_table(path, images, **columns):
    with path.open("w", newline="", encoding="utf-8") as file:
        rows = ([image, image.stem, image.parent.name, *columns.values()] for image in images)
        csv.writer(file).writerows([["image", "title", "artist", *columns], *rows])


def test_ingests_and_reviews_write_only_their_own_properties(
    settings, paintings_directory, tmp_path, monkeypatch
):
    table, images = tmp_path / "paintings.csv", sorted(paintings_directory.glob("*/*.jpg"))
    options = IngestOptions(sources=[str(table)], prune=True)
    write_table(table, images[1:], style="Baroque", medium="Oil", rights="CC0", price="100")
    run_ingest(options, settings, ignore_progress)
    with Collection(Home.open(settings.home), settings) as collection:
        [[node]] = run_cypher(collection, "MATCH (p:Painting) RETURN p LIMIT 1")
        assert (node["column_medium"], node["rightsStatus"]) == ("Oil", "public domain")
        assert "100" not in node.values() and node["vector"]

        pair = [artist.id for artist in collection.artists()[:2]]
        collection.review(Verdict.ADD, pair, citation="Diary")
        run_cypher(collection, "MATCH (n) SET n:Mine, n.mine = true CREATE (n)-[:NOTE]->(n)")
        run_cypher(collection, "MATCH ()-[e]->() SET e.mine = true")
        before = read_annotations(collection)
        collection.review(Verdict.CONFIRM, pair, citation="Letter")
        write_table(table, images[:-1], style="Baroque", genre="Portrait")
        assert run_ingest(options, settings, ignore_progress).removed == 1
        after = read_annotations(collection)
        assert [key for key in before.keys() & after.keys() if not after[key]] == []
        for name in ("RESEMBLES", "MAY_BE_INFLUENCED_BY", "confirmed", "PAINTED", "IN_STYLE"):
            assert any(name in key for key in before.keys() & after.keys())

        # Neither change affects a record, as in a home that an earlier release ingested.
        monkeypatch.setattr(painting_properties, "MAX_PAINTINGS_WITH_VECTORS", 10)
        monkeypatch.setattr("paragone_ingest.publishing.publisher.ALWAYS_REFIT_BELOW", 0)
        public_settings = settings.model_copy(update={"base_uri": "https://museum.example"})
        run_ingest(options, public_settings, ignore_progress)
        assert read_annotations(collection) == after
        for [node] in run_cypher(collection, "MATCH (p:Painting) RETURN p"):
            assert node["pageUrl"] == f"https://museum.example/paintings/{node['id']}"
            assert node["column_genre"] == "Portrait"
            assert not {"column_medium", "rights", "vector"} & node.keys()


def test_changed_details_and_matches_keep_properties_of_users(collection, riders):
    database = collection.database
    manifest = collection.view.snapshot.details.load_index().manifest
    discovery = read_discovery(collection.home, manifest.edition)
    changed = discovery._replace(
        details=[d._replace(box=d.box._replace(x=0.0)) for d in discovery.details],
        links=[link._replace(score=0.125) for link in discovery.links],
    )
    pattern = "MATCH (:Painting)-[has:HAS_DETAIL]->(detail)-[match:MATCHES]-()"
    run_cypher(collection, f"{pattern} SET has.mine = 1, detail.mine = 1, match.mine = 1")
    try:
        sync_detail_nodes(database, changed)
        assert are_detail_nodes_current(database, changed)
        query = f"{pattern} RETURN DISTINCT has.mine + detail.mine + match.mine"
        assert [total for [total] in run_cypher(collection, query)] == [3]
    finally:
        sync_detail_nodes(database, discovery)
        run_cypher(collection, f"{pattern} REMOVE has.mine, detail.mine, match.mine")
