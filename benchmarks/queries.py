"""The latency of single GraphQL requests, beside the baseline API's. Both are sent over HTTP."""

import random
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.harness import (
    BenchmarkConfig,
    GraphQLClient,
    format_table,
    run_baseline_server,
    run_server,
    time_call,
    wait_until_healthy,
)
from benchmarks.synthetic_data import ensure_large_home
from paragone.home import Home
from paragone.stores.edition_files import read_analysis
from paragone.stores.graph.integrity import list_edition_numbers

ROUND_COUNT = 200
SIMILAR_QUERY = """query ($id: ID!) { painting(id: $id) {
    similar(first: 10) { edges { distance node { id title artist { name } } } } } }"""
PATH_QUERY = """query ($from: ID!, $to: ID!) { influencePaths(from: $from, to: $to, first: 3) {
    artists { name } steps { kind score } } }"""
COMBINED_QUERY = """query ($id: ID!) { painting(id: $id) { similar(first: 20) {
    edges { distance node { id title } influencePath { artists { name } } } } } }"""
OVER_LIMIT_QUERY = (
    "{ paintings(first: 999) { nodes { similar(first: 999) { nodes { title a%d: id }}}}}"
)
QUERIES = {
    "`similar(first: 10)`": SIMILAR_QUERY,
    "The three best paths": PATH_QUERY,
    "20 similar, each with a path": COMBINED_QUERY,
}


class VariableGenerator:
    """Generates random variables that suit every query."""

    def __init__(self, home: Path) -> None:
        arrays = read_analysis(Home.open(home), max(list_edition_numbers(Home.open(home))))
        self.painting_ids: list[str] = arrays.painting_ids.tolist()
        self._artist_ids: list[str] = arrays.artist_ids.tolist()
        self._random = random.Random(0)

    def generate(self) -> dict[str, str]:
        start, end = self._random.sample(self._artist_ids, 2)
        painting_id = self._random.choice(self.painting_ids)
        return {"id": painting_id, "from": start, "to": end, "text": start[:5]}


def compare_servers(home: Path, url: str, baseline_url: str) -> Iterator[list[str]]:
    """Alternate between the servers. The first ROUND_COUNT rounds of a query are a warm-up."""
    generator = VariableGenerator(home)
    for name, query in QUERIES.items():
        # Neo4j takes seconds to plan a new statement, and an idle connection would be closed.
        GraphQLClient(baseline_url).fetch_data(query, **generator.generate())
        clients, rounds = (GraphQLClient(url), GraphQLClient(baseline_url)), []
        for _ in range(2 * ROUND_COUNT):
            variables = generator.generate()
            (actual, seconds), (expected, baseline_seconds) = (
                time_call(partial(client.fetch_data, query, **variables)) for client in clients
            )
            assert actual == expected, (variables, actual, expected)
            rounds.append((seconds, baseline_seconds))
        medians, p95s = 1000 * np.percentile(rounds[ROUND_COUNT:], [50, 95], axis=0)
        values = medians[0], p95s[0], medians[1], medians[1] / medians[0]
        yield [name, f"{len(generator.painting_ids):,}", *(f"{value:.1f}" for value in values)]


def measure_refusal(client: GraphQLClient) -> float:
    """Return the p95 in ms. Each query has a unique alias, to bypass the cache of operations."""
    seconds = [
        time_call(lambda: client.post_query(OVER_LIMIT_QUERY % time.time_ns())["errors"])[1]
        for _ in range(ROUND_COUNT)
    ]
    return 1000 * float(np.percentile(seconds, 95))


def run_benchmark(config: BenchmarkConfig) -> str:
    rows: list[list[str]] = []
    for home in config.ensure_dataset_home("wikiart"), ensure_large_home(config):
        with run_server(home) as url, run_baseline_server(home) as baseline_url:
            wait_until_healthy(url)
            rows += compare_servers(home, url, baseline_url)
            refusal_ms = measure_refusal(GraphQLClient(url))
    headings = "Query", "Paintings", "Median, ms", "p95, ms", "Baseline's median, ms", "Ratio"
    refusal_summary = f"A query past the cost limit is refused in {refusal_ms:.1f} ms (p95)."
    return f"{format_table(headings, rows)}\n\n{refusal_summary}"
