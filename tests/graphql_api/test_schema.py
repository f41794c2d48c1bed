from pathlib import Path

import pytest
from graphql import is_interface_type, is_object_type, is_scalar_type

from paragone_graphql.context import Context
from paragone_graphql.operations import Operation
from paragone_graphql.schema import execute_operation, schema

COMBINED_QUERY = """query ($painting: ID!, $from: ID!, $to: ID!, $name: String!) {
  paintings(first: 20, after: null) { totalCount pageInfo { hasNextPage endCursor }
    edges { node { id title earliest latest artist { id name }
      similar(first: 3) { edges { distance node { id } influencePath { artists { name } } } } } } }
  artists(first: 20) { edges { node { id name born died degree closeness betweenness
    suggestedInfluences(first: 5) {
      edges { score node { name } evidence { painting { id } source { id } distance } } } } } }
  painting(id: $painting) { title }
  artist(name: $name) { id }
  influencePaths(from: $from, to: $to, first: 3) { artists { name } steps { kind score } } }"""

SCHEMA_TYPES = [
    graphql_type
    for name, graphql_type in schema._schema.type_map.items()
    if not name.startswith("__")
]


def test_committed_schema_is_current():
    committed = Path(__file__).parents[2] / "schema.graphql"
    assert committed.read_text(encoding="utf-8") == f"{schema}\n", (
        "Run: python -m paragone_graphql > schema.graphql"
    )


def test_every_type_and_field_is_described():
    fields = [
        (f"{graphql_type.name}.{name}", field)
        for graphql_type in SCHEMA_TYPES
        for name, field in getattr(graphql_type, "fields", {}).items()
    ]
    named_elements = [
        *fields,
        *((graphql_type.name, graphql_type) for graphql_type in SCHEMA_TYPES),
    ]
    assert [name for name, element in named_elements if not element.description] == []


def test_schema_has_no_json_scalar():
    scalars = {graphql_type.name for graphql_type in SCHEMA_TYPES if is_scalar_type(graphql_type)}
    assert scalars == {"Boolean", "DateTime", "Float", "ID", "Int", "String", "Upload"}


def test_single_request_returns_similar_paintings_with_paths(demo_server, collection):
    path, painting = collection.find_featured_path(), collection.paintings()[0]
    first, last = path.artists[0], path.artists[-1]
    endpoint_ids = {"from": first.id, "to": last.id}
    data = demo_server.query_data(
        COMBINED_QUERY, painting=painting.id, name=first.name.lower(), **endpoint_ids
    )
    assert (data["paintings"]["totalCount"], data["artist"]["id"]) == (96, first.id)
    assert data["painting"]["title"] == painting.title
    assert data["influencePaths"][0]["steps"][0]["kind"] == "SUGGESTED"
    for node in (edge["node"] for edge in data["paintings"]["edges"]):
        for edge in node["similar"]["edges"]:
            names = [
                artist["name"] for artist in (edge["influencePath"] or {"artists": []})["artists"]
            ]
            other = collection.painting(edge["node"]["id"]).artist
            expected = collection.find_best_path(node["artist"]["id"], other.id)
            assert names == [artist.name for artist in (expected.artists if expected else ())]


def test_store_call_count_is_independent_of_page_size(collection, monkeypatch):
    def count_store_calls(page_size):
        recorded_calls = []
        for store, name in (
            (type(collection.database), "run_read_statement"),
            (type(collection.view.snapshot.vectors), "search"),
        ):
            original_method = getattr(store, name)
            monkeypatch.setattr(
                store,
                name,
                lambda *a, _=original_method, **k: recorded_calls.append(a) or _(*a, **k),
            )
        monkeypatch.setattr(collection._version_cache, "_cached", None)
        query = """query ($n: Int!) { paintings(first: $n) { nodes { similar(first: $n) { edges {
            node { title }
            influencePath { steps { evidence(first: 1) { source { id } } } } } } } } }"""
        context = Context(collection, "", user=None)
        assert "errors" not in execute_operation(
            Operation(query=query, variables={"n": page_size}), context
        )
        monkeypatch.undo()
        return len(recorded_calls)

    assert count_store_calls(2) == count_store_calls(12) == 2


