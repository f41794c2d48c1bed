"""Latency of a trivial request, and the server's memory, under the costliest accepted load."""

import json
import random
import shutil
import threading
import time
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import httpx
import numpy as np
import psutil
from PIL import Image

from benchmarks.harness import (
    BenchmarkConfig,
    GraphQLClient,
    find_home_processes,
    format_table,
    run_server,
    sample_memory,
    time_call,
)
from paragone.home import Home
from paragone.settings import Settings
from paragone_ingest.pipeline import run_ingest
from paragone_ingest.record_merge import IngestOptions

CLIENT_COUNT, ADDRESS_COUNT, DURATION_SECONDS, RETRY_SECONDS = 32, 4, 10, 0.5
MAX_LATENCY_SECONDS, MAX_MEMORY_GROWTH_GB = 0.5, 1
SCAN_SIZE = 8000, 6000
TRIVIAL_QUERY = "{ edition { number } }"
SEARCH_QUERY = "{ paintings(first: 170) { nodes { similar(first: 1000) { totalCount } } } }"
FIELD_QUERY = """{ paintings(first: 1000) { nodes { similar(first: 7) {
    nodes { id title image { url } } } } } }"""
CHEAP_QUERY = "{ paintings(first: 30) { nodes { id title uri image { url } } } }"
TEXT_QUERY = '{ searchByText(text: "a ship in a storm", first: 1000) { nodes { id title } } }'
UPLOAD_QUERY = "query ($p: Upload!) { searchByPicture(picture: $p) { nodes { id } } }"

RequestSender = Callable[[httpx.Client], httpx.Response]


def ensure_home(config: BenchmarkConfig, scan_path: Path) -> Path:
    """Return a home of the wikiart paintings and one 48-megapixel JPEG at `scan_path`."""
    home = config.work_directory / "overload"
    if not (home / "editions").exists():
        Home.create(home)
        for name in ("features", "thumbnails"):
            cache = config.ensure_dataset_home("wikiart") / name
            shutil.copytree(cache, home / name, dirs_exist_ok=True)
        scan_path.parent.mkdir(parents=True, exist_ok=True)
        noise = np.random.default_rng(0).integers(256, size=(750, 1000, 3), dtype=np.uint8)
        Image.fromarray(noise).resize(SCAN_SIZE).save(scan_path, quality=90)
        sources = [str(config.data_directory / "wikiart"), str(scan_path.parent)]
        run_ingest(IngestOptions(sources=sources), Settings(home=home, neo4j_linger=0))
    shutil.rmtree(home / "renditions", ignore_errors=True)
    return home


def build_query_sender(query: str) -> RequestSender:
    return lambda client: client.post("/graphql", json={"query": query})


def build_loads(scan_url: str, scan_path: Path) -> dict[str, list[RequestSender]]:
    operations = json.dumps({"query": UPLOAD_QUERY, "variables": {"p": None}})
    form = {"operations": operations, "map": '{"0": ["variables.p"]}'}
    files = scan_path.read_bytes()

    def upload_scan(client: httpx.Client) -> httpx.Response:
        return client.post("/graphql", data=form, files={"0": files})

    def fetch_scan(client: httpx.Client) -> httpx.Response:
        width = random.randint(1, SCAN_SIZE[0])
        return client.get(f"{scan_url.rpartition('/')[0]}/{width}.jpg")

    loads: dict[str, list[RequestSender]] = {
        "170 searches of 1,000 results": [build_query_sender(SEARCH_QUERY)],
        "1,000 searches, with fields": [build_query_sender(FIELD_QUERY)],
        "Queries in the same queue": [build_query_sender(CHEAP_QUERY)],
        "Searches by text": [build_query_sender(TEXT_QUERY)],
        "Random widths of the scan": [fetch_scan],
        "Uploads of the scan": [upload_scan],
    }
    return loads | {"All at once": [sender for [sender] in loads.values()]}


