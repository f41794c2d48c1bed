import gzip
import threading
from email.utils import formatdate

import pytest

from paragone.errors import LimitError, ParagoneError, UnavailableError
from paragone.model.records import Record
from paragone.progress import ignore_progress
from paragone.settings import Settings
from paragone_ingest.downloads import Downloader, rate_limiter, resumable_download
from tests.ingest.mock_server import MockResponse, make_jpeg

JPEG = make_jpeg(1)
IMAGE_URL = "https://museum.test/a.jpg"


def fetch_images(downloader, *images):
    return downloader.fetch_images([Record(image=image) for image in images], ignore_progress)


class FakeClock:
    """Replaces `time` and the shutdown event, so that waits advance `now` without sleeping."""

    def __init__(self):
        self.now = 0.0

    def monotonic(self):
        return self.now

    def time(self):
        return 1_800_000_000 + self.now

    def wait(self, seconds):
        self.now += seconds


@pytest.fixture
def clock(monkeypatch):
    clock = FakeClock()
    monkeypatch.setattr(rate_limiter, "time", clock)
    original_init = rate_limiter.HostRateLimiter.__init__
    monkeypatch.setattr(
        rate_limiter.HostRateLimiter,
        "__init__",
        lambda self, host, _: original_init(self, host, clock),
    )
    return clock


def test_image_is_fetched_once_across_records_and_runs(mock_server, tmp_path):
    mock_server.routes["museum.test/a.jpg"] = JPEG
    for _ in range(2):
        with Downloader(Settings(home=tmp_path), []) as downloader:
            first, second = fetch_images(downloader, IMAGE_URL, IMAGE_URL)
        assert first == second
        assert first.startswith("downloads/")
        assert (tmp_path / first).read_bytes() == JPEG
    assert mock_server.paths == ["museum.test/a.jpg"]


def test_local_path_is_unchanged_and_missing_image_returns_error(downloader, tmp_path):
    path, missing = fetch_images(downloader, "/pictures/a.jpg", None)
    assert path == "/pictures/a.jpg"
    assert "has no image" in str(missing)
    assert not (tmp_path / "home").exists()


def test_non_persistent_downloader_leaves_no_files(mock_server, tmp_path):
    mock_server.routes["museum.test/a.json"] = {"a": 1}
    with Downloader(Settings(home=tmp_path / "home"), [], persist=False) as downloader:
        cached_path, _ = downloader.fetch_document("https://museum.test/a.json")
        assert cached_path.read_text() == '{"a": 1}'
    assert not cached_path.exists()
    assert not (tmp_path / "home").exists()


@pytest.mark.parametrize(
    ("response", "cause"),
    [
        (MockResponse(status=403), "403 Forbidden"),
        (MockResponse(status=404), "404 Not Found"),
        (MockResponse(status=500), "500 Internal Server Error"),
        (
            MockResponse("<!doctype html><HTML>Sign in", headers={"Content-Type": "image/jpeg"}),
            "web page",
        ),
        (MockResponse(b""), "empty"),
        (MockResponse(JPEG[:-40]), "truncated"),
        (MockResponse(JPEG, truncate_at=100), "cannot be reached"),
        (MockResponse(JPEG, headers={"Content-Encoding": "gzip"}), "cannot be reached"),
        (MockResponse(status=302, headers={"Location": "/museum.test/a.jpg"}), "404"),
        (MockResponse(status=302, headers={"Location": "a.jpg"}), "redirects more than"),
        (MockResponse(status=302, headers={"Location": "file:///etc/hosts"}), "not an http"),
        (MockResponse(status=302, headers={"Location": "https://a:port/"}), "cannot be reached"),
    ],
)
def test_failed_download_affects_one_record_and_is_not_cached(
    mock_server, downloader, response, cause
):
    mock_server.routes |= {"museum.test/a.jpg": response, "museum.test/b.jpg": JPEG}
    error, cached_path = fetch_images(downloader, IMAGE_URL, "https://museum.test/b.jpg")
    assert isinstance(error, ParagoneError)
    assert cause in str(error)
    assert isinstance(cached_path, str)
    mock_server.routes["museum.test/a.jpg"] = JPEG
    assert isinstance(fetch_images(downloader, IMAGE_URL)[0], str)


