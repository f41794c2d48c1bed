from pathlib import Path

import pytest
from hypothesis import settings

pytest_plugins = ["tests.services", "tests.fixtures"]

settings.register_profile("quick", max_examples=50, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")

SERVER_FIXTURES = {"demo_server", "neo4j_settings"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """With two processes, one starts the shared servers and the other runs the remaining tests."""
    for item in items:
        uses_servers = not SERVER_FIXTURES.isdisjoint(item.fixturenames)
        item.add_marker(pytest.mark.xdist_group("servers" if uses_servers else "standalone"))


@pytest.fixture(scope="session")
def shared_data():
    """The directory of real paintings and catalogs, ../shared/data."""
    data = Path(__file__).resolve().parents[2] / "shared" / "data"
    if not data.is_dir():
        pytest.skip("needs the real paintings and catalogs in ../shared/data")
    return data
