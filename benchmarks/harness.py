"""Shared benchmark utilities: datasets, timers, servers and table formatting."""

import json
import os
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from http import HTTPStatus
from http.client import HTTPConnection
from importlib import import_module
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import psutil

from paragone.home import Home
from paragone.server_state import get_server_url
from paragone.settings import Settings
from paragone.stores.connection import connect
from paragone_ingest.pipeline import run_ingest
from paragone_ingest.record_merge import IngestOptions

COMMAND = [sys.executable, "-m", "paragone_cli"]


@dataclass(frozen=True)
class BenchmarkConfig:
    data_directory: Path
    """Contains the directories best-artworks, wikiart and full-size."""
    work_directory: Path
    """Caches collections across parts and runs."""
    fiftyone_python: Path | None = None
    """Python interpreter of an environment with FiftyOne installed."""

    def ensure_dataset_home(self, name: str) -> Path:
        return ensure_ingested(self.data_directory / name, self.work_directory / name)


def ensure_ingested(directory: Path, home: Path) -> Path:
    if not (home / "editions").exists():
        run_ingest(IngestOptions(sources=[str(directory)]), Settings(home=home, neo4j_linger=0))
    return home


def run_part(part: str, config: BenchmarkConfig) -> str:
    """Call `run_benchmark` in the module named `part` and return its Markdown."""
    markdown: str = import_module(f"benchmarks.{part}").run_benchmark(config)
    return markdown


def time_call[Result](function: Callable[[], Result]) -> tuple[Result, float]:
    start = time.perf_counter()
    return function(), time.perf_counter() - start


def format_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = ["| " + " | ".join(map(str, cells)) + " |" for cells in (headings, *rows)]
    return "\n".join([lines[0], "|---" * len(headings) + "|", *lines[1:]])


def find_home_processes(home: Path) -> list[psutil.Process]:
    """Return processes with `home` in their arguments (Neo4j, supervisor, CLI), plus children."""
    all_processes = psutil.process_iter(["cmdline"])
    matching = [
        p for p in all_processes if f"{home}/" in "/ ".join([*(p.info["cmdline"] or ()), ""])
    ]
    return list({member for process in matching for member in (process, *process.children())})


def sum_cpu_seconds(processes: Sequence[psutil.Process]) -> float:
    total = 0.0
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:2])
    return total


@contextmanager
def run_stores(home: Path) -> Iterator[Settings]:
    settings = Settings(home=home, neo4j_linger=0)
    with connect(Home.create(home), settings):
        yield settings
        stores = find_home_processes(home)
    psutil.wait_procs(stores, timeout=60)


@contextmanager
def run_server(home: Path, *options: str) -> Iterator[str]:
    """Start `paragone serve` on `home`, wait until it is ready and yield its URL."""
    command = [*COMMAND, "serve", "--port", "0", "--home", str(home), *options]
    environment = os.environ | {"PARAGONE_NEO4J_LINGER": "0"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as server:
        try:
            any("Ctrl+C" in line for line in server.stdout or ())
            yield get_server_url(Home.open(home)) or sys.exit("The server did not start.")
        finally:
            server.terminate()


@contextmanager
def run_baseline_server(home: Path) -> Iterator[str]:
    """Start `baseline_api` on `home`, with a worker for each core, and yield its URL."""
    with socket.create_server(("127.0.0.1", 0)) as unused_socket:
        url = f"http://127.0.0.1:{(port := unused_socket.getsockname()[1])}"
    command = [
        *(sys.executable, "-m", "uvicorn", "--factory", "benchmarks.baseline_api:BaselineApp"),
        *("--port", str(port), "--workers", str(os.process_cpu_count()), "--log-level", "warning"),
        *("--timeout-worker-healthcheck", "300", "--timeout-keep-alive", "30"),
        *("--app-dir", str(home)),  # Lets `find_home_processes` find it.
    ]
    environment = os.environ | {"PARAGONE_NEO4J_LINGER": "0", "PARAGONE_HOME": str(home)}
    with subprocess.Popen(command, env=environment, cwd=Path(__file__).parents[1]) as server:
        try:
            wait_until_healthy(url, "/graphql?query={__typename}")
            yield url
        finally:
            server.terminate()


def wait_until_healthy(url: str, path: str = "/health") -> None:
    """Wait for status 200. By default, that is until Neo4j has started."""
    deadline = time.monotonic() + 300
    while time.monotonic() < deadline:
        with suppress(OSError), closing(HTTPConnection(urlsplit(url).netloc)) as connection:
            connection.request("GET", path)
            if connection.getresponse().status == HTTPStatus.OK:
                return
        time.sleep(0.1)
    sys.exit(f"{url}{path} did not return status 200.")


class GraphQLClient:
    """Single-connection HTTP client with minimal overhead, for latency measurements."""

    def __init__(self, url: str, token: str = "") -> None:
        self._headers = {"Content-Type": "application/json", "Authorization": f"Bearer {token}"}
        self._connection = HTTPConnection(urlsplit(url).netloc)

    def post_query(self, query: str, **variables: object) -> Any:
        body = json.dumps({"query": query, "variables": variables}).encode()
        self._connection.request("POST", "/graphql", body, self._headers)
        return json.loads(self._connection.getresponse().read())

    def fetch_data(self, query: str, **variables: object) -> Any:
        response = self.post_query(query, **variables)
        assert "errors" not in response, response["errors"]
        return response["data"]


@contextmanager
def sample_memory(
    get_processes: Callable[[], Iterable[psutil.Process]], *, count_files: bool = True
) -> Iterator[list[float]]:
    """Yield a list that receives the total RSS of `get_processes()`, in GB, every 0.25 seconds.

    Without `count_files`, it excludes memory-mapped files, which only Linux reports.
    """
    samples: list[float] = []
    stop_event = threading.Event()

    def poll_memory() -> None:
        while not stop_event.wait(0.25):
            with suppress(psutil.Error):
                usages = [process.memory_info() for process in get_processes()]
                file_bytes = 0 if count_files else sum(getattr(u, "shared", 0) for u in usages)
                samples.append((sum(usage.rss for usage in usages) - file_bytes) / 1e9)

    threading.Thread(target=poll_memory).start()
    try:
        yield samples
    finally:
        stop_event.set()
