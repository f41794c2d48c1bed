"""Closed-loop load test of the large collection with CLIENT_COUNT concurrent clients."""

import asyncio
import json
import random
import re
import statistics
import time
from contextlib import closing
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

import numpy as np

from benchmarks.harness import (
    BenchmarkConfig,
    find_home_processes,
    format_table,
    run_baseline_server,
    run_server,
    sample_memory,
    sum_cpu_seconds,
    wait_until_healthy,
)
from benchmarks.queries import (
    COMBINED_QUERY,
    PATH_QUERY,
    SIMILAR_QUERY,
    VariableGenerator,
)
from benchmarks.synthetic_data import ensure_large_home

CLIENT_COUNT, WARM_UP_SECONDS, DURATION_SECONDS, RUN_COUNT = 32, 25, 30, 3
ARTIST_SEARCH_QUERY = (
    "query ($text: String!) { artists(text: $text, first: 10) { nodes { id name } } }"
)
QUERY_WEIGHTS = {SIMILAR_QUERY: 60, PATH_QUERY: 20, ARTIST_SEARCH_QUERY: 10, COMBINED_QUERY: 10}
REQUEST_HEAD = (
    b"POST /graphql HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
    b"Content-Length: %d\r\n\r\n"
)


class LoadResult(NamedTuple):
    answers_per_second: float
    median_ms: float
    p95_ms: float
    cpu_ms: float
    """For each answer, in the server and Neo4j."""
    peak_gb: float


async def run_client(url: str, generator: VariableGenerator, deadline: float) -> list[float]:
    """Send requests until `deadline` and return their latencies. Any error ends the benchmark.

    It writes HTTP to a socket, since a client library would take a large share of the cores.
    """
    address, latencies = urlsplit(url), []
    reader, writer = await asyncio.open_connection(address.hostname, address.port)
    with closing(writer):
        while time.monotonic() < deadline:
            [query] = random.choices(list(QUERY_WEIGHTS), list(QUERY_WEIGHTS.values()))
            body = json.dumps({"query": query, "variables": generator.generate()}).encode()
            start = time.perf_counter()
            writer.write(REQUEST_HEAD % len(body) + body)
            head = await reader.readuntil(b"\r\n\r\n")
            [length] = re.findall(rb"content-length: (\d+)", head)
            response = await reader.readexactly(int(length))
            latencies.append(time.perf_counter() - start)
            assert head.startswith(b"HTTP/1.1 200") and b'"errors":' not in response, response
    return latencies


def measure_load(url: str, home: Path, generator: VariableGenerator, seconds: float) -> LoadResult:
    async def run_clients() -> list[float]:
        deadline = time.monotonic() + seconds
        clients = (run_client(url, generator, deadline) for _ in range(CLIENT_COUNT))
        return [latency for latencies in await asyncio.gather(*clients) for latency in latencies]

    processes = find_home_processes(home)
    start_cpu_seconds, start = sum_cpu_seconds(processes), time.perf_counter()
    with sample_memory(lambda: processes) as memory:
        latencies = asyncio.run(run_clients())
    rate = len(latencies) / (time.perf_counter() - start)
    cpu_ms = 1000 * (sum_cpu_seconds(processes) - start_cpu_seconds) / len(latencies)
    median_ms, p95_ms = 1000 * np.percentile(latencies, [50, 95])
    return LoadResult(rate, median_ms, p95_ms, cpu_ms, max(memory))


def measure_server(url: str, home: Path, generator: VariableGenerator) -> LoadResult:
    """Return the median of each figure over RUN_COUNT runs."""
    measure_load(url, home, generator, WARM_UP_SECONDS)
    runs = [measure_load(url, home, generator, DURATION_SECONDS) for _ in range(RUN_COUNT)]
    return LoadResult(*map(statistics.median, zip(*runs, strict=True)))


def run_benchmark(config: BenchmarkConfig) -> str:
    home = ensure_large_home(config)
    generator, results = VariableGenerator(home), {}
    for name, options in {"Paragone": [], "With `--workers 1`": ["--workers", "1"]}.items():
        with run_server(home, *options) as url:
            wait_until_healthy(url)
            results[name] = measure_server(url, home, generator)
    with run_baseline_server(home) as url:
        results["Baseline"] = measure_server(url, home, generator)
    baseline_rate = results["Baseline"].answers_per_second
    rows = (
        [
            name,
            *(f"{value:.0f}" for value in result[:3]),
            *(f"{value:.1f}" for value in (*result[3:], result.answers_per_second / baseline_rate)),
        ]
        for name, result in results.items()
    )
    headings = "Server", "Answers a second", "Median, ms", "p95, ms", "CPU ms an answer"
    return format_table([*headings, "GB with Neo4j", "Ratio"], rows)
