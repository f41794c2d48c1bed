"""Kill the ingest, the server and Neo4j at random times during concurrent queries and reviews."""

import multiprocessing
import random
import shutil
import threading
import time
from contextlib import ExitStack, suppress

import httpx
import psutil
import pytest

from paragone import Collection
from paragone.home import Home
from paragone.progress import ignore_progress
from paragone.settings import Settings
from paragone_ingest.pipeline import run_ingest
from paragone_ingest.record_merge import IngestOptions
from paragone_ingest.verification import verify_home
from tests.fixtures import run_server

STATE_QUERY = """{
    paintings(first: 30) { totalCount nodes { id similar(first: 2) { nodes { id } } } }
    artists { nodes { id degree suggestedInfluences { nodes { id } } } } }"""
REVIEW_MUTATION = """mutation ($one: ID!, $other: ID!) {
    addInfluence(influenced: $one, influencer: $other) { id } }"""


class TrafficGenerator(threading.Thread):
    """Sends queries and reviews in a loop, recording successful responses and error codes."""

    def __init__(self, server, artists):
        super().__init__(daemon=True)
        self.server, self.artists = server, artists
        self.query_results = []
        self.reviews = []
        self.error_codes = set()
        self.stop_event = threading.Event()

    def run(self):
        while not self.stop_event.wait(0.4):
            with suppress(httpx.TransportError, RuntimeError):
                self.record_response(self.query_results, self.server.post_query(STATE_QUERY))
                self.record_response(
                    self.reviews,
                    self.server.post_query(REVIEW_MUTATION, as_owner=True, **self.artists),
                )

    def record_response(self, results, response):
        self.error_codes |= {error["extensions"]["code"] for error in response.get("errors", ())}
        if "errors" not in response:
            results.append(response["data"])


def find_neo4j_processes(home):
    processes = psutil.process_iter(["name", "cmdline"])
    return [
        p for p in processes if p.info["name"] == "java" and str(home) in str(p.info["cmdline"])
    ]


def start_ingest(options, settings):
    """Fork an ingest with its imports preloaded, so that a kill interrupts work, not imports."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["paragone_ingest.pipeline", "sklearn.decomposition"])
    process = context.Process(target=run_ingest, args=[options, settings])
    process.start()
    return process


KILL_TARGETS = ["ingest"] * 36 + ["server"] * 4 + ["neo4j"] * 10
KILL_SCHEDULES = [
    pytest.param(0, ["ingest"] * 3 + ["server"], id="short"),
    *(pytest.param(n, KILL_TARGETS, marks=pytest.mark.slow, id=f"batch {n}") for n in range(1, 5)),
]


@pytest.mark.parametrize(("seed", "kill_targets"), KILL_SCHEDULES)
def test_killed_processes_lose_no_reviews_and_mix_no_editions(
    seed, kill_targets, tmp_path, demo_server, demo_directory
):
    rng, source_directory = random.Random(seed), tmp_path / "paintings"
    settings = Settings(home=tmp_path / "home", neo4j_linger=0)
    shutil.copytree(Home.open(demo_server.home).features, Home.create(settings.home).features)
    options = IngestOptions(sources=[str(source_directory)], prune=True, force=True)
    *fixed_directories, toggled_directory = sorted(
        path for path in demo_directory.iterdir() if path.is_dir()
    )[:4]
    for artist_directory in fixed_directories:
        shutil.copytree(artist_directory, source_directory / artist_directory.name)

    def toggle_artist():
        if (source_directory / toggled_directory.name).exists():
            shutil.rmtree(source_directory / toggled_directory.name)
        else:
            shutil.copytree(toggled_directory, source_directory / toggled_directory.name)

    def ingest_and_query():
        run_ingest(options, settings)
        return server.query_data(STATE_QUERY)

    with ExitStack() as servers:
        server = servers.enter_context(
            run_server("serve", settings.home, {"PARAGONE_NEO4J_LINGER": "10"})
        )
        expected_by_count = {24: ingest_and_query()}
        toggle_artist()
        expected_by_count[32] = ingest_and_query()
        one, other, _ = (artist["id"] for artist in expected_by_count[24]["artists"]["nodes"])
        traffic = TrafficGenerator(server, {"one": one, "other": other})
        traffic.start()
        toggle_artist()
        timed_process, start = start_ingest(options, settings), time.monotonic()
        timed_process.join()
        duration = time.monotonic() - start
        pending_targets = rng.sample(kill_targets, len(kill_targets))
        while pending_targets:
            if (
                server.query_data(STATE_QUERY)
                == expected_by_count[len(list(source_directory.glob("*/*.jpg")))]
            ):
                toggle_artist()
            ingest_process = start_ingest(options, settings)
            ingest_process.join(rng.uniform(0, duration))
            if not ingest_process.is_alive():
                assert ingest_process.exitcode == 0
                duration *= 0.8
                continue
            match pending_targets.pop():
                case "ingest":
                    ingest_process.kill()
                case "server":
                    server.process.kill()
                    traffic.server = server = servers.enter_context(
                        run_server("serve", settings.home)
                    )
                case "neo4j":
                    [neo4j] = find_neo4j_processes(settings.home)
                    neo4j.kill()
                    while not server.client.get("/health").is_success:
                        time.sleep(1)
            ingest_process.join()
            duration *= 1.03
        traffic.stop_event.set()
        traffic.join()

        assert ingest_and_query() == expected_by_count[len(list(source_directory.glob("*/*.jpg")))]
        assert verify_home(settings, ignore_progress).problems == []
        with Collection(Home.open(settings.home), settings) as collection:
            stored_review_ids = {review.id for review in collection.reviews(first=None)}
    # On a slow machine, a Neo4j restart may exceed the request timeout.
    assert traffic.reviews and traffic.error_codes <= {"UNAVAILABLE", "LIMIT_EXCEEDED"}
    assert {review["addInfluence"]["id"] for review in traffic.reviews} <= stored_review_ids
    assert [
        result for result in traffic.query_results if result not in expected_by_count.values()
    ] == []
