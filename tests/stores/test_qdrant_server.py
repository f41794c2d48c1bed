from importlib.metadata import version

import pytest
from qdrant_client import QdrantClient
from qdrant_client.common.version_check import is_compatible
from qdrant_client.qdrant_remote import QdrantRemote

from paragone.errors import UnavailableError
from paragone.home import Home
from paragone.settings import Settings
from paragone.stores.vectors import create_vector_store
from paragone.stores.vectors.server import ServerStore
from tests.ingest.mock_server import MockHttpServer, MockResponse
from tests.services import read_compose_service
from tests.stores.sample_points import make_collinear_points

pytestmark = pytest.mark.filterwarnings("ignore:Failed to obtain server version")


def test_unreachable_server_is_reported(tmp_path, closed_port):
    settings = Settings(qdrant_url=f"http://127.0.0.1:{closed_port}")
    store = create_vector_store(Home.create(tmp_path), settings)
    assert not store.is_healthy()
    with pytest.raises(UnavailableError, match=r"(?s)cannot be reached.*PARAGONE_QDRANT_URL"):
        store.write("lenses", 1, make_collinear_points(a=1))


def test_invalid_url_is_rejected(tmp_path):
    with pytest.raises(UnavailableError, match="not a valid Qdrant URL"):
        create_vector_store(Home.create(tmp_path), Settings(qdrant_url="qdrant://127.0.0.1"))


@pytest.mark.filterwarnings("ignore:Payload indexes")
def test_delete_old_editions_deletes_expired_points(tmp_path):
    client = QdrantClient(":memory:")
    store = ServerStore(client, Home.create(tmp_path))
    name = store.write("lenses", 1, make_collinear_points(a=1, b=2, c=3))
    store.write("lenses", 2, make_collinear_points(a=4), removed_ids=["b"], base_name=name)
    store.delete_old_editions({name}, oldest_edition=2)
    [collection] = client.get_collections().collections
    assert client.count(collection.name).count == 2


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("https://127.0.0.1", "https://127.0.0.1:443"),
        ("https://127.0.0.1:6333", "https://127.0.0.1:6333"),
        ("http://127.0.0.1", "http://127.0.0.1:6333"),
    ],
)
def test_url_without_port_uses_default_port_of_its_scheme(tmp_path, monkeypatch, url, expected):
    monkeypatch.setattr(QdrantRemote, "_check_compatibility", lambda *_: None)  # Sends no request.
    store = ServerStore.from_url(url, None, Home.create(tmp_path))
    assert store._client.http.client.host.rstrip("/") == expected


def test_rate_limited_request_is_retried_then_reported(tmp_path):
    """Qdrant's strict mode answers 429 with `Retry-After`; only the HTTP exchange is replayed."""

    def make_rate_limit_response(retry_after):
        body = {"status": {"error": "Rate limiting exceeded"}}
        return MockResponse(body, 429, {"Retry-After": retry_after})

    with MockHttpServer() as server:
        store = ServerStore.from_url(server.url, None, Home.create(tmp_path))
        server.routes["collections"] = (
            make_rate_limit_response("0"),
            {"result": {"collections": []}},
        )
        assert store.is_healthy()
        server.routes["collections"] = make_rate_limit_response("3600")
        with pytest.raises(UnavailableError, match="rate limiting requests: Rate limiting"):
            store.delete_old_editions((), 1)


def test_compose_image_is_compatible_with_client():
    server_version = read_compose_service("qdrant")["image"].rpartition(":v")[2]
    assert is_compatible(version("qdrant-client"), server_version)
