import json
import re
from dataclasses import replace

import pytest
import rdflib
from hypothesis import given
from hypothesis import strategies as st
from rdflib.compare import isomorphic

from paragone.formats.linked_art import (
    LinkedArtSerializer,
    serialize_json_array,
    serialize_json_lines,
)
from paragone.formats.turtle import serialize_turtle
from paragone.formats.vocabulary import load_context
from paragone.model.graph import ResolvedArtist
from paragone.model.records import Attribution
from paragone.progress import ignore_progress
from paragone.settings import Settings
from paragone_ingest.downloads import Downloader
from paragone_ingest.sources.base import ReadOptions
from paragone_ingest.sources.dispatch import read_source
from tests.formats import factories
from tests.formats.factories import AUBRAC, BASE_URL, GRAPH, HARBOUR, ORLOV, PAINTINGS, URI_BUILDER
from tests.formats.schemas import parse_json_ld, validate_linked_art

RECORDS = list(LinkedArtSerializer(factories.make_export_data()))
PREFIXES = {prefix: load_context()[prefix] for prefix in ("crm", "la", "skos")}


def round_trip_turtle(records):
    return rdflib.Graph().parse(data="".join(serialize_turtle(records)), format="turtle")


def run_query(graph, query):
    return {tuple(map(str, row)) for row in graph.query(query, initNs=PREFIXES)}


@pytest.fixture(scope="module")
def graph():
    return round_trip_turtle(RECORDS)


@pytest.fixture
def documented_queries(request):
    docs = (request.config.rootpath / "docs/linked-data.md").read_text(encoding="utf-8")
    return re.findall(r"```sparql(.*?)```", docs, re.DOTALL)


def test_every_record_validates_against_schema(shared_data):
    for record in RECORDS:
        validate_linked_art(record, shared_data)


def test_bundled_context_equals_published_context(shared_data):
    published = shared_data / "catalogs/linked_art/context/linked-art.json"
    assert load_context() == json.loads(published.read_bytes())["@context"]


def test_turtle_is_isomorphic_to_json_ld(graph):
    assert isomorphic(graph, parse_json_ld(RECORDS))


@given(st.text(min_size=1))
def test_arbitrary_text_is_escaped_in_literals_and_uris(text):
    record = replace(HARBOUR.record, styles=(text,), uris=(f"https://example.org/{text}",))
    work = replace(HARBOUR, title=text, record=record)
    graph = round_trip_turtle(
        [LinkedArtSerializer(factories.make_export_data([work])).serialize_painting(work)]
    )
    assert (
        str(graph.value(rdflib.URIRef(URI_BUILDER.build_painting_uri(work.id)), rdflib.RDFS.label))
        == text
    )


def test_suggestion_is_software_assignment_with_score_and_edition(graph):
    rows = run_query(
        graph,
        f"""SELECT ?artist ?source ?score ?edition WHERE {{
          ?artist crm:P140i_was_attributed_by ?claim .
          ?claim crm:P177_assigned_property_of_type <http://www.wikidata.org/prop/direct/P737> ;
            crm:P2_has_type <http://vocab.getty.edu/aat/300456841> ;
            crm:P141_assigned ?source ;
            crm:P16_used_specific_object/rdfs:label ?edition ;
            crm:P67i_is_referred_to_by [
              crm:P2_has_type <{BASE_URL}/terms/measure/score> ;
              crm:P190_has_symbolic_content ?score ]
        }}""",
    )
    assert rows == {
        (
            URI_BUILDER.build_artist_uri(ORLOV.id),
            URI_BUILDER.build_artist_uri(AUBRAC.id),
            "0.75",
            "7",
        )
    }


def test_documented_sparql_query_finds_suggestions(graph, documented_queries):
    pair = URI_BUILDER.build_artist_uri(ORLOV.id), URI_BUILDER.build_artist_uri(AUBRAC.id)
    assert run_query(graph, documented_queries[0]) == {(*pair, "0.75")}


def test_no_triple_asserts_influence_or_resemblance_directly(graph):
    def find_direct_predicates(kind):
        return run_query(graph, f"SELECT ?p WHERE {{ ?a a crm:{kind} ; ?p ?b . ?b a crm:{kind} }}")

    assert find_direct_predicates("E21_Person") | find_direct_predicates(
        "E22_Human-Made_Object"
    ) == {(f"{PREFIXES['la']}equivalent",)}


def test_resemblance_uses_crm_p130(graph):
    rows = run_query(
        graph,
        """SELECT ?one ?other WHERE { ?one crm:P140i_was_attributed_by [
          crm:P177_assigned_property_of_type crm:P130_shows_features_of ; crm:P141_assigned ?other ]
        }""",
    )
    one, other = URI_BUILDER.build_artist_uri(AUBRAC.id), URI_BUILDER.build_artist_uri(ORLOV.id)
    works = URI_BUILDER.build_painting_uri("harbour"), URI_BUILDER.build_painting_uri("undated")
    assert rows == {(one, other), (other, one), works}


