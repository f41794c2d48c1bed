"""Wikidata lookup tests. rdflib runs the SPARQL on a small graph in Wikidata's RDF format."""

import pytest
from rdflib import Graph
from rdflib.plugins.sparql import prepareQuery

from paragone.model.graph import ResolvedArtist
from paragone.model.records import Biography, DocumentedPair
from paragone.progress import ignore_progress
from paragone.settings import Settings
from paragone_ingest.downloads import Downloader
from paragone_ingest.wikidata import look_up_artists
from tests.ingest.mock_server import MockResponse

ENTITY = "http://www.wikidata.org/entity/"
PREFIXES = {
    "wd": ENTITY,
    "wdt": "http://www.wikidata.org/prop/direct/",
    "p": "http://www.wikidata.org/prop/",
    "psv": "http://www.wikidata.org/prop/statement/value/",
    "wikibase": "http://wikiba.se/ontology#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "skos": "http://www.w3.org/2004/02/skos/core#",
}


def make_person_triples(
    number, name, born, died, extra_triples="", precision=9, occupation="Q1028181"
):
    dates = "".join(
        f"p:{event} [ a wikibase:BestRank ; psv:{event} [ wikibase:timePrecision {precision} ; "
        f'wikibase:timeValue "{year}-01-01T00:00:00Z" ] ] ; '
        for event, year in [("P569", born), ("P570", died)]
    )
    return f"wd:Q{number} {dates} rdfs:label {name} ; wdt:P106 wd:{occupation} {extra_triples} ."


PEOPLE = [
    make_person_triples(1, '"Ann Old"@en', 1600, 1660, '; wdt:P245 "500000001"'),
    make_person_triples(
        2, '"Bo Young"@mul', 1640, 1700, '; wdt:P214 "22" ; wdt:P737 wd:Q1, wd:Q99'
    ),
    make_person_triples(3, '"Jan Both"@en', 1610, 1652),
    make_person_triples(4, '"Jan Both"@en', 1850, 1920),
    make_person_triples(5, '"Bo Young"@en', 1950, 2000, occupation="Q937857"),
    make_person_triples(6, '"Vague Master"@en', 1400, 1500, precision=7),
]


@pytest.fixture
def run_sparql():
    """A standard endpoint: it predefines no Wikidata prefix, and negotiates the result format."""
    prefixes = "".join(f"@prefix {name}: <{uri}> ." for name, uri in PREFIXES.items())
    graph = Graph().parse(data=prefixes + "\n".join(PEOPLE))
    return lambda request: graph.query(prepareQuery(request.query["query"])).serialize(
        format="json" if request.headers["Accept"] == "application/sparql-results+json" else "xml"
    )


@pytest.fixture
def query_wikidata(mock_server, downloader, run_sparql):
    mock_server.routes["query.wikidata.org/sparql"] = run_sparql

    def query_wikidata(*artists):
        source_data = look_up_artists(artists, downloader, Settings(), ignore_progress)
        return source_data.biographies, source_data.pairs

    return query_wikidata


def make_artist(name, **fields):
    return ResolvedArtist(id=name.lower(), name=name, **fields)


@pytest.mark.parametrize(
    "known",
    [
        make_artist("Spelled Otherwise", uris=(f"{ENTITY}Q2",)),
        make_artist("Spelled Otherwise", uris=("http://viaf.org/viaf/22",)),
        make_artist("Bo Young"),
    ],
)
def test_lookup_by_id_or_name_returns_dates_and_influences(query_wikidata, known):
    old = make_artist(
        "A. Old", born=1601, died=1660, uris=("http://vocab.getty.edu/ulan/500000001",)
    )
    biographies, pairs = query_wikidata(known, old)
    assert biographies == [
        Biography(name=known.name, born=1640, died=1700, uris=known.uris, dates_source="Wikidata")
    ]
    assert pairs == [DocumentedPair(influenced=known.id, influencer="a. old", source="Wikidata")]


def test_ambiguous_name_is_skipped_unless_dates_disambiguate(query_wikidata):
    assert query_wikidata(make_artist("Jan Both"))[0] == []
    (by_birth,), _ = query_wikidata(make_artist("Jan Both", born=1612))
    assert (by_birth.born, by_birth.died) == (1612, 1652)
    (by_works,), _ = query_wikidata(make_artist("Jan Both", active_from=1880, active_to=1890))
    assert by_works.born == 1850


def test_century_precision_dates_are_ignored(query_wikidata):
    assert query_wikidata(make_artist("Vague Master"))[0] == []


def test_dates_from_previous_lookup_are_returned_again(query_wikidata):
    (biography,), _ = query_wikidata(
        make_artist("Ann Old", born=1600, died=1660, dates_source="Wikidata")
    )
    assert (biography.born, biography.died) == (1600, 1660)


@pytest.mark.parametrize("name", ['x" } ?artist ?p ?o . #', "x\\u0022 }", "{a}\n\\"])
def test_artist_name_is_escaped_in_sparql(query_wikidata, name):
    biographies, _ = query_wikidata(make_artist(name), make_artist("Ann Old"))
    assert [biography.name for biography in biographies] == ["Ann Old"]


@pytest.mark.parametrize("failure", [{"error": "timeout"}, MockResponse(status=403), "<html>"])
def test_failed_query_keeps_earlier_results(mock_server, downloader, run_sparql, failure):
    mock_server.routes["query.wikidata.org/sparql"] = (run_sparql, failure)
    artists = [make_artist("Bo", uris=(f"{ENTITY}Q2",)), make_artist("Ann Old")]
    source_data = look_up_artists(artists, downloader, Settings(), ignore_progress)
    assert [biography.name for biography in source_data.biographies] == ["Bo"]
    assert "answered 1 of 2 queries" in source_data.notes[0]
    assert "PARAGONE_CONTACT" in source_data.notes[1]


def test_configured_endpoint_receives_contact(mock_server, run_sparql, tmp_path):
    mock_server.routes["sparql.example.org/api"] = run_sparql
    settings = Settings(
        home=tmp_path, wikidata_endpoint="https://sparql.example.org/api", contact="a@example.org"
    )
    with Downloader(settings, []) as downloader:
        source_data = look_up_artists(
            [make_artist("Ann Old")], downloader, settings, ignore_progress
        )
    assert (source_data.biographies[0].born, source_data.notes) == (1600, [])
    assert "(a@example.org)" in mock_server.requests[0].headers["User-Agent"]
