"""Reconciliation service tests, using the request format that OpenRefine sends."""

import json

import pytest

from paragone import Verdict
from tests.formats.schemas import validate_document

OPENREFINE_ORIGIN = "http://127.0.0.1:3333"
AUBRAC = {"id": "celestine-aubrac", "name": "Célestine Aubrac"}


def post_queries(client, *queries):
    batch = {f"q{number}": query for number, query in enumerate(queries)}
    response = client.post("/reconcile", data={"queries": json.dumps(batch)}).raise_for_status()
    return [response.json()[key]["result"] for key in batch]


def post_extension(client, ids, *properties):
    request = {"ids": ids, "properties": [{"id": id} for id in properties]}
    return client.post("/reconcile", data={"extend": json.dumps(request)}).json()


def get_endpoint_url(service):
    return service["service_url"] + service["service_path"]


def test_every_response_validates_against_its_schema(client, shared_data):
    directory = shared_data / "catalogs/reconciliation"
    manifest = client.get("/reconcile").json()
    responses = {
        "manifest": manifest,
        "reconciliation-result-batch": {
            "q": {"result": post_queries(client, {"query": "Aubrac"})[0]}
        },
        "data-extension-response": post_extension(
            client, [AUBRAC["id"]], "born", "nationality", "suggested"
        ),
        "data-extension-property-proposal": client.get("/reconcile/columns?type=artist").json(),
    }
    for kind in ("entities", "properties", "types"):
        responses[f"suggest-{kind}-response"] = client.get(f"/reconcile/{kind}?prefix=a").json()
    for name, response in responses.items():
        validate_document(response, directory / f"schemas/{name}.json")
    for example in (directory / "examples/reconciliation-query-batch/valid").iterdir():
        text = example.read_text(encoding="utf-8")
        assert (
            client.post("/reconcile", data={"queries": text}).json().keys()
            == json.loads(text).keys()
        )


def test_untyped_query_returns_typed_candidates(client):
    artists, paintings = post_queries(
        client, {"query": "Aubrac, Célestine", "limit": 3}, {"query": "Morning Sails", "limit": 3}
    )
    assert artists[0].items() >= (AUBRAC | {"score": 100, "match": True}).items()
    assert "1822–1891" in artists[0]["description"]
    assert [(candidate["type"][0]["id"], candidate["match"]) for candidate in paintings] == [
        ("painting", False)
    ] * 3


@pytest.mark.parametrize(
    ("born", "match"),
    [
        (1822, True),
        (1822.0, True),
        ("1822-03-01T00:00:00Z", True),
        ([1700, 1822], True),
        (1900, False),
    ],
)
def test_date_property_accepts_every_cell_type(client, born, match):
    query = {"query": "Aubrac", "type": "artist", "type_strict": "should"}
    [[best]] = post_queries(client, query | {"properties": [{"pid": "born", "v": born}]})
    assert best["match"] is match


def test_reconciled_column_is_accepted_as_property(client):
    def is_match(artist):
        query = {"query": "Morning Sails, Varne", "type": "painting"}
        return post_queries(client, query | {"properties": [{"pid": "artist", "v": artist}]})[0][0][
            "match"
        ]

    assert is_match(AUBRAC)
    assert not is_match({"id": "ines-carvallar", "name": "Inés Carvallar"})
    assert post_queries(client, {"query": AUBRAC["name"], "type": "painting"}) == [[]]


def test_manifest_urls_are_accessible_from_openrefine_origin(client):
    def get_with_origin(url, **parameters):
        response = client.get(url, params=parameters or None, headers={"Origin": OPENREFINE_ORIGIN})
        assert response.headers["access-control-allow-origin"] == OPENREFINE_ORIGIN
        return response

    def fetch_suggested_ids(kind, **parameters):
        return [
            suggestion["id"]
            for suggestion in get_with_origin(
                get_endpoint_url(manifest["suggest"][kind]), **parameters
            ).json()["result"]
        ]

    manifest = get_with_origin("/reconcile").json()
    assert fetch_suggested_ids("entity", prefix="celes", type="artist") == [AUBRAC["id"]]
    assert fetch_suggested_ids("property", prefix="Birth") == ["born"]
    assert fetch_suggested_ids("type", prefix="pai") == ["painting"]
    assert (
        len(
            {
                id
                for cursor in (0, 10)
                for id in fetch_suggested_ids("entity", prefix="a", cursor=cursor)
            }
        )
        == 20
    )
    assert (
        "born"
        in get_with_origin(
            get_endpoint_url(manifest["extend"]["propose_properties"]), type="artist"
        ).text
    )
    view, preview = (
        manifest[key]["url"].replace("{{id}}", AUBRAC["id"]) for key in ("view", "preview")
    )
    assert get_with_origin(view).headers["location"].endswith(f"/artists/{AUBRAC['id']}")
    assert "1822–1891" in get_with_origin(preview).text


def test_data_extension_returns_columns_for_matched_rows(client, collection):
    painting = collection.paintings("aubrac")[0]
    rows = post_extension(
        client, [AUBRAC["id"], painting.id, "unknown-id"], "born", "artist", "other"
    )["rows"]
    assert rows[AUBRAC["id"]] == {"born": [{"int": 1822}], "artist": [], "other": []}
    assert rows[painting.id]["artist"] == [AUBRAC]
    assert not any(rows["unknown-id"].values())


def test_preview_escapes_html_in_title(client, collection, undo_reviews):
    id = collection.paintings()[0].id
    collection.review(Verdict.CORRECT, [id], title="<script>{x}</script>")
    assert "&lt;script&gt;{x}" in client.get("/reconcile/preview", params={"id": id}).text


def test_jsonp_is_ignored_and_disallowed_origin_is_rejected(client):
    response = client.get(
        "/reconcile", params={"queries": '{"q":{"query":"a"}}', "callback": "leak"}
    )
    assert "leak" not in response.text
    assert response.json().keys() == {"q"}
    assert client.get("/reconcile", headers={"Origin": "https://example.org"}).status_code == 403


@pytest.mark.parametrize(
    ("form", "status", "expected_message"),
    [
        ({}, 400, "the field `queries`"),
        ({"queries": "{"}, 400, "Invalid JSON"),
        ({"queries": '{"q": {"limit": -1}}'}, 400, "queries.q.limit"),
        ({"extend": "{}"}, 400, "extend.ids"),
        ({"queries": json.dumps({n: {"query": "a"} for n in range(51)})}, 413, "limit is 50"),
        (
            {"queries": json.dumps({"q": {"properties": [{"pid": "born", "v": [1] * 21}]}})},
            413,
            "limit is 20",
        ),
        ({"extend": json.dumps({"ids": ["a"] * 1001, "properties": []})}, 413, "limit is 1,000"),
    ],
)
def test_invalid_request_returns_specific_error(client, form, status, expected_message):
    response = client.post("/reconcile", data=form)
    assert response.status_code == status
    assert expected_message in response.json()["errors"][0]["message"]
