"""Shared fixtures: a running `paragone demo` server, and empty homes to ingest into."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx
import neo4j
import pytest

import paragone
from paragone.home import Home
from paragone.server_state import get_owner_token, get_server_url
from paragone.settings import Settings
from paragone_ingest.demo.borrowed_figure import PLACEMENTS
from tests.detail_samples import find_paintings, index_sample_details

COMMAND = [sys.executable, "-m", "paragone_cli"]
RUNNING_DEMO_HOME = os.environ.get("PARAGONE_TEST_DEMO")
"""Home of an already running `paragone demo`, to avoid starting one for each test run."""


def run_paragone(*arguments, env=None, input=None, program=COMMAND):
    return subprocess.run(
        [*program, *map(str, arguments)],
        env=os.environ | (env or {}),
        input=input,
        capture_output=True,
        encoding="utf-8",
    )


def build_environment(settings):
    """Return the environment variables that select the home and stores of `settings`."""
    password = settings.neo4j_password and settings.neo4j_password.get_secret_value()
    values = {"HOME": settings.home, "NEO4J_URI": settings.neo4j_uri, "NEO4J_PASSWORD": password}
    values["QDRANT_URL"] = settings.qdrant_url
    return {f"PARAGONE_{name}": str(value) for name, value in values.items() if value}


@dataclass
class ApiServer:
    url: str
    token: str
    home: Path
    output: str | None = None
    process: subprocess.Popen | None = None

    def post_query(self, query, *, as_owner=False, **variables):
        headers = {"Authorization": f"Bearer {self.token}"} if as_owner else {}
        body = {"query": query, "variables": variables}
        return self.client.post("/graphql", json=body, headers=headers).json()

    def query_data(self, query, **variables):
        response = self.post_query(query, **variables)
        assert "errors" not in response, response["errors"]
        return response["data"]

    def query_error(self, query, **variables):
        """Run `query` and return the code and message of its first error."""
        error = self.post_query(query, **variables)["errors"][0]
        return error["extensions"]["code"], error["message"]

    def __post_init__(self):
        self.client = httpx.Client(base_url=self.url, timeout=120, trust_env=False)


@contextmanager
def run_server(command, home, env=None, program=COMMAND):
    """Run `paragone serve` or `paragone demo` on a free port."""
    with subprocess.Popen(
        [*program, *command.split(), "--home", str(home), "--port", "0"],
        env=os.environ | {"PARAGONE_NEO4J_LINGER": "0"} | (env or {}),
        stdout=subprocess.PIPE,
        encoding="utf-8",
    ) as process:
        try:
            output = ""
            while "Ctrl+C" not in output:
                line = process.stdout.readline()
                assert line, f"The server exited with output:\n{output}"
                output += line
            url, token = next(word for word in output.split() if "#" in word).split("/#token=")
            server = ApiServer(url, token, home, output, process)
            with server.client:
                yield server
        finally:
            process.terminate()


@pytest.fixture(scope="session", autouse=True)
def _isolated_environment(tmp_path_factory):
    """Isolate tests from the developer's home and servers. The model cache remains shared."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("PARAGONE_")]:
            if name not in ("PARAGONE_CACHE", "PARAGONE_MAVEN_REPOSITORY"):
                patch.delenv(name)
        patch.setenv("PARAGONE_HOME", str(tmp_path_factory.mktemp("unused-home")))
        yield


@pytest.fixture(scope="session")
def demo_server(tmp_path_factory):
    """Server of the synthetic collection. Tests that add reviews must also use `undo_reviews`."""
    if RUNNING_DEMO_HOME:
        home = Home.open(Path(RUNNING_DEMO_HOME))
        yield ApiServer(get_server_url(home), get_owner_token(home, Settings()), home.path)
    else:
        # Keep Neo4j running between the demo's ingest and its server.
        home_path, env = tmp_path_factory.mktemp("demo"), {"PARAGONE_NEO4J_LINGER": "5"}
        with run_server("demo --no-details", home_path, env) as server:
            index_sample_details(server.home)
            yield server


@pytest.fixture(scope="session")
def collection(demo_server):
    with paragone.open(demo_server.home) as demo_collection:
        yield demo_collection


@pytest.fixture
def riders(collection):
    """The demo's three paintings that share a rider, earliest first. The second mirrors it."""
    return find_paintings(collection, PLACEMENTS)


@pytest.fixture
def client(demo_server):
    return demo_server.client


@pytest.fixture
def undo_reviews(collection):
    yield
    for review in collection.reviews():
        collection.undo(review.id)


@pytest.fixture(scope="session")
def demo_directory(collection):
    """The demo's images, one subdirectory per artist, with paintings.csv and artists.csv."""
    return Path(collection.paintings(first=1)[0].source)


@pytest.fixture
def paintings_directory(tmp_path, demo_directory):
    """A copy of the image directories of three demo artists, without the CSV files."""
    for artist_directory in sorted(path for path in demo_directory.iterdir() if path.is_dir())[:3]:
        shutil.copytree(artist_directory, tmp_path / "paintings" / artist_directory.name)
    return tmp_path / "paintings"


@pytest.fixture
def empty_settings(tmp_path, neo4j_settings, qdrant_settings):
    """Settings for an empty home and the shared test Neo4j, whose nodes are deleted first."""
    settings = Settings(home=tmp_path / "home", **neo4j_settings, **qdrant_settings)
    auth = settings.neo4j_user, settings.neo4j_password.get_secret_value()
    with neo4j.GraphDatabase.driver(
        settings.neo4j_uri, auth=auth, telemetry_disabled=True
    ) as driver:
        driver.execute_query("MATCH (node) DETACH DELETE node")
    return settings


@pytest.fixture
def settings(empty_settings, demo_server):
    """`empty_settings` with the demo's features cached, so that its images are not re-encoded."""
    home, demo = Home.create(empty_settings.home), Home.open(demo_server.home)
    shutil.copytree(demo.features, home.features)
    shutil.copytree(demo.thumbnails, home.thumbnails)
    return empty_settings
