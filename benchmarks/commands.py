"""Time each command, export, expensive GraphQL field and page on a small and a large collection."""

import os
import shlex
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import takewhile
from pathlib import Path
from string import Template

import httpx
import psutil
from playwright.sync_api import sync_playwright

from benchmarks.harness import (
    COMMAND,
    BenchmarkConfig,
    GraphQLClient,
    find_home_processes,
    format_table,
    run_server,
    time_call,
    wait_until_healthy,
)
from benchmarks.synthetic_data import LARGE_PAINTING_COUNT, ensure_large_home
from benchmarks.workloads import DETAIL_WORKLOAD, GENERAL_WORKLOAD, Workload
from paragone.home import Home
from paragone.server_state import get_owner_token
from paragone.settings import Settings
from paragone_ingest.pipeline import run_ingest
from paragone_ingest.record_merge import IngestOptions

Timings = Iterator[tuple[str, str]]
Ids = Mapping[str, str]

REQUEST_COUNT = 5
EXAMPLE_QUERY = """{ motifs(first: 1) { nodes { id } }
    paintings(first: 1, orderBy: DATE) { nodes { id latest } }
    openSuggestions(first: 1) { edges { influencer { id } influenced { id }
    evidence(first: 1) { painting { id } source { id } } } } }"""
LATER_PAINTING_QUERY = """query ($year: Int) {
    paintings(first: 1000, orderBy: DATE, filter: {fromYear: $year}) { nodes { id earliest } } }"""
LINEAGE_YEARS = 50
REVIEW_MUTATIONS = {
    "A review": 'addInfluence(influenced: "$pupil", influencer: "$master")',
    "Hiding a painting": 'hidePainting(painting: "$painting")',
    "A correction": 'correctPainting(painting: "$painting", title: "Corrected")',
}
UNDO_MUTATION = "mutation ($id: ID!) { undoReview(id: $id) { id } }"
PATH_QUERY = '{ influencePaths(from: "$master", to: "$pupil") { score } }'


def substitute_ids(text: str, ids: Ids) -> str:
    return Template(text).substitute(ids)


def format_seconds(seconds: float) -> str:
    return f"{float(f'{seconds:.2g}'):g}"


def time_requests(send_request: Callable[[], object]) -> str:
    """Format the median of REQUEST_COUNT calls, and the first, which fills the caches."""
    seconds = [time_call(send_request)[1] for _ in range(REQUEST_COUNT)]
    return f"{format_seconds(statistics.median(seconds))} ({format_seconds(seconds[0])})"


def create_owner_client(home: Path, url: str) -> GraphQLClient:
    return GraphQLClient(url, get_owner_token(Home.open(home), Settings()))


def fetch_example_ids(client: GraphQLClient) -> Ids:
    data = client.fetch_data(EXAMPLE_QUERY)
    [edge], [earlier] = data["openSuggestions"]["edges"], data["paintings"]["nodes"]
    year = earlier["latest"] + LINEAGE_YEARS
    candidates = client.fetch_data(LATER_PAINTING_QUERY, year=year)["paintings"]["nodes"]
    later = next(painting for painting in candidates if painting["earliest"] >= year)
    nodes = {"master": edge["influencer"], "pupil": edge["influenced"], **edge["evidence"][0]}
    nodes |= {"earlier": earlier, "later": later}
    if motifs := data["motifs"]["nodes"]:
        nodes["motif"] = motifs[0]
    return {name: node["id"] for name, node in nodes.items()}


def time_reviews(client: GraphQLClient, ids: Ids) -> Timings:
    def review_and_undo(mutation: str) -> None:
        review = client.fetch_data(f"mutation {{ review: {mutation} {{ id }} }}")["review"]
        client.fetch_data(UNDO_MUTATION, id=review["id"])
        client.fetch_data(substitute_ids(PATH_QUERY, ids))

    for name, mutation in REVIEW_MUTATIONS.items():
        send_requests = partial(review_and_undo, substitute_ids(mutation, ids))
        yield f"{name}, its undoing, and then a path", time_requests(send_requests)


