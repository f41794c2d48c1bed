import hashlib
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import stamina

from paragone.errors import UnavailableError
from paragone.progress import ignore_progress
from paragone.settings import Settings
from paragone.stores.local_neo4j.jars import install_jars

JAR = b"the bytes of a jar"
CHECKSUM = hashlib.sha256(JAR).hexdigest()
JAR_LIST = f"{CHECKSUM} plugins org.example:graph:jar:linux:1.0\n"


class MockRepositoryHandler(BaseHTTPRequestHandler):
    """Serves the responses queued in `server.responses`, then the valid jar."""

    def do_GET(self):
        self.server.requested_paths.append(self.path)
        status, body = self.server.responses.pop() if self.server.responses else (200, JAR)
        self.send_response(status)
        self.send_header("Content-Length", str(len(JAR)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def repository():
    with ThreadingHTTPServer(("127.0.0.1", 0), MockRepositoryHandler) as server:
        server.requested_paths, server.responses = [], []
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        with stamina.set_testing(True, attempts=2):
            yield server
        server.shutdown()


@pytest.fixture
def jar_installer(repository, tmp_path):
    url = f"http://user:secret@127.0.0.1:{repository.server_port}/maven"
    settings = Settings(cache=tmp_path, maven_repository=url)
    return lambda: list(install_jars(settings, ignore_progress, JAR_LIST).glob("plugins/*.jar"))


def test_concurrent_installs_download_jar_once(repository, jar_installer):
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda _: jar_installer(), range(8)))
    assert [jar.read_bytes() for [jar] in results] == [JAR] * 8
    assert repository.requested_paths == ["/maven/org/example/graph/1.0/graph-1.0-linux.jar"]


@pytest.mark.parametrize("bad_response", [(200, JAR[:5]), (200, JAR[::-1]), (503, JAR)])
def test_truncated_corrupt_or_failed_download_is_retried(repository, jar_installer, bad_response):
    repository.responses = [bad_response]
    assert [jar.read_bytes() for jar in jar_installer()] == [JAR]


@pytest.mark.parametrize(
    ("bad_response", "cause"), [((200, JAR[::-1]), "SHA-256"), ((404, JAR), "404")]
)
def test_persistent_failure_is_reported_and_not_cached(
    repository, jar_installer, tmp_path, bad_response, cause
):
    repository.responses = [bad_response] * 2
    with pytest.raises(UnavailableError, match=f"org.example:graph.*{cause}") as raised:
        jar_installer()
    assert "secret" not in str(raised.value)
    assert not list(tmp_path.rglob("*.jar"))


def test_corrupt_cached_jar_is_replaced(jar_installer):
    [jar] = jar_installer()
    jar.write_bytes(JAR[::-1])
    assert jar_installer() == [jar]
    assert jar.read_bytes() == JAR


def test_unreachable_repository_error_names_setting(tmp_path, closed_port, repository):
    settings = Settings(cache=tmp_path, maven_repository=f"http://127.0.0.1:{closed_port}")
    with pytest.raises(UnavailableError, match="PARAGONE_MAVEN_REPOSITORY"):
        install_jars(settings, ignore_progress, JAR_LIST)
