import pytest
from starlette.testclient import TestClient

from paragone_graphql.app import create_app


@pytest.fixture
def client_factory(collection):
    """A factory of test clients that serve `collection` with overridden settings."""

    def create_client(**settings):
        pinned_collection = collection.pinned()
        pinned_collection.settings = collection.settings.model_copy(update=settings)
        return TestClient(create_app(pinned_collection, "token"), base_url="http://localhost")

    return create_client
