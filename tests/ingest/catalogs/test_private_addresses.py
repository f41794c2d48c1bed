"""Tests of the private address check. A second loopback server acts as the private host."""

import socket
import ssl

import pytest
import trustme

from paragone.errors import InputError
from paragone.model.records import Record
from paragone.progress import ignore_progress
from paragone.settings import Settings
from paragone_ingest.downloads import Downloader, http_client
from paragone_ingest.downloads.urls import is_public_ip
from paragone_ingest.sources.base import ReadOptions
from paragone_ingest.sources.dispatch import read_source
from tests.ingest.catalogs.factories import make_collection, make_manifest
from tests.ingest.mock_server import MockHttpServer, MockResponse, make_jpeg


@pytest.fixture
def private_server(mock_server, monkeypatch):
    monkeypatch.delenv("PARAGONE_MIRRORS")
    with MockHttpServer() as server:
        server.default_handler = lambda _: make_jpeg(1)
        yield server


@pytest.fixture
def ingest_source(tmp_path):
    def ingest_source(source):
        with Downloader(Settings(home=tmp_path / "home"), [str(source)]) as downloader:
            source_data = read_source(str(source), ReadOptions(), downloader, ignore_progress)
            return source_data, downloader.fetch_images(source_data.records, ignore_progress)

    return ingest_source


@pytest.mark.parametrize(
    "ip",
    [
        "127.0.0.1",
        "0.0.0.0",
        "10.1.2.3",
        "172.16.0.1",
        "192.168.1.1",
        "169.254.1.1",
        "100.64.0.1",
        "224.0.0.1",
        "255.255.255.255",
        "::1",
        "::",
        "fe80::1",
        "fd00::1",
        "fec0::1",
        "ff02::1",
        "::ffff:127.0.0.1",
        "::127.0.0.1",
        "64:ff9b::10.0.0.1",
        "2002:c0a8:101::1",
    ],
)
def test_loopback_private_and_multicast_ips_are_not_public(ip):
    assert not is_public_ip(ip)


@pytest.mark.parametrize("ip", ["93.184.216.34", "2606:2800:220:1::1", "64:ff9b::93.184.216.34"])
def test_global_ips_are_public(ip):
    assert is_public_ip(ip)


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "user@127.0.0.1"])
def test_remote_document_cannot_reach_private_address(
    mock_server, private_server, ingest_source, host
):
    secret = f"http://{host}:{private_server.port}/secret"
    mock_server.routes |= {
        "all": make_collection("one", secret),
        "one": make_manifest("one", secret),
    }
    source_data, (error,) = ingest_source(f"{mock_server.url}/all")
    assert "private address" in str(error)
    assert "private address" in source_data.skipped[0].reason
    assert private_server.connection_count == 0


def test_redirect_or_lookup_cannot_reach_private_address(mock_server, private_server, tmp_path):
    mock_server.routes["moved"] = MockResponse(status=302, headers={"Location": private_server.url})
    mock_server.routes["object"] = {"image": private_server.url}
    records = [Record(image=f"{mock_server.url}/{path}") for path in ("moved", "object#{image}")]
    with Downloader(Settings(home=tmp_path), [mock_server.url]) as downloader:
        for error in downloader.fetch_images(records, ignore_progress):
            assert "private address" in str(error)
    assert private_server.connection_count == 0


def test_dns_rebinding_cannot_bypass_private_address_check(mock_server, tmp_path, monkeypatch):
    try:
        private_server = MockHttpServer("127.0.0.2", mock_server.port)
    except OSError:
        pytest.skip("needs a second loopback address")
    dns_responses, original_getaddrinfo = ["127.0.0.1"], socket.getaddrinfo

    def resolve_with_rebinding(host, *args, **kwargs):
        if host == "museum.test":
            host = dns_responses.pop() if dns_responses else "127.0.0.2"
        return original_getaddrinfo(host, *args, **kwargs)

    monkeypatch.delenv("PARAGONE_MIRRORS")
    monkeypatch.setattr(socket, "getaddrinfo", resolve_with_rebinding)
    monkeypatch.setattr(http_client, "is_public_ip", lambda ip: ip == "127.0.0.1")
    mock_server.default_handler = lambda request: {"host": request.headers["Host"]}
    with private_server, Downloader(Settings(home=tmp_path), []) as downloader:
        for path in "ab":
            response = downloader.fetch_json(f"http://museum.test:{mock_server.port}/{path}")
            assert response == {"host": f"museum.test:{mock_server.port}"}
    assert private_server.connection_count == 0


