from io import BytesIO

import pytest
import rdflib
from PIL import Image
from starlette.testclient import TestClient

from paragone import Verdict
from paragone.formats.vocabulary import load_context
from paragone.progress import ignore_progress
from paragone_graphql.app import create_app
from paragone_ingest.pipeline import run_ingest
from paragone_ingest.record_merge import IngestOptions
from tests.formats.museum import ULAN, ingest_and_open, write_museum
from tests.formats.schemas import validate_iiif, validate_linked_art

LINKED_ART_MEDIA_TYPE = 'application/ld+json;profile="https://linked.art/ns/v1/linked-art.json"'
INFLUENCER_ID, INFLUENCED_ID = "ines-carvallar", "liesbeth-oudewinter"
EVIDENCE_PATH = f"/iiif/artists/{INFLUENCED_ID}/evidence/{INFLUENCER_ID}"


@pytest.fixture
def painting(collection):
    return collection.paintings()[0]


def collect_ids(value):
    if isinstance(value, dict):
        return {value.get("id", ""), *collect_ids(list(value.values()))}
    return {id for item in value for id in collect_ids(item)} if isinstance(value, list) else set()


@pytest.mark.parametrize(
    ("accept", "expected_type"),
    [
        (LINKED_ART_MEDIA_TYPE, LINKED_ART_MEDIA_TYPE),
        ("application/ld+json", LINKED_ART_MEDIA_TYPE),
        ("application/json", LINKED_ART_MEDIA_TYPE),
        ("*/*", LINKED_ART_MEDIA_TYPE),
        ("text/turtle", "text/turtle"),
        ("application/ld+json;q=0.5, Text/Turtle", "text/turtle"),
        ("text/turtle;q=0, */*", LINKED_ART_MEDIA_TYPE),
        ("text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8", "text/html"),
    ],
)
def test_uri_returns_negotiated_content_type(client, painting, accept, expected_type):
    for path in (f"/paintings/{painting.id}", f"/artists/{INFLUENCED_ID}"):
        response = client.get(path, headers={"Accept": accept})
        assert (response.status_code, response.headers["content-type"][: len(expected_type)]) == (
            200,
            expected_type,
        )
        assert "Accept" in response.headers["vary"]


@pytest.mark.parametrize(
    ("path", "accept", "status"),
    [
        (f"/artists/{INFLUENCED_ID}", "image/png", 406),
        (f"/artists/{INFLUENCED_ID}", "nonsense", 400),
        (f"/artists/{INFLUENCED_ID}?format=xml", "*/*", 400),
        (f"/paintings/{INFLUENCED_ID}", "*/*", 404),
        ("/artists/nobody", "text/turtle", 404),
        ("/terms/nothing/x", "*/*", 404),
        ("/id/nobody", "*/*", 404),
        (f"/iiif/artists/nobody/evidence/{INFLUENCED_ID}", "*/*", 404),
    ],
)
def test_invalid_request_returns_error_status_and_message(client, path, accept, status):
    response = client.get(path, headers={"Accept": accept})
    assert (response.status_code, bool(response.json()["errors"][0]["message"])) == (status, True)


def test_format_parameter_overrides_accept_header(client, demo_server):
    text = client.get(
        f"/artists/{INFLUENCED_ID}?format=turtle", headers={"Accept": "text/html"}
    ).text
    graph, uri = rdflib.Graph().parse(data=text), f"{demo_server.url}/artists/{INFLUENCED_ID}"
    assert str(graph.value(rdflib.URIRef(uri), rdflib.RDFS.label)) == "Liesbeth Oudewinter"


def test_every_local_uri_in_record_resolves_to_valid_linked_art(
    client, demo_server, painting, shared_data
):
    records = [
        client.get(f"/id/{id}", follow_redirects=True).json() for id in (painting.id, INFLUENCED_ID)
    ]
    local_uris = [id for id in collect_ids(records) if id.startswith(demo_server.url)]
    assert {id.split("/")[3] for id in local_uris} == {
        "paintings",
        "artists",
        "terms",
        "images",
        "iiif",
    }
    for id in local_uris:
        response = client.get(id).raise_for_status()
        if response.headers["content-type"] == LINKED_ART_MEDIA_TYPE:
            assert response.json()["id"] == id
            validate_linked_art(response.json(), shared_data)


def test_jsonld_context_is_served_locally(client):
    assert client.get("/ns/v1/linked-art.json").json()["@context"] == load_context()


def test_hidden_painting_is_excluded_from_all_routes(client, collection, painting, undo_reviews):
    referring_paths = [f"/paintings/{painting.id}", f"/iiif/paintings/{painting.id}/links"]
    hidden_id = collection.similar(painting.id)[0].painting.id
    assert all(hidden_id in client.get(path).text for path in referring_paths)
    collection.review(Verdict.HIDE, [hidden_id])
    assert not any(hidden_id in client.get(path).text for path in referring_paths)
    for path in (
        "/paintings/{}",
        "/id/{}",
        "/iiif/paintings/{}/manifest",
        "/reconcile/preview?id={}",
    ):
        assert client.get(path.format(hidden_id)).status_code == 404


