import json
import mimetypes
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from pathlib import Path
from threading import Event

import pytest
from PIL import Image
from starlette.testclient import TestClient

from paragone import Collection
from paragone.home import Home
from paragone_graphql.app import create_app
from paragone_graphql.routes.pages import ImmutableStaticFiles

COUNT_REQUEST = {"query": "{ paintings { totalCount } }"}
IMAGE_QUERY = (
    "query ($id: ID!, $w: Int) { painting(id: $id) { image(width: $w) { url width height } } }"
)
HIDE_MUTATION = """mutation ($id: ID!) {
    hidePainting(painting: $id, note: "Private") { id paintings { hidden } } }"""


@pytest.fixture
def painting(collection):
    return collection.paintings()[0]


def test_server_listens_on_loopback_and_prints_its_urls(demo_server):
    assert demo_server.url.startswith("http://127.0.0.1:")
    for part in ("generated", f"{demo_server.url}/graphql", "/browser/", "paragone query"):
        assert part in demo_server.output


def test_health_reports_status_of_both_stores(client, empty_settings):
    assert client.get("/health").json() == {"status": "ok", "neo4j": True, "qdrant": True}
    with Collection(Home.create(empty_settings.home), empty_settings) as empty_collection:
        test_client = TestClient(create_app(empty_collection, "token"), base_url="http://localhost")
        assert test_client.get("/health").status_code == 200
        assert test_client.post("/graphql", json=COUNT_REQUEST).json()["errors"][0][
            "extensions"
        ] == {"code": "EMPTY_COLLECTION"}
    assert test_client.get("/health").json() == {
        "status": "unavailable",
        "neo4j": False,
        "qdrant": True,
    }


@pytest.mark.parametrize("width", [1, 100, 256, 333, 9999, None])
def test_image_size_matches_api_response(demo_server, client, painting, width):
    image = demo_server.query_data(IMAGE_QUERY, id=painting.id, w=width)["painting"]["image"]
    response = client.get(image["url"])
    assert image["width"] == min(width or 9999, painting.picture.width)
    assert Image.open(BytesIO(response.content)).size == (image["width"], image["height"])
    assert "immutable" in response.headers["cache-control"]


def test_max_image_width_applies_to_every_image_url(client_factory, painting):
    test_client = client_factory(max_image_width=200)
    body = {"query": IMAGE_QUERY, "variables": {"id": painting.id}}
    url = test_client.post("/graphql", json=body).json()["data"]["painting"]["image"]["url"]
    assert Image.open(BytesIO(test_client.get(url).content)).width == 200
    assert test_client.get(url.replace("/200.jpg", "/256.jpg")).status_code == 404


def test_slow_query_does_not_block_other_requests(client_factory, collection, monkeypatch):
    started, released = Event(), Event()
    monkeypatch.setattr(Collection, "artists", lambda *_: started.set() or released.wait(60))
    with client_factory() as test_client, ThreadPoolExecutor() as pool:
        slow_future = pool.submit(
            test_client.post, "/graphql", json={"query": "{ artists { __typename } }"}
        )
        started.wait(60)
        response = test_client.post("/graphql", json=COUNT_REQUEST).json()
        was_running = not slow_future.done()
        released.set()
    assert was_running and response["data"]["paintings"]["totalCount"] == 96


def test_search_by_uploaded_image_returns_matching_painting(client, painting):
    query = "query ($p: Upload!) { searchByPicture(picture: $p, first: 1) { nodes { id } } }"
    form_fields = {"operations": json.dumps({"query": query, "variables": {"p": None}})}
    files = {"0": Path(painting.record.image).read_bytes()}
    assert client.post("/graphql", data=form_fields, files=files).status_code == 400
    response = client.post(
        "/graphql", data=form_fields | {"map": '{"0": ["variables.p"]}'}, files=files
    )
    assert response.json()["data"]["searchByPicture"]["nodes"] == [{"id": painting.id}]


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://elsewhere.example"},
        {"Origin": "http://localhost.elsewhere.example"},
        {"Origin": "null"},
        {"Host": "rebound.example"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image"},
    ],
)
def test_disallowed_origin_or_host_is_rejected(client, headers):
    for response in (
        client.post("/graphql", json=COUNT_REQUEST, headers=headers),
        client.get("/graphql", params=COUNT_REQUEST, headers=headers),
    ):
        assert response.status_code == 403
        assert "access-control-allow-origin" not in response.headers


