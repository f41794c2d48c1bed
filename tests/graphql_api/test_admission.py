"""Behaviour under overload, on a real uvicorn server in a thread, with a short timeout."""

import json
import re
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, contextmanager, suppress
from itertools import islice

import httpx
import pytest
import uvicorn

from paragone import Collection
from paragone.cancellation import OperationCancelled, check_cancelled
from paragone.stores.graph.lazy_database import LazyDatabase
from paragone_graphql import limits
from paragone_graphql.admission import WorkQueue
from paragone_graphql.app import create_app
from paragone_graphql.http_protocol import BoundedHttpProtocol

HEAVY_REQUEST = {
    "query": "{ paintings(first: 170) { nodes { similar(first: 1000) { totalCount }}}}"
}
TRIVIAL_REQUEST = {"query": "{ edition { number } }"}


@contextmanager
def run_in_thread(collection):
    config = uvicorn.Config(
        create_app(collection, "token"), http=BoundedHttpProtocol, log_config=None
    )
    server = uvicorn.Server(config)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        try:
            with httpx.Client(base_url=url, timeout=30, trust_env=False) as http_client:
                yield http_client
        finally:
            server.should_exit = server.force_exit = True
            thread.join()


@pytest.fixture
def client(collection):
    with run_in_thread(collection.pinned()) as http_client:
        yield http_client


class SearchGate:
    """Delays each batch of searches until `is_open` is set, as a large collection would."""

    def __init__(self):
        self.is_open, self.started, self.cancelled = (threading.Event() for _ in range(3))

    def wait_until_open(self):
        self.started.set()
        try:
            while not self.is_open.wait(0.01):
                check_cancelled()
        except OperationCancelled:
            self.cancelled.set()
            raise


@pytest.fixture
def search_gate(monkeypatch):
    gate, find_similar = SearchGate(), Collection.similar_for_each

    def find_similar_when_open(collection, searches):
        gate.wait_until_open()
        return find_similar(collection, searches)

    monkeypatch.setattr(Collection, "similar_for_each", find_similar_when_open)
    yield gate
    gate.is_open.set()


def open_connection(client, data=b""):
    connection = socket.create_connection((client.base_url.host, client.base_url.port), timeout=10)
    connection.sendall(data)
    return connection


def build_post(body, length=None, content_type="application/json"):
    headers = (
        f"Host: localhost\r\nContent-Type: {content_type}\r\nContent-Length: {length or len(body)}"
    )
    return f"POST /graphql HTTP/1.1\r\n{headers}\r\n\r\n{body}".encode()


def read_until_closed(connection):
    """Raise TimeoutError if the server leaves `connection` open."""
    received = b""
    with connection, suppress(ConnectionError):
        while chunk := connection.recv(65536):
            received += chunk
    return received


def wait_until_idle(client, queue):
    deadline, headers = time.monotonic() + 10, {"Authorization": "Bearer token"}
    while f'jobs{{queue="{queue}"}} 0.0' not in client.get("/metrics", headers=headers).text:
        assert time.monotonic() < deadline, "The cancelled request still occupies its thread."


def test_excess_is_refused_at_once_while_cheap_requests_are_answered(client, search_gate):
    def post_heavy_query(address):
        return client.post("/graphql", json=HEAVY_REQUEST, headers={"X-Forwarded-For": address})

    with ThreadPoolExecutor(12) as pool:
        accepted = []
        for address in ("192.0.2.1", "192.0.2.2"):
            futures = [pool.submit(post_heavy_query, address) for _ in range(6)]
            refused = list(islice(as_completed(futures), 4))
            assert {future.result().status_code for future in refused} == {429}
            accepted += set(futures).difference(refused)
        response = post_heavy_query("192.0.2.3")
        assert (response.status_code, response.headers["retry-after"]) == (503, "5")
        assert response.json()["errors"][0]["extensions"] == {"code": "OVERLOADED"}
        assert client.post("/graphql", json=TRIVIAL_REQUEST).json()["data"]["edition"]
        assert client.get("/health").status_code == 200
        search_gate.is_open.set()
        assert [list(future.result().json()) for future in accepted] == [["data"]] * 4
    assert post_heavy_query("192.0.2.3").status_code == 200


