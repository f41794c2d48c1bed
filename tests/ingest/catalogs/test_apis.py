import time

import pytest

from paragone.errors import UnavailableError
from paragone.progress import ignore_progress
from paragone_ingest.demo.museum_collection import PAINTERS, read_museum_paintings
from paragone_ingest.downloads import rate_limiter
from tests.ingest.catalogs.factories import make_chicago_work, make_cleveland_work, make_met_work
from tests.ingest.mock_server import MockResponse, mock_museum_apis

MET_API_PATH = "collectionapi.metmuseum.org/public/collection"


@pytest.mark.parametrize("source", ["chicago:", "Chicago: Haystack"])
def test_chicago_search_paginates_past_1000_results(read_catalog, mock_server, source):
    mock_museum_apis(mock_server, chicago=[make_chicago_work(n) for n in range(1150, 0, -1)])
    source_data = read_catalog(source)
    assert (len(source_data.records), source_data.complete) == (1150, True)
    assert (
        source_data.records[0].image
        == "https://www.artic.edu/iiif/2/image-1/full/843,/0/default.jpg"
    )


def test_limit_returns_most_relevant_works_without_extra_requests(read_catalog, mock_server):
    mock_museum_apis(mock_server, chicago=[make_chicago_work(n) for n in range(500, 0, -1)])
    source_data = read_catalog("chicago:haystack", limit=200)
    assert (len(source_data.records), source_data.records[0].key) == (200, "500")
    assert (len(mock_server.requests), source_data.complete) == (2, False)


def test_search_returns_public_domain_paintings_unless_all_types_is_set(read_catalog, mock_server):
    mock_museum_apis(
        mock_server,
        chicago=[
            make_chicago_work(1),
            make_chicago_work(2, artwork_type_id=18, artwork_type_title="Print"),
            make_chicago_work(3, is_public_domain=False),
        ],
        cleveland=[
            make_cleveland_work(1),
            make_cleveland_work(2, type="Print"),
            make_cleveland_work(3, share_license_status="Copyrighted"),
        ],
        met=[
            make_met_work(1),
            make_met_work(2, classification="Prints"),
            make_met_work(3, isPublicDomain=False),
        ],
    )
    for source in ("chicago:", "cleveland:", "met:"):
        assert [record.key for record in read_catalog(source).records] == ["1"]
        assert [record.key for record in read_catalog(source, all_types=True).records] == ["1", "2"]
        assert not read_catalog(f"{source}nothing & less").records


def test_failed_page_keeps_records_from_earlier_pages(read_catalog, mock_server):
    mock_museum_apis(mock_server, cleveland=[make_cleveland_work(n) for n in range(250)])
    assert len(read_catalog("cleveland:poplars").records) == 250
    path, search = mock_server.paths[0], mock_server.routes[mock_server.paths[0]]
    mock_server.routes[path] = lambda r: (
        MockResponse(status=403) if r.query["skip"] == "200" else search(r)
    )
    source_data = read_catalog("cleveland:poplars")
    assert (len(source_data.records), source_data.complete) == (200, False)
    assert "403" in source_data.skipped[0].reason


def test_chicago_search_excludes_works_that_lack_a_word(read_catalog, mock_server):
    works = [make_chicago_work(1), make_chicago_work(2, "Edgar Degas", "French, 1834–1917")]
    mock_museum_apis(mock_server, chicago=works)
    for options in ({}, {"limit": 10}):
        records = read_catalog("chicago:degas haystack", **options).records
        assert [record.key for record in records] == ["2"]


def test_withdrawn_met_ids_leave_source_complete(read_catalog, mock_server):
    mock_museum_apis(mock_server, met=[make_met_work(1)], withdrawn_met_ids=[7, 8])
    source_data = read_catalog("met:wheat")
    assert (len(source_data.records), source_data.skipped, source_data.complete) == (1, [], True)
    assert source_data.left_out == {"withdrawn by the museum": 2}