def test_qualified_attribution_does_not_assert_carried_out_by(graph):
    produced_works = run_query(
        graph,
        f"""SELECT ?work WHERE {{
          ?work crm:P108i_was_produced_by/crm:P9_consists_of*/crm:P14_carried_out_by
            <{URI_BUILDER.build_artist_uri(AUBRAC.id)}> }}""",
    )
    assert produced_works == {
        (URI_BUILDER.build_painting_uri(id),) for id in ("harbour", "joint", "by")
    }


def test_inferred_years_and_styles_are_omitted():
    [record] = (candidate for candidate in RECORDS if candidate["id"].endswith("/undated"))
    assert "timespan" not in record["produced_by"]
    assert "Realism" not in json.dumps(record)


def test_local_paths_are_not_exported():
    assert "/private" not in "".join(serialize_json_lines(RECORDS))


def test_sparql_join_with_museum_records_finds_shared_artist(shared_data, documented_queries):
    ulan = "http://vocab.getty.edu/ulan/500018666"
    okeeffe = ResolvedArtist(id="georgia-okeeffe", name="Georgia O'Keeffe", uris=(ulan,))
    graph = replace(GRAPH, artists=[*GRAPH.artists, okeeffe])
    works = [
        *PAINTINGS,
        factories.make_painting("iris", factories.make_credit(okeeffe), title="Iris"),
    ]
    museum = json.loads(
        (shared_data / "catalogs/linked_art/museum_records/nga_70182.json").read_bytes()
    )
    combined_graph = round_trip_turtle(
        LinkedArtSerializer(factories.make_export_data(works, graph=graph))
    ) + parse_json_ld([museum])
    assert run_query(combined_graph, documented_queries[1]) == {
        (URI_BUILDER.build_artist_uri(okeeffe.id), museum["id"])
    }


@pytest.fixture(
    params=[("all.json", serialize_json_array), ("all.jsonl", serialize_json_lines)],
    ids=["array", "lines"],
)
def reimported(request, tmp_path):
    name, serialize = request.param
    (tmp_path / name).write_text("".join(serialize(RECORDS)), encoding="utf-8")
    with Downloader(Settings(home=tmp_path / "home"), []) as downloader:
        return read_source(str(tmp_path / name), ReadOptions(), downloader, ignore_progress)


def pair_with_records(source_data):
    records = {record.key: record for record in source_data.records}
    assert len(records) == len(PAINTINGS)
    return [(work, records[URI_BUILDER.build_painting_uri(work.id)]) for work in PAINTINGS]


def test_paintings_round_trip_to_equal_records(reimported):
    for work, imported_record in pair_with_records(reimported):
        uri, is_dated = URI_BUILDER.build_painting_uri(work.id), not work.years_inferred
        assert replace(imported_record, makers=()) == replace(
            work.record,
            image=URI_BUILDER.build_image_uri(work),
            key=uri,
            catalog="linked-art",
            uris=(uri, *work.record.uris),
            title=work.title,
            date=work.date,
            earliest=work.earliest if is_dated else None,
            latest=work.latest if is_dated else None,
        )


def test_makers_round_trip_in_order_with_attributions(reimported):
    for work, imported_record in pair_with_records(reimported):
        assert [(m.name, m.attribution, m.uris[:1]) for m in imported_record.makers] == [
            (
                m.name,
                m.attribution,
                (URI_BUILDER.build_artist_uri(m.artist_id),) if m.artist_id else (),
            )
            for m in work.makers
        ]
    assert {
        m.attribution for imported_record in reimported.records for m in imported_record.makers
    } == set(Attribution)


def test_artists_round_trip_with_life_dates_and_only_documented_influences(reimported):
    aubrac, _, orlov = reimported.biographies
    for field_name in ("name", "born", "died", "nationality", "styles", "description"):
        assert getattr(aubrac, field_name) == getattr(AUBRAC, field_name)
    assert aubrac.uris == (URI_BUILDER.build_artist_uri(AUBRAC.id), *AUBRAC.uris)
    assert (orlov.born, orlov.active_from, orlov.active_to) == (None, 1870, 1900)
    assert [(p.influenced, p.influencer, p.source) for p in reimported.pairs] == [
        (
            URI_BUILDER.build_artist_uri("matteo-valdorsi"),
            URI_BUILDER.build_artist_uri(AUBRAC.id),
            "Letters, p. 12",
        )
    ]