def test_loopback_and_configured_origins_are_allowed(client_factory):
    test_client = client_factory(
        allowed_origins=("https://museum.example",), allowed_hosts=("api.example",)
    )
    for origin in ("http://localhost:5173", "https://museum.example"):
        headers = {"Origin": origin, "Host": "api.example"}
        response = test_client.post("/graphql", json=COUNT_REQUEST, headers=headers)
        assert response.headers["access-control-allow-origin"] == origin
        image_headers = {
            "Sec-Fetch-Site": "cross-site",
            "Sec-Fetch-Dest": "image",
            "Referer": f"{origin}/",
        }
        assert test_client.get("/health", headers=image_headers).status_code == 200


def test_reviews_require_token_and_post_method(demo_server, client, painting):
    assert demo_server.query_error(HIDE_MUTATION, id=painting.id)[0] == "UNAUTHENTICATED"
    assert demo_server.query_error("{ reviews { totalCount } }")[0] == "UNAUTHENTICATED"
    params = {"query": HIDE_MUTATION, "variables": json.dumps({"id": painting.id})}
    auth_headers = {"Authorization": f"Bearer {demo_server.token}"}
    assert client.get("/graphql", params=params, headers=auth_headers).status_code == 405
    wrong_token_response = client.get(
        "/graphql?query={canReview}", headers={"Authorization": "Bearer guess"}
    )
    assert wrong_token_response.json()["data"] == {"canReview": False}


@pytest.mark.usefixtures("undo_reviews")
def test_hidden_painting_and_its_review_are_visible_only_to_owner(demo_server, client, painting):
    url = demo_server.query_data(IMAGE_QUERY, id=painting.id)["painting"]["image"]["url"]
    review = demo_server.query_data(HIDE_MUTATION, id=painting.id, as_owner=True)["hidePainting"]
    assert review["paintings"] == [{"hidden": True}]
    assert demo_server.query_data(IMAGE_QUERY, id=painting.id)["painting"] is None
    assert client.get(url).status_code == 404
    note_query = "query ($id: ID!) { node(id: $id) { ... on Review { note } } }"
    assert demo_server.query_data(note_query, id=review["id"])["node"] is None
    assert demo_server.query_data(note_query, id=review["id"], as_owner=True)["node"] == {
        "note": "Private"
    }
    demo_server.query_data(
        "mutation ($id: ID!) { undoReview(id: $id) { id } }", id=review["id"], as_owner=True
    )
    assert client.get(url).status_code == 200


def test_browser_gets_error_page_and_other_clients_get_json(client):
    page = client.get("/<b>typo", headers={"Accept": "text/html,*/*;q=0.8"})
    assert (page.status_code, page.headers["content-type"]) == (404, "text/html; charset=utf-8")
    assert "/&lt;b&gt;typo" in page.text and '<a href="/">' in page.text
    assert client.get("/typo").json()["errors"][0]["extensions"] == {"code": "NOT_FOUND"}


def test_script_media_type_ignores_system_table(tmp_path, monkeypatch):
    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, ".js", "text/plain")
    assert mimetypes.guess_file_type("app.js")[0] == "text/plain"
    (tmp_path / "app.js").write_text("export {}")
    response = TestClient(ImmutableStaticFiles(directory=tmp_path)).get("/app.js")
    assert response.headers["content-type"] == "text/javascript"


def test_requests_are_logged_and_counted_in_private_metrics(client_factory, painting, caplog):
    test_client = client_factory()
    with caplog.at_level("INFO", "paragone_graphql.requests"):
        test_client.get(f"/paintings/{painting.id}?secret=1")
    [message] = caplog.messages
    assert f"method=GET path='/paintings/{painting.id}' status=200" in message
    assert test_client.get("/metrics").status_code == 401
    metrics = test_client.get("/metrics", headers={"Authorization": "Bearer token"}).text
    assert 'duration_seconds_count{route="/paintings/{id}",status="200"} 1.0' in metrics