def build_selection(graphql_type, depth):
    """Select every field of `graphql_type`, `depth` levels deep."""
    parts = []
    for name, field in graphql_type.fields.items():
        field_type = field.type
        while hasattr(field_type, "of_type"):
            field_type = field_type.of_type
        arguments = "(first: 1)" if "first" in field.args else ""
        if name == "crop" and "region" in field.args:
            arguments = "(region: {x: 0, y: 0, width: 0.5, height: 0.5})"
        if not (is_object_type(field_type) or is_interface_type(field_type)):
            parts.append(name)
        elif depth:
            parts.append(f"{name}{arguments} {build_selection(field_type, depth - 1)}")
    return f"{{ __typename {' '.join(parts)} }}"


@pytest.mark.parametrize(
    ("field", "type_name", "depth"),
    [
        ("edition", "Edition", 1),
        ("painting(id: $painting)", "Painting", 2),
        ("artist(id: $artist)", "Artist", 2),
        ("paintings(first: 1)", "PaintingConnection", 2),
        ("compare(one: $source, other: $artist)", "Comparison", 2),
        ("influencePaths(from: $source, to: $artist)", "InfluencePath", 2),
        ("openSuggestions(first: 1)", "InfluenceConnection", 2),
        ("network(first: 12)", "Network", 1),
        ("paintingMap(first: 5)", "PaintingMap", 1),
        ('searchByText(text: "the sea", first: 1)', "MatchConnection", 2),
        ("recommendations(liked: [$painting], first: 1)", "MatchConnection", 1),
        ("suspectedCopies(first: 1)", "SuspectedCopyConnection", 2),
    ],
)
def test_every_field_resolves(demo_server, collection, field, type_name, depth):
    step = collection.find_featured_path().steps[-1]
    ids = {
        "painting": collection.paintings()[0],
        "artist": step.influenced,
        "source": step.influencer,
    }
    for name, subject in ids.items():
        field = field.replace(f"${name}", f'"{subject.id}"')
    selection = build_selection(schema._schema.type_map[type_name], depth)
    assert demo_server.query_data(f"{{ found: {field} {selection} }}")["found"]


def test_node_is_refetched_by_id(demo_server, collection):
    ids = [collection.paintings()[0].id, collection.artists()[0].id, "nobody"]
    nodes = demo_server.query_data(
        "query ($ids: [ID!]!) { nodes(ids: $ids) { __typename id } }", ids=ids
    )
    assert nodes["nodes"] == [
        {"__typename": "Painting", "id": ids[0]},
        {"__typename": "Artist", "id": ids[1]},
        None,
    ]


@pytest.mark.parametrize(
    ("query", "code"),
    [
        ("{ nothing }", "BAD_QUERY"),
        ("{", "BAD_QUERY"),
        ('{ paintings(after: "x") { totalCount } }', "BAD_INPUT"),
        ('{ influencePaths(from: "a", to: "b") { score } }', "NOT_FOUND"),
        ('{ searchByPicture(picture: "/etc/hostname") { totalCount } }', "BAD_INPUT"),
        ("{ painting { id } }", "BAD_INPUT"),
    ],
)
def test_errors_have_a_code(demo_server, query, code):
    assert demo_server.query_error(query)[0] == code


def test_internal_error_does_not_leak_details(collection, monkeypatch):
    monkeypatch.setattr(type(collection), "artists", lambda *_: {}["/secret/path"])
    operation = Operation(query="{ artists { totalCount } }")
    response = execute_operation(operation, Context(collection, "", user=None))
    assert response["errors"][0]["extensions"] == {"code": "INTERNAL"}
    assert "secret" not in str(response)
