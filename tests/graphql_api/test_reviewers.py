import csv

import pytest

from paragone import Verdict, users
from tests.fixtures import run_paragone

PAIR_ARGUMENTS = 'influenced: "liesbeth-oudewinter", influencer: "ines-carvallar"'


@pytest.fixture
def tokens(collection):
    """The tokens of the users Ana and Ben, by name."""
    added = run_paragone("user", "add", "Ana", "--home", collection.home.path)
    yield {"Ana": added.stdout.removesuffix("\n"), "Ben": users.add_user(collection.home, "Ben")}
    for user in users.list_users(collection.home):
        users.remove_user(collection.home, user.name)


def test_disagreeing_reviewers_both_show_and_cannot_undo_each_other(
    tokens, client, collection, undo_reviews
):
    def post_query(name, query):
        headers = {"Authorization": f"Bearer {tokens[name]}"}
        return client.post("/graphql", json={"query": query}, headers=headers).json()

    def run_mutation(name, field, arguments=PAIR_ARGUMENTS):
        selection = "{ id author conflicts { id author } }"
        response = post_query(name, f"mutation {{ review: {field}({arguments}) {selection} }}")
        if "errors" in response:
            return response["errors"][0]["extensions"]["code"]
        return response["data"]["review"]

    def list_claims():
        claims = collection.list_influences_between("liesbeth-oudewinter", "ines-carvallar")
        return {(claim.kind, claim.struck, claim.contested) for claim in claims}

    confirmation = run_mutation("Ana", "confirmSuggestion")
    rejection = run_mutation("Ben", "rejectSuggestion")
    assert (confirmation["author"], confirmation["conflicts"]) == ("Ana", [])
    assert rejection["conflicts"] == [{"id": confirmation["id"], "author": "Ana"}]
    assert list_claims() == {("confirmed", False, True), ("suggested", True, True)}
    assert post_query("Ana", "{ user reviews(contested: true) { nodes { author } } }")["data"] == {
        "user": "Ana",
        "reviews": {"nodes": [{"author": "Ben"}, {"author": "Ana"}]},
    }
    assert run_mutation("Ben", "undoReview", f'id: "{confirmation["id"]}"') == "FORBIDDEN"

    users.remove_user(collection.home, "Ben")
    assert run_mutation("Ben", "confirmSuggestion") == "UNAUTHENTICATED"
    assert collection.reviews(author="ben")[0].id == rejection["id"]
    assert run_mutation("Ana", "undoReview", f'id: "{confirmation["id"]}"')["conflicts"] == []
    assert list_claims() == {("suggested", True, False)}


def test_reviews_table_has_authors_conflicts_and_catalog_values(collection, undo_reviews, tmp_path):
    painting = collection.paintings(first=1)[0]
    first = collection.review(Verdict.CORRECT, [painting.id], title="=1+1", date="", author="Ana")
    second = collection.review(Verdict.CORRECT, [painting.id], title="Two", note="A label")
    collection.review(Verdict.HIDE, [painting.id])
    collection.export("csv", path := tmp_path / "reviews.csv", of="reviews")
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = {row["id"]: row for row in csv.DictReader(file)}

    expected = {
        "author": "Ana",
        "verdict": "correct",
        "subjects": painting.id,
        "conflicts_with": second.id,
        "file_name": painting.file_name,
        "title": "'=1+1",
        "cleared_fields": "date",
        "catalog_title": painting.title,
        "catalog_maker": painting.artist.name,
    }
    assert {name: rows[first.id][name] for name in expected} == expected
    assert (rows[second.id]["author"], rows[second.id]["note"]) == ("owner", "A label")
    assert path.stat().st_mode & 0o077 == 0
