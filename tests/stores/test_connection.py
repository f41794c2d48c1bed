import pytest

from paragone.errors import UnavailableError
from paragone.home import Home
from paragone.settings import Settings
from paragone.stores.connection import connect


@pytest.fixture
def home(tmp_path):
    return Home.create(tmp_path)


def test_configured_server_is_used_without_starting_local_neo4j(home, neo4j_settings):
    with connect(home, Settings(**neo4j_settings)) as connection:
        [[version]] = connection.driver.execute_query("RETURN gds.version()").records
        assert version.startswith("2.26")
        assert connection.browser is None
    assert not home.neo4j.exists()


@pytest.mark.parametrize(
    ("overrides", "cause"),
    [
        ({"neo4j_password": "not-the-password"}, "rejected the password"),
        ({"neo4j_password": None}, "PARAGONE_NEO4J_PASSWORD"),
        ({"neo4j_database": "absent"}, "has no database absent"),
        ({"neo4j_uri": "127.0.0.1:7687"}, "not a valid Neo4j URI"),
        ({"neo4j_uri": "bolt://neo4j:not-the-password@127.0.0.1"}, "not a valid Neo4j URI"),
    ],
)
def test_invalid_setting_is_reported_without_password(home, neo4j_settings, overrides, cause):
    with pytest.raises(UnavailableError, match=cause) as raised:
        connect(home, Settings(**neo4j_settings | overrides))
    assert "not-the-password" not in str(raised.value)


@pytest.mark.parametrize("scheme", ["bolt", "neo4j"])
def test_unreachable_server_is_reported(home, closed_port, scheme):
    with pytest.raises(UnavailableError, match=f"{closed_port} cannot be reached"):
        connect(home, Settings(neo4j_uri=f"{scheme}://127.0.0.1:{closed_port}"))
