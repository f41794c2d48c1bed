"""Lifecycle of the local Neo4j. Startup takes seconds, so each test covers several steps."""

import shutil
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import psutil
import pytest

from paragone.errors import UnavailableError
from paragone.home import Home
from paragone.settings import Settings
from paragone.stores.connection import connect
from paragone.stores.local_neo4j.server import LARGE_FEATURE_CACHE_BYTES, select_java_options

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="relies on POSIX signals")

SETTINGS = Settings(neo4j_uri=None, neo4j_linger=0)
CLIENT_SCRIPT = """
import pathlib, sys
from paragone.home import Home
from paragone.settings import Settings
from paragone.stores.connection import connect
from paragone.stores.local_neo4j.server import LARGE_FEATURE_CACHE_BYTES, select_java_options
connection = connect(Home.open(pathlib.Path(sys.argv[1])), Settings(neo4j_uri=None, neo4j_linger=0))
print("connected", flush=True)
input()
"""


@pytest.fixture
def home(tmp_path):
    return Home.create(tmp_path / "Musée d'Orsay, 東京")


def find_neo4j_processes(home):
    """Return the Neo4j processes of `home`. Zombies have no command line and are excluded."""
    home_option = f"--home-dir={home.neo4j}"
    return [p for p in psutil.process_iter(["cmdline"]) if home_option in (p.info["cmdline"] or ())]


def wait_until_stopped(home):
    for _ in range(1200):
        if not find_neo4j_processes(home):
            return
        time.sleep(0.1)
    pytest.fail("Neo4j is still running")


def start_client_process(home):
    command = [sys.executable, "-c", CLIENT_SCRIPT, home.path]
    client = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    assert client.stdout.readline()
    return client


def add_review(connection):
    connection.driver.execute_query("CREATE (:Review)")


def count_reviews(connection):
    return len(connection.driver.execute_query("MATCH (r:Review) RETURN r").records)


def assert_is_private(java, connection):
    browser = connection.browser
    assert browser.password_file.stat().st_mode & 0o077 == 0
    assert browser.password_file.read_text() not in str(java.cmdline() + java.parent().cmdline())
    addresses = {
        endpoint.ip
        for socket_info in java.net_connections()
        for endpoint in (socket_info.laddr, socket_info.raddr)
        if endpoint
    }
    assert addresses <= {"127.0.0.1", "::ffff:127.0.0.1"}
    settings = dict(connection.driver.execute_query("SHOW SETTINGS YIELD name, value").records)
    assert settings["dbms.usage_report.enabled"] == settings["client.allow_telemetry"] == "false"


def test_killed_neo4j_restarts_with_its_data_and_exits_with_supervisor(home):
    with connect(home, SETTINGS) as connection:
        [java], browser = find_neo4j_processes(home), connection.browser
        assert_is_private(java, connection)
        page = httpx.get(browser.url, trust_env=False)
        assert "Neo4j Browser" in page.text
        assert "script-src 'self';" in page.headers["Content-Security-Policy"]

        add_review(connection)
        java.kill()
        assert count_reviews(connection) == 1
        assert connection.browser == browser

        [java] = find_neo4j_processes(home)
        java.parent().kill()
        wait_until_stopped(home)
    with pytest.raises(UnavailableError, match="closed"):
        _ = connection.browser


def test_startup_failure_reports_cause(home):
    with pytest.raises(UnavailableError, match="Invalid maximum heap size"):
        connect(home, SETTINGS.model_copy(update={"neo4j_heap": "invalid"}))


@pytest.mark.slow
def test_clients_share_one_neo4j_which_stops_when_the_last_is_killed(home):
    with ThreadPoolExecutor() as pool:
        first, second = pool.map(start_client_process, [home, home])
    with first, second:
        [java] = find_neo4j_processes(home)
        first.kill()
        first.wait()
        with connect(home, SETTINGS):
            assert find_neo4j_processes(home) == [java]
        second.kill()
    wait_until_stopped(home)


@pytest.mark.slow
def test_neo4j_is_reused_within_idle_timeout(home):
    connect(home, SETTINGS.model_copy(update={"neo4j_linger": 10})).close()
    [java] = find_neo4j_processes(home)
    time.sleep(1)
    with connect(home, SETTINGS):
        assert find_neo4j_processes(home) == [java]
    wait_until_stopped(home)


@pytest.mark.slow
def test_client_replaces_dead_supervisor_and_kills_hung_neo4j(home):
    with connect(home, SETTINGS) as connection:
        add_review(connection)
        [hung_process] = find_neo4j_processes(home)
        supervisor = hung_process.parent()
        supervisor.kill()
        supervisor.wait()
        hung_process.suspend()
        with connect(home, SETTINGS):
            assert hung_process not in find_neo4j_processes(home)
        assert count_reviews(connection) == 1


@pytest.mark.slow
def test_client_reconnects_on_new_port_when_previous_port_is_in_use(home):
    with connect(home, SETTINGS) as connection:
        add_review(connection)
        port = httpx.URL(connection.browser.bolt_uri).port
        [java] = find_neo4j_processes(home)
        java.parent().kill()
        wait_until_stopped(home)
        with socket.create_server(("127.0.0.1", port)):
            assert count_reviews(connection) == 1


@pytest.mark.slow
def test_home_can_be_moved_or_copied_while_neo4j_is_idle(home, tmp_path):
    with connect(home, SETTINGS.model_copy(update={"neo4j_linger": 300})) as connection:
        add_review(connection)
    moved = Home.open(home.path.rename(tmp_path / "moved"))
    with connect(moved, SETTINGS) as connection:
        assert not find_neo4j_processes(home)
        assert not home.path.exists()
        copied = Home.open(shutil.copytree(moved.path, tmp_path / "copied"))
        with connect(copied, SETTINGS) as other:
            add_review(other)
            assert (count_reviews(connection), count_reviews(other)) == (1, 2)


@pytest.mark.slow
def test_deleted_password_is_regenerated_without_data_loss(home):
    with connect(home, SETTINGS) as connection:
        add_review(connection)
        password_file = connection.browser.password_file
        password_file.write_text("wrong-password")
        with pytest.raises(UnavailableError, match="delete the file"):
            connect(home, SETTINGS)
        password_file.unlink()
        with connect(home, SETTINGS) as new_connection:
            assert count_reviews(new_connection) == 1


def test_only_large_home_gets_the_optimising_compiler(tmp_path):
    home = Home.create(tmp_path)
    assert "-XX:TieredStopAtLevel=1" in select_java_options(home, "1g")
    home.features.mkdir(exist_ok=True)
    with (home.features / "style.sqlite").open("wb") as sparse_file:
        sparse_file.truncate(LARGE_FEATURE_CACHE_BYTES + 1)
    assert {"-XX:TieredStopAtLevel=4", "-Xmx2g"} <= set(select_java_options(home, "2g"))
