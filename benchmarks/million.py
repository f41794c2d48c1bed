"""Ingest a million synthetic paintings, query them, and measure the error of each approximation.

The home and its source need about 35 GB of disk.
"""

import time
from pathlib import Path

import numpy as np
import psutil

import paragone
from benchmarks.analysis import measure_shortlist_recall
from benchmarks.approximations import QUERY_COUNT, Rows, measure_recall
from benchmarks.harness import BenchmarkConfig, format_table, run_stores
from benchmarks.ingest_scaling import delete_ingested_data, measure_ingest
from benchmarks.synthetic_data import generate_collection, load_latest_arrays
from paragone.analysis.neighbours import find_nearest_neighbours
from paragone.analysis.result import AnalysisArrays

PAINTING_COUNT = 1_000_000
LINK_SAMPLE_SIZE = 1000


def measure_reader(home: Path, arrays: AnalysisArrays) -> Rows:
    ids, start = arrays.painting_ids, time.perf_counter()
    with paragone.open(home) as collection:

        def search(row: int) -> list[int]:
            matches = collection.similar(str(ids[row]), first=10)
            return np.searchsorted(ids, [match.painting.id for match in matches]).tolist()

        search(0)
        seconds, usage = time.perf_counter() - start, psutil.Process().memory_info()
        gigabytes = (usage.rss - getattr(usage, "shared", 0)) / 1e9
        yield "A new reader, to its first `similar`", f"{seconds:.0f} s, {gigabytes:.1f} GB"
        rows = np.arange(QUERY_COUNT)
        recall = measure_recall(search, arrays.vectors["blend"], arrays.artists, rows)
        yield "Recall@10 of `similar`", recall


def measure_link_recall(arrays: AnalysisArrays) -> float:
    actual = arrays.links.rows[:LINK_SAMPLE_SIZE]
    expected, _ = find_nearest_neighbours(
        arrays.vectors["blend"],
        actual.shape[1],
        artists=arrays.artists,
        query_mask=np.arange(len(arrays.artists)) < LINK_SAMPLE_SIZE,
    )
    return float((actual[:, :, None] == expected[:LINK_SAMPLE_SIZE, None]).any(axis=1).mean())


def run_benchmark(config: BenchmarkConfig) -> str:
    directory, home = generate_collection(config, PAINTING_COUNT)
    delete_ingested_data(home)
    with run_stores(home) as settings:
        measured = measure_ingest(directory, settings)
        arrays = load_latest_arrays(home)
        rows = [
            *((name, f"{value:.1f}") for name, value in measured.items()),
            *measure_reader(home, arrays),
            ("Share of the exact links found", f"{measure_link_recall(arrays):.3f}"),
            ("Share of the first five suggestions kept", f"{measure_shortlist_recall(arrays):.3f}"),
        ]
    size = f"{len(arrays.painting_ids):,} paintings by {len(arrays.artist_ids):,} artists"
    return format_table([size, "Measured"], rows)