def run_client(url: str, index: int, send: RequestSender, stop: threading.Event) -> Counter[str]:
    """Repeat `send` until `stop`, retrying sooner than Retry-After asks. Count the outcomes."""
    outcomes = Counter[str]()
    headers = {"X-Forwarded-For": f"192.0.2.{index % ADDRESS_COUNT}"}
    with httpx.Client(
        base_url=url, headers=headers, timeout=60, trust_env=False, verify=False
    ) as client:
        while not stop.is_set():
            response = send(client)
            if "retry-after" in response.headers:
                outcomes["refused"] += 1
                stop.wait(RETRY_SECONDS)
            else:
                is_answered = response.is_success and b'"errors":' not in response.content
                outcomes["answered" if is_answered else "failed"] += 1
    return outcomes


def probe_latencies(url: str, seconds: float) -> list[float]:
    client, latencies, deadline = GraphQLClient(url), [], time.monotonic() + seconds
    while time.monotonic() < deadline:
        latencies.append(time_call(lambda: client.fetch_data(TRIVIAL_QUERY))[1])
        time.sleep(0.1)
    return latencies


def measure_load(
    url: str, server: psutil.Process, senders: Sequence[RequestSender], probe_executor: Executor
) -> tuple[Counter[str], list[float], float]:
    """Return the clients' outcomes, the trivial query's latencies and the peak memory in GB."""
    stop = threading.Event()
    with sample_memory(lambda: [server]) as memory, ThreadPoolExecutor(CLIENT_COUNT) as executor:
        probe_future = probe_executor.submit(probe_latencies, url, DURATION_SECONDS)
        probe_future.add_done_callback(lambda _: stop.set())
        futures = [
            executor.submit(run_client, url, index, senders[index % len(senders)], stop)
            for index in range(CLIENT_COUNT)
        ]
    outcomes = sum((future.result() for future in futures), Counter[str]())
    return outcomes, probe_future.result(), max(memory)


def run_benchmark(config: BenchmarkConfig) -> str:
    scan_path = config.work_directory / "overload-scan" / "Overload scan.jpg"
    home, rows, is_within_bounds = ensure_home(config, scan_path), [], True
    with (
        run_server(home) as url,
        httpx.Client(base_url=url, timeout=60, trust_env=False) as client,
        # The probe has its own process, so that it does not wait for the clients' GIL.
        ProcessPoolExecutor(1) as probe_executor,
    ):
        probe_executor.submit(probe_latencies, url, 0).result()
        query = '{ paintings(text: "overload scan") { nodes { image { url } } } }'
        [scan] = GraphQLClient(url).fetch_data(query)["paintings"]["nodes"]
        loads = build_loads(scan["image"]["url"], scan_path)
        # The idle server has loaded its encoders.
        for name in ("Searches by text", "Uploads of the scan"):
            loads[name][0](client).raise_for_status()
        [server] = (
            process for process in find_home_processes(home) if "serve" in process.cmdline()
        )
        idle_gb = server.memory_info().rss / 1e9
        for name, senders in loads.items():
            outcomes, latencies, peak_gb = measure_load(url, server, senders, probe_executor)
            is_within_bounds &= max(latencies) <= MAX_LATENCY_SECONDS
            is_within_bounds &= peak_gb - idle_gb <= MAX_MEMORY_GROWTH_GB
            counts = (outcomes[outcome] for outcome in ("answered", "refused", "failed"))
            milliseconds = (f"{1000 * value:.0f}" for value in np.percentile(latencies, [50, 100]))
            rows.append([name, *counts, *milliseconds, f"{peak_gb - idle_gb:.2f}"])
    headings = "Load", "Answered", "Refused", "Failed", "Median, ms", "Slowest, ms", "GB over idle"
    table = f"{format_table(headings, rows)}\n\nIdle: {idle_gb:.2f} GB."
    assert is_within_bounds, f"A latency or memory bound is exceeded:\n{table}"
    return table
