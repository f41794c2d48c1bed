"""Benchmark a first ingest against Castellano et al.'s pipeline on the same images.

Timings exclude store startup and model loading. Paragone's includes publishing an edition and
listing suspected copies; the baseline's ends after computing links.
"""

import random
import shutil
import tempfile
from collections.abc import Callable, Sequence
from operator import itemgetter
from pathlib import Path
from typing import Any

import psutil
from PIL import Image

import paragone
from benchmarks.harness import (
    BenchmarkConfig,
    find_home_processes,
    format_table,
    run_stores,
    sample_memory,
    time_call,
)
from paragone.lenses import PRESETS
from paragone.vision.encoding import encode_images
from paragone_ingest.pipeline import run_ingest
from paragone_ingest.record_merge import IngestOptions

IMAGE_COUNT, INJECTED_COPY_COUNT = 2000, 50
Pairs = set[frozenset[str]]


def create_sample(directory: Path, output_directory: Path) -> Pairs:
    """Copy sample images to `output_directory`; return the injected (original, copy) pairs."""
    sampled_paths = random.Random(0).sample(
        sorted(directory.glob("*/*.jpg")), IMAGE_COUNT - INJECTED_COPY_COUNT
    )
    injected_pairs = set()
    for image_path in sampled_paths:
        (output_directory / image_path.parent.name).mkdir(parents=True, exist_ok=True)
        original = Path(shutil.copy(image_path, output_directory / image_path.parent.name))
        if len(injected_pairs) < INJECTED_COPY_COUNT:
            Image.open(original).save(copy := original.with_suffix(".again.jpg"), quality=60)
            injected_pairs.add(frozenset([str(original), str(copy)]))
    shutil.copy(directory / "artists.csv", output_directory)
    return injected_pairs


def run_paragone(directory: Path, home: Path) -> tuple[float, Pairs, float]:
    """Return seconds, copy pairs and peak total RSS of this process, Neo4j and its supervisor."""
    with run_stores(home) as settings:
        encode_images([Image.new("RGB", (224, 224))], PRESETS["default"].features, settings)
        processes = [psutil.Process(), *find_home_processes(home)]

        def ingest_and_list_copies() -> Pairs:
            run_ingest(IngestOptions(sources=[str(directory)]), settings)
            with paragone.open(home) as collection:
                detected_pairs = collection.suspected_copies(first=None)
            return {
                frozenset([pair.one.picture.path, pair.other.picture.path])
                for pair in detected_pairs
            }

        with sample_memory(lambda: processes) as memory:
            pairs, seconds = time_call(ingest_and_list_copies)
    return seconds, pairs, max(memory)


def run_castellano(directory: Path) -> tuple[float, None]:
    # Import lazily so that torch is excluded from Paragone's memory measurement.
    from benchmarks import baselines

    image_paths = sorted(directory.glob("*/*.jpg"))
    model, artists = baselines.load_vgg16(), [image_path.parent.name for image_path in image_paths]
    baselines.encode_with_vgg16(model, image_paths[:2])
    return time_call(lambda: baselines.compute_castellano_links(model, image_paths, artists))[
        1
    ], None


def select_median_run[Run: tuple[Any, ...]](runs: Sequence[Run]) -> Run:
    """The first item of each run is its seconds."""
    return sorted(runs, key=itemgetter(0))[len(runs) // 2]


def compare_with_baseline(
    config: BenchmarkConfig,
    name: str,
    run_baseline: Callable[[Path], tuple[float, Pairs | None]],
    round_count: int = 1,
) -> str:
    """Alternate Paragone and the baseline `round_count` times, and report each one's median."""
    paragone_runs, baseline_runs = [], []
    with tempfile.TemporaryDirectory() as temp_directory:
        directory = Path(temp_directory).resolve() / "paintings"
        injected_pairs = create_sample(config.data_directory / "best-artworks", directory)
        for index in range(round_count):
            paragone_runs.append(run_paragone(directory, directory.with_name(f"home-{index}")))
            baseline_runs.append(run_baseline(directory))
    paragone_seconds, detected_pairs, peak_gigabytes = select_median_run(paragone_runs)
    baseline_seconds, pairs = select_median_run(baseline_runs)
    assert len(detected_pairs & injected_pairs) >= 0.95 * INJECTED_COPY_COUNT
    rows = [
        [
            f"Paragone, in {peak_gigabytes:.1f} GB with Neo4j",
            f"{paragone_seconds:.1f}",
            "",
            len(detected_pairs & injected_pairs),
        ],
        [
            name,
            f"{baseline_seconds:.1f}",
            f"{baseline_seconds / paragone_seconds:.1f}",
            "" if pairs is None else len(pairs & injected_pairs),
        ],
    ]
    headings = (
        f"{IMAGE_COUNT:,} pictures",
        "Seconds",
        "Ratio",
        f"Of {INJECTED_COPY_COUNT} planted copies",
    )
    return format_table(headings, rows)


def run_benchmark(config: BenchmarkConfig) -> str:
    return compare_with_baseline(config, "Castellano et al. in plain torch", run_castellano)
