"""Time text search over 100,000 synthetic paintings, without stores."""

import statistics
import time
from collections.abc import Callable
from functools import partial
from types import SimpleNamespace
from typing import cast

import numpy as np

from benchmarks.harness import BenchmarkConfig, format_table
from paragone.model.graph import Credit, ResolvedPainting
from paragone.model.painting_summary import PaintingSummary
from paragone.model.records import Attribution, ImageInfo, Record
from paragone.queries.painting_index import PaintingIndex
from paragone.queries.painting_text import build_painting_search
from paragone.queries.paintings import Listing, paginate_ids
from paragone.queries.search_files import ensure_search_files, read_column_index, read_text_index
from paragone.queries.view import CollectionView

PAINTING_COUNT = 100_000
TEXTS = (
    *("monet", "monnet", "a river", "portrait of a woman", "iver", "1889", "1975.1.12"),
    *("oil on canvas", "impressionism 1880s", "po", "a"),
)
_COMMON_WORDS = "of the a portrait with woman in landscape and river cat angel"


def generate_paintings() -> list[ResolvedPainting]:
    """Title words follow Zipf's law over 60,000 words. Accessions and sizes are mostly unique."""
    rng = np.random.default_rng(0)
    syllables = [first + second for first in "bcdfghklmnprstvz" for second in "aeiou"]
    invented_words = ["".join(row) for row in rng.choice(syllables, (60_000, 3)).tolist()]
    words = [*_COMMON_WORDS.split(), *invented_words]
    frequencies = 1 / np.arange(1, len(words) + 1)
    titles = rng.choice(len(words), (PAINTING_COUNT, 5), p=frequencies / frequencies.sum())
    names = ["Claude Monet", *(f"{words[-n]} {words[-n - 3000]}" for n in range(1, 3000))]
    paintings = []
    for row, title in enumerate(titles.tolist()):
        year, name = 1400 + row % 600, names[row % len(names)]
        style = ("Impressionism", "Baroque", "Realism")[row % 3]
        metadata = {
            "Medium": "Oil on canvas" if row % 4 else "Tempera on panel",
            "Dimensions": f"{20 + row % 311} x {20 + row % 293} cm",
            "Department": f"{words[100 + row % 20]} paintings",
        }
        accession = f"{1900 + row % 120}.{row % 7}.{row // 840}"
        paintings.append(
            ResolvedPainting(
                id=f"{row:06}",
                source="synthetic",
                record=Record(image=None, accession=accession, metadata=metadata),
                picture=ImageInfo(path="", digest="", width=1, height=1),
                title=" ".join(words[index] for index in title[: 2 + row % 4]),
                makers=(Credit(name=name, attribution=Attribution.BY, artist_id=name),),
                earliest=year,
                latest=year,
                style=style,
            )
        )
    return paintings


def measure_cpu_ms(function: Callable[[], object]) -> float:
    start = time.process_time()
    function()
    return 1000 * (time.process_time() - start)


def run_benchmark(config: BenchmarkConfig) -> str:
    paintings, directory = generate_paintings(), config.work_directory / f"text-{time.time_ns()}"
    directory.mkdir(parents=True)
    steps: dict[str, Callable[[], object]] = {
        "Build and save both indices, in an ingest": partial(
            ensure_search_files, directory, paintings
        ),
        "Load the text index": partial(read_text_index, directory),
        "Load the column index": partial(read_column_index, directory),
    }
    rows = [[name, "", f"{measure_cpu_ms(step):,.0f}"] for name, step in steps.items()]

    text_index, column_index = read_text_index(directory), read_column_index(directory)
    assert text_index and column_index
    summaries = list(map(PaintingSummary.from_painting, paintings))
    index = PaintingIndex(summaries, (), lambda: column_index)

    def find_first_page(text: str) -> int:
        # A new search has no cached matches.
        search = build_painting_search(text_index, index, {})
        view = cast(CollectionView, SimpleNamespace(index=index, painting_search=search))
        return paginate_ids(view, Listing(text)).total

    for text in TEXTS:
        times = [measure_cpu_ms(partial(find_first_page, text)) for _ in range(5)]
        rows.append([f'"{text}"', f"{find_first_page(text):,}", f"{statistics.median(times):.0f}"])
    return format_table(["100,000 paintings", "Matches", "CPU ms"], rows)