def time_fields_and_routes(home: Path, url: str, workload: Workload, ids: Ids) -> Timings:
    client = create_owner_client(home, url)
    for name, field in workload.fields.items():
        yield name, time_requests(partial(client.fetch_data, f"{{ {substitute_ids(field, ids)} }}"))
    with httpx.Client(base_url=url, timeout=60, trust_env=False) as http_client:

        def fetch_path(path: str) -> None:
            http_client.get(substitute_ids(path, ids)).raise_for_status()

        for name, path in workload.routes.items():
            yield name, time_requests(partial(fetch_path, path))


def time_pages(url: str, workload: Workload, ids: Ids) -> Timings:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        # The first page warms up the browser.
        for name, (path, selector) in [("", ("/", "main img")), *workload.pages.items()]:
            with browser.new_page() as page:
                start = time.perf_counter()
                page.goto(url + substitute_ids(path, ids), wait_until="commit")
                page.wait_for_function("s => document.querySelector(s)", arg=selector)
                seconds = time.perf_counter() - start
            if name:
                yield f"{name} page, to its first results", format_seconds(seconds)


def time_commands(home: Path, commands: Sequence[str], ids: Ids) -> Timings:
    environment = os.environ | {"PARAGONE_HOME": str(home)}
    with tempfile.TemporaryDirectory() as directory:
        for command in commands:
            words = shlex.split(command)
            arguments = [substitute_ids(word, {**ids, "out": directory}) for word in words]
            run_command = partial(subprocess.check_output, [*COMMAND, *arguments], env=environment)
            label = " ".join(takewhile(lambda word: word[0] not in "${", words))
            yield f"`paragone {label}`", format_seconds(time_call(run_command)[1])


def time_workload(home: Path, url: str, workload: Workload, ids: Ids) -> Timings:
    yield from time_fields_and_routes(home, url, workload, ids)
    yield from time_pages(url, workload, ids)
    yield from time_commands(home, workload.commands, ids)


def time_general_operations(home: Path) -> Timings:
    psutil.wait_procs(find_home_processes(home), timeout=120)
    for name, seconds in time_commands(home, ["status"], {}):
        yield f"{name}, with no server and no Neo4j", seconds
    start = time.perf_counter()
    with run_server(home) as url:
        wait_until_healthy(url, "/ready")
        yield (
            "`paragone serve`, from no Neo4j to `/ready`",
            format_seconds(time.perf_counter() - start),
        )
        GraphQLClient(url).fetch_data(
            "{ paintings(first: 1) { nodes { similar { nodes { id } } } } }"
        )
        yield "The same, to a first `similar`", format_seconds(time.perf_counter() - start)
        wait_until_healthy(url)
        yield "The same, until Neo4j has started", format_seconds(time.perf_counter() - start)
        client = create_owner_client(home, url)
        ids = fetch_example_ids(client)
        yield from time_reviews(client, ids)
        yield from time_workload(home, url, GENERAL_WORKLOAD, ids)


def time_detail_operations(config: BenchmarkConfig) -> Timings:
    home = config.ensure_dataset_home("museums")
    run_ingest(IngestOptions(details=True), Settings(home=home, neo4j_linger=0))
    with run_server(home) as url:
        wait_until_healthy(url)
        yield from time_workload(home, url, DETAIL_WORKLOAD, fetch_example_ids(GraphQLClient(url)))


def run_benchmark(config: BenchmarkConfig) -> str:
    small, large = (
        dict(time_general_operations(home))
        for home in (config.ensure_dataset_home("wikiart"), ensure_large_home(config))
    )
    headings = "Seconds", "wikiart", f"{LARGE_PAINTING_COUNT:,} paintings"
    table = format_table(headings, ([name, small[name], large[name]] for name in small))
    if not (config.data_directory / "museums").is_dir():
        return table
    detail_headings = "Seconds", "museums, with a detail index"
    return f"{table}\n\n{format_table(detail_headings, time_detail_operations(config))}"