def test_met_block_pauses_requests_until_it_is_lifted(read_catalog, mock_server, monkeypatch):
    monkeypatch.setattr(rate_limiter, "BLOCK_PAUSES_SECONDS", (0.05, 0.1, 0.4))
    mock_museum_apis(mock_server, met=[make_met_work(n) for n in (1, 2, 3)])
    request_times = []

    def block_for_300_ms(_):
        request_times.append(time.monotonic())
        is_blocked = request_times[-1] < request_times[0] + 0.3
        return MockResponse("<html>", 403) if is_blocked else make_met_work(2)

    mock_server.routes[f"{MET_API_PATH}/v1/objects/2"] = block_for_300_ms
    source_data = read_catalog("met:wheat")
    assert ([r.key for r in source_data.records], source_data.complete) == (["1", "2", "3"], True)
    assert len(request_times) <= 4


def test_lasting_met_block_ends_search_and_next_run_resumes(read_catalog, mock_server, monkeypatch):
    monkeypatch.setattr(rate_limiter, "BLOCK_PAUSES_SECONDS", (0.01,))
    mock_museum_apis(mock_server, met=[make_met_work(n) for n in (1, 2, 3)])
    blocked = MockResponse("<html>", 403)
    mock_server.routes[f"{MET_API_PATH}/v1/objects/2"] = (blocked, blocked, make_met_work(2))
    first = read_catalog("met:wheat")
    assert ([record.key for record in first.records], first.complete) == (["1"], False)
    assert ["still returns 403" in skipped.reason for skipped in first.skipped] == [True]
    request_count = len(mock_server.requests)
    assert read_catalog("met:wheat").complete
    assert mock_server.paths[request_count:] == [
        f"{MET_API_PATH}/v1.1/search",
        f"{MET_API_PATH}/v1/objects/2",
        f"{MET_API_PATH}/v1/objects/3",
    ]


@pytest.mark.parametrize("response", [MockResponse(status=410), "<html>", {"message": "moved"}])
def test_invalid_search_response_raises_unavailable_error(read_catalog, mock_server, response):
    mock_server.default_handler = lambda _: response
    with pytest.raises(UnavailableError, match=r"metmuseum\.org"):
        read_catalog("met:wheat")


def test_demo_keeps_autograph_works_and_normalizes_artist_names(mock_server, downloader):
    mock_museum_apis(
        mock_server,
        chicago=[
            make_chicago_work(1, "Hilaire Germain Edgar Degas", "French, 1834–1917"),
            make_chicago_work(2, "Homer Dodge Martin", "American, 1836–1897"),
            make_chicago_work(3, artist_display="Follower of Claude Monet\nFrench, 1840–1926"),
        ],
        cleveland=[make_cleveland_work(1, "Edgar Degas (French, 1834–1917)")],
        met=[make_met_work(1)],
    )
    source_data = read_museum_paintings(downloader, ignore_progress)
    assert [(r.catalog, r.makers[0].name, r.makers[0].born) for r in source_data.records] == [
        ("cleveland", "Edgar Degas", 1834),
        ("chicago", "Edgar Degas", 1834),
        ("met", "Vincent van Gogh", 1853),
    ]
    request_count = len(mock_server.requests)
    assert all(
        isinstance(path, str)
        for path in downloader.fetch_images(source_data.records, ignore_progress)
    )
    assert len(mock_server.requests) == request_count


def test_demo_skips_museum_whose_images_are_forbidden(mock_server, downloader):
    works = [
        make_chicago_work(10 * number + copy, painter.name, f"{painter.born}–{painter.died}")
        for number, painter in enumerate(PAINTERS)
        for copy in range(4)
    ]
    mock_museum_apis(mock_server, chicago=works, cleveland=[make_cleveland_work(1)])
    image_handler = mock_server.default_handler
    mock_server.default_handler = lambda r: (
        MockResponse("<html>", 403) if "artic" in r.path else image_handler(r)
    )
    source_data = read_museum_paintings(downloader, ignore_progress)
    assert [record.catalog for record in source_data.records] == ["cleveland"]
    assert "Chicago" in source_data.notes[0]
    assert sum("iiif" in path for path in mock_server.paths) == 4


def test_demo_raises_when_all_museums_are_unreachable(mock_server, downloader):
    mock_server.__exit__()
    with pytest.raises(UnavailableError, match="No museum API returned a painting"):
        read_museum_paintings(downloader, ignore_progress)
