"""The approximate search for a lineage: its error against the exact one, and its time."""

import time
from dataclasses import replace

import numpy as np

from benchmarks.harness import BenchmarkConfig, format_table
from paragone.analysis.lineage import DISTANCE_EXPONENT, MAX_CANDIDATES, ChainSearch
from paragone.home import Home
from paragone.queries.paths import DEFAULT_MAX_STEPS
from paragone.stores.edition_files import read_analysis, read_summaries

PAIR_COUNT = 50
GROWN_SIZE = 100_000


def compute_cost(search: ChainSearch, chain: list[int]) -> float:
    distances = np.linalg.norm(np.diff(search.vectors[chain], axis=0), axis=1)
    return float((distances**DISTANCE_EXPONENT).sum())


def run_benchmark(config: BenchmarkConfig) -> str:
    home = Home.open(config.ensure_dataset_home("wikiart"))
    edition = max(int(directory.name) for directory in home.editions.iterdir())
    arrays, rng = read_analysis(home, edition), np.random.default_rng(0)
    is_dated = [not item.years_inferred for item in read_summaries(home, edition)]
    rows = np.flatnonzero(np.array(is_dated) & np.isfinite(arrays.years).all(axis=1))
    # The grown collection starts with the real rows, and continues with noisy copies of them.
    grown_rows = np.concatenate([rows, rng.choice(rows, GROWN_SIZE - len(rows))])
    vectors, years = arrays.vectors["blend"][grown_rows], arrays.years[grown_rows]
    vectors[len(rows) :] += rng.normal(0, 0.04, vectors[len(rows) :].shape)

    cost_ratios: list[float] = []
    seconds: list[float] = []
    while len(cost_ratios) < PAIR_COUNT:
        start, end = rng.integers(len(rows), size=2).tolist()
        is_between = (years[:, 0] > years[start, 1]) & (years[:, 1] < years[end, 0])
        if len(candidates := np.flatnonzero(is_between[: len(rows)])) <= MAX_CANDIDATES:
            continue
        artists = arrays.artists[grown_rows]
        search = ChainSearch(vectors, years, artists, start, end, DEFAULT_MAX_STEPS)
        start_time = time.process_time()
        search.find_chain(np.arange(GROWN_SIZE))
        seconds.append(time.process_time() - start_time)
        search = replace(search, vectors=vectors[: len(rows)])
        cost_ratios.append(
            compute_cost(search, search.find_chain(candidates))
            / compute_cost(search, search.find_exact_chain(candidates))
        )
    excess = 100 * (np.array(cost_ratios) - 1)
    return format_table(
        ["Cheapest chain found", "Excess cost: mean, worst", f"CPU ms at {GROWN_SIZE:,}: median"],
        [
            [
                f"{(excess < 1e-3).sum()} of {PAIR_COUNT}",
                f"{excess.mean():.1f}%, {excess.max():.1f}%",
                f"{1000 * np.median(seconds):.0f}",
            ]
        ],
    )
