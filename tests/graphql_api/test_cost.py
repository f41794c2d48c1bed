from inspect import signature

from graphql import GraphQLObjectType

from paragone_graphql.operations import Operation
from paragone_graphql.schema import preparer, schema
from paragone_graphql.types.evidence import ALIGNMENT_COST
from paragone_graphql.types.fields import (
    DETAIL_SEARCH_COST,
    ENCODING_COST,
    PATCH_ENCODING_COST,
    get_declared_cost,
)

FIELDS = {
    f"{graphql_type.name}.{name}": field
    for graphql_type in schema._schema.type_map.values()
    if isinstance(graphql_type, GraphQLObjectType) and not graphql_type.name.startswith("__")
    for name, field in graphql_type.fields.items()
}


def estimate_cost(operation):
    return preparer.prepare(operation).cost


def can_reach_collection(field):
    resolver = field.extensions["strawberry-definition"].base_resolver
    return resolver is not None and "info" in signature(resolver.wrapped_func).parameters


def test_every_field_that_can_reach_the_collection_declares_a_cost():
    costs = {
        name: get_declared_cost(field)
        for name, field in FIELDS.items()
        if can_reach_collection(field)
    }
    assert "Painting.similar" in costs
    assert [name for name, cost in costs.items() if cost is None] == []


def test_argument_costs_name_existing_arguments():
    unknown_arguments = [
        f"{name}({argument})"
        for name, field in FIELDS.items()
        if (cost := get_declared_cost(field))
        for argument in cost.arguments.keys() - field.args.keys()
    ]
    assert unknown_arguments == []


def test_estimate_uses_the_operation_and_arguments_that_will_be_executed():
    query = """
        query Search($region: Region) {
            painting(id: 1) { similar(first: 1000, region: $region) { totalCount } } }
        query Check { canReview }"""
    region = {"x": 0, "y": 0, "width": 1, "height": 1}
    assert estimate_cost(Operation(query=query, operationName="Check")) == 1
    assert 1000 < estimate_cost(Operation(query=query)) < ENCODING_COST
    assert estimate_cost(Operation(query=query, variables={"region": region})) > ENCODING_COST


def test_only_aligned_evidence_pays_for_alignment_which_is_the_default_of_compare():
    def is_charged(field, arguments=""):
        selection = f"evidence{arguments} {{ likeness }}"
        query = {
            "compare": f"{{ compare(one: 1, other: 2) {{ oneOnOther {{ {selection} }} }} }}",
            "list": f"{{ openSuggestions(first: 1) {{ edges {{ {selection} }} }} }}",
        }[field]
        return estimate_cost(Operation(query=query)) > ALIGNMENT_COST

    assert is_charged("compare") and not is_charged("compare", "(aligned: false)")
    assert is_charged("list", "(aligned: true)") and not is_charged("list")


def test_cached_operation_is_reused_only_for_variables_of_the_same_cost():
    query = """query ($ids: [ID!]!, $first: Int! = 1) { nodes(ids: $ids) {
        ... on Painting { similar(first: $first) { nodes { id } } } } }"""

    def build_operation(**variables):
        return Operation(query=query, variables=variables)

    prepared = preparer.prepare(build_operation(ids=["a"]))
    assert preparer.find_cached(build_operation(ids=["b"])) is prepared
    for variables in ({"ids": ["a", "b"]}, {"ids": ["a"], "first": 50}):
        assert preparer.find_cached(build_operation(**variables)) is None
        assert estimate_cost(build_operation(**variables)) > prepared.cost
    [error] = preparer.prepare(build_operation(ids=["a"] * 1000, first=1000))
    assert "cost limit" in error.message


def test_copy_check_costs_a_detail_search_only_with_a_detail_index():
    operation = Operation(query="query($p: Upload!) { copiesOf(picture: $p) { totalCount } }")
    without_index, with_index = (preparer.prepare(operation, flag).cost for flag in (False, True))
    assert ENCODING_COST < without_index < 2 * ENCODING_COST
    assert with_index == without_index + PATCH_ENCODING_COST + DETAIL_SEARCH_COST
