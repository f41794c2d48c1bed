"""Time each ingest stage at two collection sizes, then a no-op and an incremental update."""

import shutil
import statistics
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise
from pathlib import Path

import numpy as np
import psutil

from benchmarks.harness import (
    BenchmarkConfig,
    find_home_processes,
    format_table,
    run_stores,
    sample_memory,
    sum_cpu_seconds,
    time_call,
)
from benchmarks.synthetic_data import LARGE_PAINTING_COUNT, ensure_large_home, generate_collection
from paragone.analysis.incremental import PreviousAnalysis
from paragone.home import Home
from paragone.progress import ignore_progress
from paragone.settings import Settings
from paragone.stores.array_names import serialize_analysis
from paragone.stores.edition_files import read_analysis
from paragone_cli.main import raise_gc_thresholds
from paragone_ingest.pipeline import open_publisher, run_ingest
from paragone_ingest.record_merge import IngestOptions
from paragone_ingest.stored_state import StoredState

SIZES = LARGE_PAINTING_COUNT // 10, LARGE_PAINTING_COUNT
ADDED_COUNT = 100
ROUND_COUNT = 3
TOTAL_TIME, PEAK_MEMORY = "**All, in seconds**", "Peak GB, with Neo4j"
CPU_TIME = "CPU seconds, with Neo4j"
PEAK_ANONYMOUS_MEMORY = "The same, without memory-mapped files"
STAGES = {
    ("Analysing", 0): "Suspected copies",
    ("Analysing", 1): "Lenses",
    ("Analysing", 2): "Links",
    ("Analysing", 3): "Suggestions",
    ("Analysing", 4): "Map and resemblances",
    ("Publishing", 0): "Files and Qdrant, while Neo4j runs GDS and stores records",
    ("Publishing", 1): "Neo4j: the rest of those",
    ("Publishing", 2): "Neo4j: the artist graph",
    ("Publishing", 3): "Recovery copy; Neo4j: paintings and links",
}


def time_ingest_stages(directory: Path, settings: Settings) -> dict[str, float]:
    raise_gc_thresholds()
    starts = {"Reading the source and the cache": time.perf_counter()}

    def record_stage_start(stage: str, done: int, total: int | None) -> None:
        if name := STAGES.get((stage, done)):
            starts.setdefault(name, time.perf_counter())

    run_ingest(IngestOptions(sources=[str(directory)]), settings, record_stage_start)
    spans = pairwise([*starts.values(), time.perf_counter()])
    return {name: end - start for name, (start, end) in zip(starts, spans, strict=True)}


def measure_ingest(directory: Path, settings: Settings) -> dict[str, float]:
    """Run an ingest in a subprocess. The total time includes process startup."""
    stores = find_home_processes(settings.home)

    def get_processes() -> set[psutil.Process]:
        return {*psutil.Process().children(), *stores}

    def get_cpu_seconds() -> float:
        own_times = psutil.Process().cpu_times()
        return own_times.children_user + own_times.children_system + sum_cpu_seconds(stores)

    initial_cpu_seconds = get_cpu_seconds()
    with (
        sample_memory(get_processes) as memory,
        sample_memory(get_processes, count_files=False) as anonymous_memory,
        ProcessPoolExecutor(1, max_tasks_per_child=1) as executor,
    ):
        stages, seconds = time_call(executor.submit(time_ingest_stages, directory, settings).result)
    return stages | {
        TOTAL_TIME: seconds,
        CPU_TIME: get_cpu_seconds() - initial_cpu_seconds,
        PEAK_MEMORY: max(memory),
        PEAK_ANONYMOUS_MEMORY: max(anonymous_memory),
    }


def delete_ingested_data(home: Path) -> None:
    """Leave only the caches, so that the next ingest is the home's first."""
    for path in home.iterdir():
        if path.is_dir() and path.name not in ("features", "thumbnails"):
            shutil.rmtree(path)


def add_paintings(config: BenchmarkConfig, directory: Path) -> None:
    """Add ADDED_COUNT real, uncached images attributed to existing artists."""
    rows = (directory / "paintings.csv").read_text(encoding="utf-8").splitlines()
    image_paths = sorted((config.data_directory / "best-artworks").glob("*/*.jpg"))[::50][
        :ADDED_COUNT
    ]
    (directory / "added").mkdir()
    for index, (image_path, row) in enumerate(zip(image_paths, rows[1::50], strict=False)):
        (directory / "added" / f"{index}.jpg").write_bytes(
            image_path.read_bytes() + b"%d" % time.time()
        )
        rows.append(f"added/{index}.jpg,{row.partition(',')[2]}")
    (directory / "paintings.csv").write_text("\n".join(rows), encoding="utf-8")


def assert_matches_rebuild(settings: Settings) -> None:
    home = Home.open(settings.home)
    with open_publisher(home, settings, ignore_progress) as publisher:
        stored = StoredState.from_database(publisher.database)
    edition = stored.require_edition()
    edition_data = stored.build_edition_data(publisher.load_feature)
    updated = read_analysis(home, edition.number)
    empty_previous = PreviousAnalysis.create_empty(len(edition_data.paintings))
    rebuilt, _ = publisher.analyse_edition(
        edition_data, edition.resolved_preset, empty_previous, updated.projections
    )
    updated_arrays = serialize_analysis(updated)
    for name, array in serialize_analysis(rebuilt.arrays).items():
        if array.dtype.kind == "f":
            np.testing.assert_allclose(updated_arrays[name], array, atol=1e-4, err_msg=name)
        else:
            np.testing.assert_array_equal(updated_arrays[name], array, err_msg=name)


def measure_round(config: BenchmarkConfig) -> dict[str, dict[str, float]]:
    """Return the measurements of each ingest, by its column heading."""
    columns = {}
    for count in SIZES:
        directory, home = generate_collection(config, count)
        delete_ingested_data(home)
        with run_stores(home) as settings:
            columns[f"{count:,}"] = measure_ingest(directory, settings)
            if count == LARGE_PAINTING_COUNT:
                columns["Nothing changed"] = measure_ingest(directory, settings)
                original_csv = (directory / "paintings.csv").read_bytes()
                try:
                    add_paintings(config, directory)
                    columns[f"{ADDED_COUNT} added"] = measure_ingest(directory, settings)
                finally:
                    (directory / "paintings.csv").write_bytes(original_csv)
                    shutil.rmtree(directory / "added")
    return columns


def run_benchmark(config: BenchmarkConfig) -> str:
    rounds = [measure_round(config) for _ in range(ROUND_COUNT)]
    assert_matches_rebuild(Settings(home=ensure_large_home(config), neo4j_linger=0))
    columns = {
        heading: {name: statistics.median(r[heading][name] for r in rounds) for name in column}
        for heading, column in rounds[0].items()
    }
    rebuild, update = columns[f"{LARGE_PAINTING_COUNT:,}"], columns[f"{ADDED_COUNT} added"]
    rows = [
        [name, *(f"{column[name]:.1f}" if name in column else "" for column in columns.values())]
        for name in rebuild
    ]
    ratio = rebuild[TOTAL_TIME] / update[TOTAL_TIME]
    summary = f"The update is {ratio:.1f} times as fast as the rebuild."
    return f"{format_table(['Stage', *columns], rows)}\n\n{summary}"