def test_query_is_cancelled_on_timeout(client, search_gate, monkeypatch):
    monkeypatch.setattr(limits, "TIMEOUT_SECONDS", 1)
    assert "time limit" in client.post("/graphql", json=HEAVY_REQUEST).text
    assert search_gate.cancelled.wait(10)
    wait_until_idle(client, "heavy")


def test_review_that_gives_up_on_starting_neo4j_is_never_stored(collection, monkeypatch):
    has_started, connect = threading.Event(), LazyDatabase._open_connection

    def open_when_started(database, progress):
        has_started.wait(30)
        return connect(database, progress)

    monkeypatch.setattr(limits, "TIMEOUT_SECONDS", 1.5)
    painting_id, review_count = collection.paintings(first=1)[0].id, collection.reviews().total
    body = {"query": f'mutation {{ hidePainting(painting: "{painting_id}") {{ id }} }}'}
    headers = {"Authorization": "Bearer token"}
    with Collection(collection.home, collection.settings) as starting:
        pinned = starting.pinned()
        starting.database.connection.close()
        monkeypatch.setattr(starting.database, "_checked_connection", None)
        monkeypatch.setattr(LazyDatabase, "_open_connection", open_when_started)
        with run_in_thread(pinned) as client:
            response = client.post("/graphql", json=body, headers=headers)
            assert (response.status_code, "still starting" in response.text) == (503, True)
            has_started.set()
            wait_until_idle(client, "reviews")
    assert collection.reviews().total == review_count


def test_query_is_cancelled_on_disconnect(client, search_gate):
    with open_connection(client, build_post(json.dumps(HEAVY_REQUEST))):
        assert search_gate.started.wait(10)
    assert search_gate.cancelled.wait(10)


def test_slow_clients_are_disconnected(client, monkeypatch):
    monkeypatch.setattr(limits, "TIMEOUT_SECONDS", 0.3)
    request = b"GET /typo HTTP/1.1\r\nHost: localhost\r\n"
    prefixes = b"", request, request + b"\r\n" + request, build_post("{", length=100)
    connections = [open_connection(client, prefix) for prefix in prefixes]
    statuses = [read_until_closed(connection)[9:12] for connection in connections]
    assert statuses == [b"", b"", b"404", b"408"]


def test_oldest_idle_connection_is_evicted(client, monkeypatch):
    monkeypatch.setattr(limits, "MAX_IDLE_CONNECTIONS", 2)
    with open_connection(client) as oldest, open_connection(client):
        assert client.post("/graphql", json=TRIVIAL_REQUEST).status_code == 200
        assert read_until_closed(oldest) == b""


def test_oversized_headers_are_disconnected(client):
    with open_connection(client, b"GET / HTTP/1.1\r\nCookie: ") as connection:
        with suppress(ConnectionError):
            connection.sendall(b"x" * limits.MAX_HEADER_BYTES)
        assert read_until_closed(connection) == b""


def test_excess_upload_is_refused_before_its_body_is_sent(client):
    request = build_post("", limits.MAX_UPLOAD_BYTES, "multipart/form-data; boundary=x")
    with ExitStack() as stack:
        for _ in range(2):
            stack.enter_context(open_connection(client, request))
            assert client.post("/graphql", json=TRIVIAL_REQUEST).status_code == 200
        assert stack.enter_context(open_connection(client, request)).recv(12).endswith(b"429")


def test_connection_is_reusable_after_refused_body_is_discarded(client):
    request = build_post(" " * (limits.MAX_REQUEST_BYTES + 1))
    request += b"GET /typo HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n"
    responses = read_until_closed(open_connection(client, request))
    assert re.findall(rb"HTTP/1.1 (\d+)", responses) == [b"413", b"404"]


def test_queue_alternates_between_oldest_and_cheapest_and_releases_cancelled_cost():
    queue, order = WorkQueue("test", thread_count=1), []
    has_started, is_open = threading.Event(), threading.Event()
    queue.submit("client", 0, lambda: (has_started.set(), is_open.wait()))
    assert has_started.wait(10)
    for _ in range(5):
        assert queue.submit("client", limits.MAX_COST, lambda: order.append("cancelled")).cancel()
    costs = 7, 9, 8, 2, 3, 1
    futures = [queue.submit("client", cost, lambda c=cost: order.append(c)) for cost in costs]
    is_open.set()
    list(as_completed(futures, timeout=10))
    assert order == [7, 1, 9, 2, 8, 3]
