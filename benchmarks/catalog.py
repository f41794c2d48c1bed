"""Measure the time and peak memory needed to read a full museum export.

The export is synthetic and uses the Met's columns: about 600 bytes per row, 2% paintings and
60,000 artists.
"""

import csv
import random
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from resource import RUSAGE_SELF, getrusage
from tempfile import TemporaryDirectory

from benchmarks.harness import BenchmarkConfig, format_table, time_call
from paragone.progress import ignore_progress
from paragone.settings import Settings
from paragone_ingest.downloads import Downloader
from paragone_ingest.sources.base import ReadOptions
from paragone_ingest.sources.dispatch import read_source

ROW_COUNT, ARTIST_COUNT = 500_000, 60_000


def generate_word(rng: random.Random) -> str:
    return "".join(rng.choices(["ba", "del", "ki", "mon", "ré", "sa", "to", "ver"], k=4)).title()


def generate_artist(rng: random.Random, index: int) -> dict[str, object]:
    born = rng.randrange(1300, 1950)
    return {
        "Artist Role": "Artist",
        "Artist Prefix": rng.choice(["", "", "", "", "Attributed to", "Workshop of"]),
        "Artist Display Name": f"{generate_word(rng)} {generate_word(rng)}",
        "Artist Display Bio": f"French, {generate_word(rng)} {born}–{born + 60} Paris",
        "Artist Nationality": "French",
        "Artist Begin Date": born,
        "Artist End Date": born + 60,
        "Artist ULAN URL": f"http://vocab.getty.edu/page/ulan/{500_000_000 + index}",
        "Artist Wikidata URL": f"https://www.wikidata.org/wiki/Q{index + 1}",
    }


def write_export(path: Path, row_count: int) -> None:
    rng = random.Random(0)
    artists = [generate_artist(rng, index) for index in range(ARTIST_COUNT)]
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        for index in range(row_count):
            year = rng.randrange(1300, 2000)
            row = {
                "Object Number": f"{year}.{index}",
                "Is Public Domain": rng.random() < 0.5,
                "Object ID": index,
                "Department": "European Paintings",
                "Title": " ".join(generate_word(rng) for _ in range(4)),
                **rng.choice(artists),
                "Object Date": f"ca. {year}–{year + rng.randrange(1, 20)}",
                "Object Begin Date": year - 5,
                "Object End Date": year + 20,
                "Medium": f"Oil and {generate_word(rng)} on canvas",
                "Dimensions": f"{index % 90} x 36 3/4 in.\n(73.2 × 93.4 cm)",
                "Credit Line": f"Gift of {generate_word(rng)}, {year % 20 + 1950}",
                "Classification": "Paintings" if index % 50 == 0 else "Prints",
                **{f"Unused {n}": "Something or other" * (n % 3 == 0) for n in range(33)},
            }
            writer.writerows([row, row.values()] if index == 0 else [row.values()])


def measure_read(path: Path, options: ReadOptions) -> list[str]:
    with Downloader(Settings(), [str(path)], persist=False) as downloader:
        source_data, seconds = time_call(
            lambda: read_source(str(path), options, downloader, ignore_progress)
        )
    peak_bytes = getrusage(RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return [f"{len(source_data.records):,}", f"{seconds:.1f}", f"{peak_bytes / 1e6:,.0f}"]


def run_benchmark(config: BenchmarkConfig) -> str:
    variants = {"Paintings": ReadOptions(), "`--all-types`": ReadOptions(all_types=True)}
    with (
        TemporaryDirectory() as directory,
        ProcessPoolExecutor(1, max_tasks_per_child=1) as executor,
    ):
        export = Path(directory, "MetObjects.csv")
        executor.submit(write_export, export, ROW_COUNT).result()
        rows = [
            [name, *executor.submit(measure_read, export, variants[name]).result()]
            for name in variants
        ]
    return format_table([f"{ROW_COUNT:,} rows", "Records kept", "Seconds", "Peak MB"], rows)
