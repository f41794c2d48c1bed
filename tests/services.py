"""Store fixtures: containers if Docker is running, else the local Neo4j and embedded Qdrant."""

import io
import secrets
from pathlib import Path

import pytest
import yaml

from paragone.home import Home
from paragone.settings import Settings
from paragone.stores.connection import connect

COMPOSE_FILE = Path(__file__).resolve().parents[1] / "docker-compose.yml"


def read_compose_service(name):
    """Return service `name` from docker-compose.yml, so that tests use the same images as users."""
    return yaml.safe_load(COMPOSE_FILE.read_text())["services"][name]


@pytest.fixture(scope="session")
def has_docker():
    import docker

    try:
        return docker.from_env(timeout=5).ping()
    except docker.errors.DockerException:
        return False


@pytest.fixture(scope="session")
def neo4j_settings(has_docker, tmp_path_factory):
    """`Settings` arguments for the Neo4j instance, with GDS, that all tests share."""
    if has_docker:
        import docker
        from testcontainers.community.neo4j import Neo4jContainer

        service, password = read_compose_service("neo4j"), secrets.token_hex(16)
        dockerfile = io.BytesIO(service["build"]["dockerfile_inline"].encode())
        docker.from_env().images.build(fileobj=dockerfile, tag="paragone-neo4j")
        container = Neo4jContainer("paragone-neo4j", password=password)
        for name, value in service["environment"].items():
            if name != "NEO4J_AUTH":
                container.with_env(name, value)
        with container:
            yield {"neo4j_uri": container.get_connection_url(), "neo4j_password": password}
    else:
        home = Home.create(tmp_path_factory.mktemp("neo4j"))
        with connect(home, Settings(neo4j_uri=None, neo4j_linger=0)) as connection:
            password = connection.browser.password_file.read_text()
            yield {"neo4j_uri": connection.browser.bolt_uri, "neo4j_password": password}


@pytest.fixture(scope="session")
def qdrant_settings(has_docker):
    """`Settings` arguments for a Qdrant server, or for the embedded engine without Docker."""
    if has_docker:
        from testcontainers.community.qdrant import QdrantContainer

        service = read_compose_service("qdrant")
        with QdrantContainer(service["image"]).with_envs(**service["environment"]) as container:
            yield {"qdrant_url": f"http://{container.rest_host_address}"}
    else:
        yield {"qdrant_url": None}
