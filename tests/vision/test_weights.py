"""Test weight downloads against a local mock of the Hugging Face Hub."""

import hashlib
import re
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import pytest
import safetensors.numpy
from huggingface_hub import constants

from paragone.errors import UnavailableError
from paragone.vision.weights import PartialWeights, Weights, hash_tensors

CONTENT = b"weights" * 10
WEIGHTS = Weights("maker/model", "a" * 40, "model.bin", hashlib.sha256(CONTENT).hexdigest())
USED_TENSORS = {"features.0": np.float32([[1, 2], [3, 4]]), "features.1": np.float32([5])}
CHECKPOINT = safetensors.numpy.save(USED_TENSORS | {"classifier": np.ones(1000, np.float32)})
PARTIAL_WEIGHTS = PartialWeights(WEIGHTS, "features", hash_tensors(USED_TENSORS))


class MockHubHandler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.requests += 1
        self.send_response(self.server.status)
        self.send_header("X-Repo-Commit", WEIGHTS.revision)
        self.send_header("ETag", WEIGHTS.sha256)
        self.send_header("Content-Length", len(self.select_content()))
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        self.server.sent_bytes.append(self.wfile.write(self.select_content()))

    def select_content(self):
        if byte_range := re.fullmatch(r"bytes=(\d+)-(\d+)", self.headers.get("Range", "")):
            return self.server.content[int(byte_range[1]) : int(byte_range[2]) + 1]
        return self.server.content

    def log_message(self, *_):
        pass


@pytest.fixture
def mock_hub(tmp_path, monkeypatch):
    with HTTPServer(("127.0.0.1", 0), MockHubHandler) as server:
        server.content, server.status, server.requests = CONTENT, 200, 0
        server.sent_bytes = []
        url = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setattr(constants, "ENDPOINT", url)
        monkeypatch.setattr(
            constants,
            "HUGGINGFACE_CO_URL_TEMPLATE",
            url + "/{repo_id}/resolve/{revision}/{filename}",
        )
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def test_cached_weights_send_no_requests(mock_hub):
    WEIGHTS.fetch_file()
    mock_hub.requests = 0
    assert WEIGHTS.fetch_file().read_bytes() == CONTENT
    assert mock_hub.requests == 0


def test_corrupt_cached_file_is_downloaded_again(mock_hub):
    WEIGHTS.fetch_file().write_bytes(CONTENT[:9])
    assert WEIGHTS.fetch_file().read_bytes() == CONTENT


def test_corrupt_download_is_rejected_and_retry_succeeds(mock_hub):
    mock_hub.content = CONTENT.upper()
    with pytest.raises(UnavailableError, match="corrupt"):
        WEIGHTS.fetch_file()
    mock_hub.content = CONTENT
    assert WEIGHTS.fetch_file().read_bytes() == CONTENT


def test_http_403_error_names_the_model(mock_hub):
    mock_hub.status = 403
    with pytest.raises(UnavailableError, match="maker/model cannot be fetched"):
        WEIGHTS.fetch_file()


def test_partial_weights_download_only_used_tensors_once(mock_hub, tmp_path):
    mock_hub.content = CHECKPOINT
    np.testing.assert_equal(PARTIAL_WEIGHTS.fetch_tensors(tmp_path), USED_TENSORS)
    assert sum(mock_hub.sent_bytes) == len(CHECKPOINT) - 4000
    mock_hub.status = 403
    np.testing.assert_equal(PARTIAL_WEIGHTS.fetch_tensors(tmp_path), USED_TENSORS)


def test_partial_weights_are_read_from_a_cached_whole_file(mock_hub, tmp_path):
    WEIGHTS.fetch_file().write_bytes(CHECKPOINT)
    mock_hub.status = 403
    np.testing.assert_equal(PARTIAL_WEIGHTS.fetch_tensors(tmp_path), USED_TENSORS)


def test_corrupt_partial_download_is_rejected_and_corrupt_cache_is_replaced(mock_hub, tmp_path):
    mock_hub.content = CHECKPOINT[:-1] + b"?"
    with pytest.raises(UnavailableError, match="corrupt"):
        PARTIAL_WEIGHTS.fetch_tensors(tmp_path)
    mock_hub.content = CHECKPOINT
    PARTIAL_WEIGHTS.fetch_tensors(tmp_path)
    [cached_path] = tmp_path.glob("models/*.safetensors")
    cached_path.write_bytes(cached_path.read_bytes()[:-3])
    np.testing.assert_equal(PARTIAL_WEIGHTS.fetch_tensors(tmp_path), USED_TENSORS)
