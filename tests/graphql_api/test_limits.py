import pytest
from graphql import get_introspection_query

from paragone_graphql import limits

NESTED_SELECTION = "{ paintings(first: $n) { nodes { similar(first: $n) { nodes { title } } } } }"
EXPONENTIAL_FRAGMENTS = "".join(
    f"fragment F{n} on Query {{ ...F{n + 1} ...F{n + 1} }} " for n in range(40)
)


@pytest.mark.parametrize(
    ("query", "limit"),
    [
        ("{ paintings(first: 1001) { totalCount } }", "page size limit"),
        ("query ($n: Int = 5000) { paintings(first: $n) { totalCount } }", "page size limit"),
        (f"query ($n: Int! = 1000) {NESTED_SELECTION}", "cost limit"),
        ("{paintings(first:1000){nodes{similar(first:1000){totalCount}}}}", "cost limit"),
        ('{paintings(first:500){nodes{similar(first:1,after:"x"){totalCount}}}}', "cost limit"),
        (
            "{"
            + " ".join(f'a{n}: searchByText(text: "a") {{ totalCount }}' for n in range(20))
            + "}",
            "cost limit",
        ),
        (
            "{ ...F0 } " + EXPONENTIAL_FRAGMENTS + "fragment F40 on Query { canReview }",
            "cost limit",
        ),
        (
            "{ artist(id: 1) {" + "resembles(first: 1) { artist {" * 8 + "id" + "}" * 18,
            "depth limit",
        ),
        ("{ a" * 600 + "}" * 600, "depth limit"),
        ("{" + "a " * 5000 + "}", "tokens"),
        ("{" + "canReview " * 1500 + "}", "repeat"),
        ("{ canReview } #" + "x" * limits.MAX_QUERY_CHARACTERS, "length limit"),
    ],
    ids=lambda text: text[:20],
)
def test_query_exceeding_limit_is_rejected_before_execution(demo_server, query, limit):
    response = demo_server.post_query(query)
    [error] = response["errors"]
    assert (error["extensions"]["code"], "data" in response) == ("LIMIT_EXCEEDED", False)
    assert limit in error["message"]


def test_cost_is_computed_from_request_variables(demo_server):
    query = f"query ($n: Int!) {NESTED_SELECTION}"
    assert demo_server.query_data(query, n=2)
    assert demo_server.query_error(query, n=900)[0] == "LIMIT_EXCEEDED"


def test_cyclic_fragments_are_rejected(demo_server):
    assert demo_server.query_error("{ ...A } fragment A on Query { ...A }")[0] == "BAD_QUERY"


def test_introspection_is_within_the_limits(demo_server):
    assert demo_server.query_data(get_introspection_query())["__schema"]["types"]


@pytest.mark.parametrize("streamed", [False, True])
def test_oversized_body_is_rejected(client, streamed):
    body = b" " * (limits.MAX_REQUEST_BYTES + 1)
    headers = {"Content-Type": "application/json"}
    response = client.post("/graphql", content=iter([body]) if streamed else body, headers=headers)
    assert (response.status_code, "size limit" in response.text) == (413, True)
