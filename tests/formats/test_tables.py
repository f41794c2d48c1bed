from dataclasses import replace
from io import BytesIO

import networkx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pyarrow import parquet as arrow

from paragone.formats import parquet
from paragone.formats.graphml import serialize_graphml
from paragone.formats.tables import TABLES
from tests.formats.factories import AUBRAC, HARBOUR, ORLOV, PAINTINGS, VALDORSI, make_export_data


def list_rows(table):
    columns = TABLES[table].columns
    return [
        dict(zip(columns, row, strict=True)) for row in TABLES[table].iter_rows(make_export_data())
    ]


def round_trip_graphml(graph_name, *paintings):
    return networkx.parse_graphml(
        "".join(serialize_graphml(make_export_data(*paintings), graph_name)).encode()
    )


def round_trip_parquet(table_name, *paintings):
    file = BytesIO()
    parquet.write_parquet(make_export_data(*paintings), table_name, file)
    return arrow.read_table(file)


def test_paintings_table_has_museum_join_columns():
    harbour, undated, *_, mixed = list_rows("paintings")
    assert (harbour["catalog_id"], harbour["accession"]) == ("4711", "1923.4")
    assert harbour["same_as"] == "http://www.wikidata.org/entity/Q4115189"
    assert (harbour["file_name"], harbour["earliest"]) == ("harbour.jpg", 1860)
    assert (undated["earliest"], undated["style"]) == (None, None)
    assert mixed["artist"] == "attributed to Иван Орлов; after Célestine Aubrac; Matteo Valdorsi"


def test_each_authority_has_its_own_column():
    aubrac = list_rows("artists")[0]
    assert [aubrac[name] for name in ("ulan", "same_as", "viaf")] == [*AUBRAC.uris, None]


def test_influence_edges_start_at_influencer_and_keep_their_kind():
    influence_graph = round_trip_graphml("influences")
    assert influence_graph.nodes[ORLOV.id]["label"] == ORLOV.name
    assert {(a, b, e["kind"], e.get("score")) for a, b, e in influence_graph.edges(data=True)} == {
        (AUBRAC.id, VALDORSI.id, "documented", None),
        (VALDORSI.id, ORLOV.id, "confirmed", None),
        (AUBRAC.id, ORLOV.id, "suggested", 0.75),
    }


def test_resemblances_are_undirected_and_links_connect_paintings():
    assert round_trip_graphml("resemblances")[ORLOV.id][AUBRAC.id]["links"] == 4
    assert list(round_trip_graphml("links").edges(data="distance")) == [("harbour", "undated", 0.5)]


@given(st.text(min_size=1))
def test_arbitrary_title_produces_well_formed_xml(title):
    assert (
        round_trip_graphml("links", [replace(HARBOUR, title=title)]).nodes["harbour"]["earliest"]
        == 1860
    )


@pytest.mark.parametrize("table", TABLES)
def test_parquet_round_trips_each_table(table):
    assert round_trip_parquet(table).select(list(TABLES[table].columns)).to_pylist() == list_rows(
        table
    )


def test_vectors_align_with_paintings_across_row_groups(monkeypatch):
    monkeypatch.setattr(parquet, "ROW_GROUP_SIZE", 4)
    vectors = round_trip_parquet("paintings")["vector_style"].to_pylist()
    assert [vector[0] for vector in vectors] == [3 * row for row in range(len(PAINTINGS))]


def test_empty_paintings_table_has_vector_columns():
    assert "vector_style" in round_trip_parquet("paintings", []).column_names