@pytest.mark.parametrize("certificate_name", ["localhost", "127.0.0.1"])
def test_certificate_is_verified_against_hostname_not_pinned_ip(
    tmp_path, monkeypatch, certificate_name
):
    authority, tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert(certificate_name).configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    monkeypatch.delenv("PARAGONE_MIRRORS")
    monkeypatch.setattr(http_client, "resolve_hostname", lambda _: ("127.0.0.1",))
    with MockHttpServer(tls=tls) as tls_server:
        tls_server.default_handler = lambda _: make_jpeg(1)
        url = f"https://localhost:{tls_server.port}/a.jpg"
        with Downloader(Settings(home=tmp_path), [url]) as downloader:
            (result,) = downloader.fetch_images([Record(image=url)], ignore_progress)
    assert ("downloads/" if certificate_name == "localhost" else "certificate") in str(result)


def test_proxy_is_used_but_private_addresses_stay_blocked(
    mock_server, private_server, tmp_path, monkeypatch
):
    monkeypatch.delenv("no_proxy")
    monkeypatch.delenv("NO_PROXY", raising=False)
    monkeypatch.setenv("http_proxy", mock_server.url)
    mock_server.routes["a"] = {"through": "proxy"}
    with Downloader(Settings(home=tmp_path), []) as downloader:
        with pytest.raises(InputError, match="private address"):
            downloader.fetch_json(f"{private_server.url}/a")
        assert mock_server.connection_count == 0
        downloader.allow_origin(private_server.url)
        assert downloader.fetch_json(f"{private_server.url}/a") == {"through": "proxy"}


def test_private_host_is_allowed_by_setting(
    mock_server, private_server, ingest_source, monkeypatch
):
    monkeypatch.setenv("PARAGONE_PRIVATE_HOSTS", f"127.0.0.1:{private_server.port}")
    mock_server.routes["one"] = make_manifest("one", f"{private_server.url}/one.jpg")
    assert isinstance(ingest_source(f"{mock_server.url}/one")[1][0], str)


def test_private_host_is_allowed_when_referenced_by_local_file(
    private_server, ingest_source, write_file
):
    _, (path,) = ingest_source(
        write_file("one.json", make_manifest("one", f"{private_server.url}/one.jpg"))
    )
    assert isinstance(path, str)


def test_remote_document_cannot_reference_local_file(
    mock_server, private_server, ingest_source, write_file
):
    local = write_file("secret.jpg", make_jpeg(1))
    mock_server.routes["all"] = [
        make_manifest("uri", local.as_uri()),
        make_manifest("path", local.as_posix()),
    ]
    source_data, (missing,) = ingest_source(f"{mock_server.url}/all")
    assert "may only point to http" in source_data.skipped[0].reason
    assert source_data.records[0].image.startswith(mock_server.url)
    assert "404" in str(missing)


def test_catalog_cannot_reference_file_outside_its_directory(read_catalog, write_file, tmp_path):
    secret = tmp_path / "secret.jpg"
    secret.write_bytes(make_jpeg(1))
    inside_path = write_file("pictures/own.jpg", make_jpeg(2))
    inside_path.with_name("link.jpg").symlink_to(secret)
    outside = ["../secret.jpg", "..\\secret.jpg", str(secret), secret.as_uri(), "pictures/link.jpg"]
    images = ["pictures/own.jpg", *outside]
    source_data = read_catalog(
        write_file("all.json", [make_manifest(str(n), image) for n, image in enumerate(images)])
    )
    assert [record.image for record in source_data.records] == [str(inside_path)]
    assert ["is not inside" in skip.reason for skip in source_data.skipped] == [True] * 5
    allowed_data = read_catalog(
        write_file("one.json", make_manifest("one", secret.as_uri())), images=tmp_path
    )
    assert allowed_data.records[0].image == str(secret)


def test_credentials_are_sent_only_to_their_origin_and_not_stored(
    mock_server, private_server, ingest_source, monkeypatch
):
    monkeypatch.setenv("PARAGONE_PRIVATE_HOSTS", f"127.0.0.1:{private_server.port}")
    mock_server.routes["one"] = make_manifest("one", "one.jpg")
    mock_server.routes["one.jpg"] = MockResponse(
        status=302, headers={"Location": private_server.url}
    )
    source_data, _ = ingest_source(f"http://curator:hunter2@127.0.0.1:{mock_server.port}/one")
    assert all(request.headers["Authorization"] for request in mock_server.requests)
    assert private_server.requests[0].headers["Authorization"] is None
    assert "hunter2" not in repr(source_data)