@pytest.mark.parametrize("url", ["https://", "http://a:99999/x", "https://a\0b/x"])
def test_malformed_url_returns_error(downloader, url):
    assert "not an http" in str(fetch_images(downloader, url)[0])


def test_5xx_response_is_retried_and_403_is_not(mock_server, downloader):
    mock_server.routes["museum.test/a.jpg"] = (
        MockResponse(status=503),
        MockResponse(status=502),
        JPEG,
    )
    mock_server.routes["museum.test/b.jpg"] = (MockResponse(status=403), JPEG)
    retried, forbidden = fetch_images(downloader, IMAGE_URL, "https://museum.test/b.jpg")
    assert isinstance(retried, str)
    assert "403" in str(forbidden)


@pytest.mark.parametrize("retry_after", ["40", formatdate(1_800_000_040, usegmt=True)])
def test_retry_after_header_delays_retry(mock_server, clock, downloader, retry_after):
    request_times = []
    rate_limited = MockResponse(status=429, headers={"Retry-After": retry_after})
    mock_server.routes["museum.test/a.jpg"] = (
        rate_limited,
        lambda _: request_times.append(clock.now) or JPEG,
    )
    assert isinstance(fetch_images(downloader, IMAGE_URL)[0], str)
    assert request_times == [40]


def test_long_retry_after_blocks_further_requests_to_host(mock_server, clock, downloader):
    mock_server.routes["museum.test/a.jpg"] = MockResponse(
        status=429, headers={"Retry-After": "3600"}
    )
    assert "another 3600 s" in str(fetch_images(downloader, IMAGE_URL)[0])
    assert "another 3600 s" in str(fetch_images(downloader, "https://museum.test/b.jpg")[0])
    assert len(mock_server.requests) == 1


def test_rate_limited_host_gets_one_request_per_interval(
    mock_server, clock, downloader, monkeypatch
):
    monkeypatch.setitem(rate_limiter.HOST_RATE_LIMITS, "127.0.0.1", (1, 1.0))
    request_times = []
    mock_server.default_handler = lambda _: request_times.append(clock.now) or JPEG
    fetch_images(downloader, *(f"https://museum.test/{n}.jpg" for n in range(5)))
    assert request_times == [0, 1, 2, 3, 4]


def test_four_images_are_fetched_concurrently_per_host(mock_server, downloader):
    barrier = threading.Barrier(4)
    mock_server.default_handler = lambda _: (barrier.wait(timeout=20), JPEG)[1]
    paths = fetch_images(downloader, *(f"https://museum.test/{n}.jpg" for n in range(8)))
    assert all(isinstance(path, str) for path in paths)


def test_unreachable_host_opens_circuit_breaker(mock_server, downloader):
    mock_server.__exit__()
    errors = fetch_images(downloader, *(f"https://museum.test/{n}.jpg" for n in range(40)))
    assert "consecutive requests" in str(errors[-1])


def test_browser_challenge_opens_circuit_breaker(mock_server, downloader):
    mock_server.default_handler = lambda _: MockResponse(
        "<html>", 403, {"cf-mitigated": "challenge"}
    )
    fetch_images(downloader, *(f"https://museum.test/{n}.jpg" for n in range(40)))
    assert len(mock_server.requests) < 20


def handle_range_request(request, content=JPEG, etag='"1"'):
    if request.headers["If-Range"] != etag:
        return MockResponse(content, headers={"ETag": etag})
    start = int(request.headers["Range"].removeprefix("bytes=").rstrip("-"))
    content_range = f"bytes {start}-{len(content) - 1}/{len(content)}"
    return MockResponse(content[start:], 206, {"ETag": etag, "Content-Range": content_range})


def test_interrupted_download_resumes_in_next_run(mock_server, tmp_path):
    truncated = MockResponse(JPEG, headers={"ETag": '"1"'}, truncate_at=300)
    mock_server.routes["museum.test/a.jpg"] = (
        truncated,
        MockResponse(status=403),
        handle_range_request,
    )
    for _ in range(2):
        with Downloader(Settings(home=tmp_path), []) as downloader:
            (path,) = fetch_images(downloader, IMAGE_URL)
    assert mock_server.requests[-1].headers["Range"] == "bytes=300-"
    assert (tmp_path / path).read_bytes() == JPEG


