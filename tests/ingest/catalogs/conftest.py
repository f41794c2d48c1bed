import json

import pytest
import stamina

from paragone.progress import ignore_progress
from paragone.settings import Settings
from paragone_ingest.downloads import Downloader
from paragone_ingest.sources.base import ReadOptions
from paragone_ingest.sources.dispatch import read_source
from tests.ingest.mock_server import MockHttpServer


@pytest.fixture(autouse=True)
def mock_server(monkeypatch):
    """A mock server that receives every request, with retry backoff disabled."""
    with MockHttpServer() as server, stamina.set_testing(True, attempts=99, cap=True):
        monkeypatch.setenv("PARAGONE_MIRRORS", server.mirrors)
        monkeypatch.setenv("no_proxy", "*")
        yield server


@pytest.fixture
def downloader(mock_server, tmp_path):
    with Downloader(Settings(home=tmp_path / "home"), []) as downloader:
        yield downloader


@pytest.fixture
def read_catalog(mock_server, tmp_path):
    def read_catalog(source, **options):
        with Downloader(Settings(home=tmp_path / "home"), [str(source)]) as downloader:
            return read_source(str(source), ReadOptions(**options), downloader, ignore_progress)

    return read_catalog


@pytest.fixture
def write_file(tmp_path):
    def write_file(name, content):
        path = tmp_path / "catalog" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        content = json.dumps(content) if isinstance(content, dict | list) else content
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write_file