def test_rejected_suggestion_is_omitted(client, collection, undo_reviews):
    def get_suggestion_visibility():
        assignments = client.get(f"/artists/{INFLUENCED_ID}").json()["attributed_by"]
        sources = [
            assignment["assigned"][0]["id"]
            for assignment in assignments
            if assignment["assigned_property"].endswith("P737")
        ]
        return any(id.endswith(INFLUENCER_ID) for id in sources), "Suggested" in client.get(
            EVIDENCE_PATH
        ).text

    assert get_suggestion_visibility() == (True, True)
    collection.review(Verdict.REJECT, [INFLUENCED_ID, INFLUENCER_ID])
    assert get_suggestion_visibility() == (False, False)


def test_links_collection_references_manifests_with_correct_image_sizes(
    client, demo_server, collection, painting
):
    query = "query ($id: ID!) { painting(id: $id) { iiifLinks iiifManifest } }"
    urls = demo_server.query_data(query, id=painting.id)["painting"]
    first_item, nearest, *_ = client.get(urls["iiifLinks"]).json()["items"]
    assert first_item["id"] == urls["iiifManifest"]
    assert collection.similar(painting.id)[0].painting.id in nearest["id"]
    image_body = client.get(nearest["id"]).json()["items"][0]["items"][0]["items"][0]["body"]
    image = Image.open(BytesIO(client.get(image_body["id"]).content))
    assert image.size == (image_body["width"], image_body["height"])


def test_image_service_serves_listed_sizes_and_refuses_upscaling(client, painting):
    def fetch_image(size):
        return client.get(f"{service['id']}/full/{size}/0/default.jpg", follow_redirects=True)

    service = client.get(f"/iiif/paintings/{painting.id}/image/info.json").json()
    sizes = {f"{size['width']},{size['height']}": size for size in service["sizes"]}
    for name, size in (sizes | {"max": service}).items():
        assert Image.open(BytesIO(fetch_image(name).content)).size == (
            size["width"],
            size["height"],
        )
    assert fetch_image("9999,9999").status_code == 400


def test_evidence_is_listed_in_pairs_with_source_first(client, collection):
    listed_ids = [item["id"].split("/")[-2] for item in client.get(EVIDENCE_PATH).json()["items"]]
    pairs = collection.evidence(INFLUENCED_ID, INFLUENCER_ID, 5)
    assert listed_ids == [work.id for pair in pairs for work in (pair.source, pair.painting)] != []


def test_iiif_responses_validate_against_schema(client, painting, shared_data):
    for path in (
        EVIDENCE_PATH,
        *(f"/iiif/paintings/{painting.id}/{suffix}" for suffix in ("links", "manifest")),
    ):
        validate_iiif(client.get(path).json(), shared_data)


def test_museum_identifiers_and_settings_apply_over_http(tmp_path, demo_directory, settings):
    base_uri = "https://art.example.org"
    settings = settings.model_copy(update={"base_uri": f"{base_uri}/", "max_image_width": 100})
    with ingest_and_open(write_museum(tmp_path / "museum", demo_directory), settings) as museum:
        test_client = TestClient(create_app(museum, "token"), base_url=base_uri)

        def fetch_uri(arguments):
            response = test_client.post(
                "/graphql", json={"query": f"{{ it: {arguments} {{ uri }} }}"}
            )
            return response.json()["data"]["it"]["uri"]

        work = fetch_uri('painting(accession: "1923.4")')
        artist = fetch_uri(f'artist(uri: "{ULAN}")')
        assert test_client.get(work).json()["produced_by"]["carried_out_by"][0]["id"] == artist
        assert test_client.get(artist).json()["equivalent"] == [{"id": ULAN, "type": "Person"}]
        orlov = fetch_uri('artist(name: "Орлов")')
        assert test_client.get(orlov).json()["id"] == orlov == fetch_uri(f'artist(uri: "{orlov}")')
        assert fetch_uri(f'painting(uri: "{work}")') == work

        for response in (
            test_client.get(work),
            test_client.get(work.replace("/paintings", "/iiif/paintings") + "/links"),
        ):
            assert str(tmp_path) not in response.text
            assert {id.split("/")[-1] for id in collect_ids(response.json()) if ".jpg" in id} == {
                "100.jpg"
            }

        museum.review(Verdict.MERGE, ["zoe-muller", museum.artist("Орлов").id])
        run_ingest(IngestOptions(), settings, ignore_progress)
        assert test_client.get(orlov).json()["id"] == f"{base_uri}/artists/zoe-muller"