@pytest.mark.parametrize(
    "responses",
    [
        (lambda request: handle_range_request(request, make_jpeg(2), '"2"'),),
        (MockResponse(status=416), make_jpeg(2)),
    ],
)
def test_interrupted_download_restarts_if_resource_changed(
    mock_server, downloader, tmp_path, responses
):
    mock_server.routes["museum.test/a.jpg"] = (
        MockResponse(JPEG, headers={"ETag": '"1"'}, truncate_at=300),
        *responses,
    )
    (path,) = fetch_images(downloader, IMAGE_URL)
    assert (tmp_path / "home" / path).read_bytes() == make_jpeg(2)


def test_document_is_revalidated_with_etag(mock_server, downloader):
    def handle_conditional_request(request):
        unchanged = request.headers["If-None-Match"] == '"1"'
        return (
            MockResponse(status=304)
            if unchanged
            else MockResponse({"v": 1}, headers={"ETag": '"1"'})
        )

    mock_server.routes["museum.test/a"] = (
        handle_conditional_request,
        handle_conditional_request,
        {"v": 2},
    )
    assert [downloader.fetch_json("https://museum.test/a")["v"] for _ in range(3)] == [1, 1, 2]
    assert mock_server.requests[1].headers["If-None-Match"] == '"1"'


@pytest.mark.parametrize(
    "response",
    [
        MockResponse(b"0" * 2000),
        MockResponse(gzip.compress(b"0" * 2000), headers={"Content-Encoding": "gzip"}),
    ],
)
def test_download_over_size_limit_is_rejected(mock_server, downloader, monkeypatch, response):
    monkeypatch.setattr(resumable_download, "MAX_BYTES", 1000)
    mock_server.routes["museum.test/a"] = response
    with pytest.raises(LimitError):
        downloader.fetch_document("https://museum.test/a")


def test_document_without_validator_is_not_cached(mock_server, tmp_path):
    mock_server.routes |= {
        "museum.test/a": {},
        "museum.test/b": MockResponse({}, headers={"ETag": '"é"'}),
    }
    for _ in range(2):
        with Downloader(Settings(home=tmp_path), []) as downloader:
            cached_paths = [
                downloader.fetch_document(f"https://museum.test/{name}")[0] for name in "ab"
            ]
    assert [cached_path.exists() for cached_path in cached_paths] == [False, True]


def test_images_share_one_lookup_document_request(mock_server, downloader):
    mock_server.routes["api.test/all"] = {f"n{n}": f"https://museum.test/{n}" for n in range(32)}
    mock_server.default_handler = lambda _: JPEG
    paths = fetch_images(downloader, *(f"https://api.test/all#{{n{n}}}" for n in range(32)))
    assert len({path for path in paths if isinstance(path, str)}) == 32
    assert mock_server.paths.count("api.test/all") == 1


def test_html_response_to_json_request_is_not_cached(mock_server, downloader):
    mock_server.routes["museum.test/a"] = ("<html>Checking your browser", {"a": 1})
    with pytest.raises(UnavailableError, match="did not return a JSON object"):
        downloader.fetch_json("https://museum.test/a", max_age=100)
    assert downloader.fetch_json("https://museum.test/a", max_age=100) == {"a": 1}


def test_image_lookup_is_cached(mock_server, downloader):
    mock_server.routes |= {
        "api.test/1": {"data": {"id": "a"}},
        "api.test/2": {},
        "museum.test/a.jpg": JPEG,
    }
    images = [f"https://api.test/{n}#https://museum.test/{{data.id}}.jpg" for n in (1, 2)]
    for _ in range(2):
        image_path, missing = fetch_images(downloader, *images)
    assert isinstance(image_path, str)
    assert "has no image for" in str(missing)
    assert sorted(mock_server.paths) == ["api.test/1", "api.test/2", "museum.test/a.jpg"]
