"""Measure the error of HNSW under a filter that excludes a cluster, and of sampled betweenness."""

import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
from scipy.stats import spearmanr

import paragone
from benchmarks.harness import BenchmarkConfig, format_table, time_call
from benchmarks.synthetic_data import LARGE_PAINTING_COUNT, ensure_large_home, load_large_arrays
from paragone.analysis.array_types import FloatArray, IndexArray
from paragone.analysis.neighbours import find_nearest_neighbours
from paragone.model.filters import Filter
from paragone.stores.graph.centrality import MAX_BETWEENNESS_SAMPLE_SIZE, compute_centrality
from paragone.stores.vectors import Points, VectorQuery
from paragone.stores.vectors.embedded import EmbeddedStore

QUERY_COUNT = 200
Rows = Iterator[tuple[str, str]]


def measure_recall(
    search: Callable[[int], list[int]], vectors: FloatArray, makers: IndexArray, rows: IndexArray
) -> str:
    """Return recall@10 for works by other artists against exact search, and the median latency."""
    query_mask = np.isin(np.arange(len(vectors)), rows)
    expected, _ = find_nearest_neighbours(vectors, 10, artists=makers, query_mask=query_mask)
    results, latencies = zip(*(time_call(partial(search, row)) for row in rows), strict=True)
    recall = np.mean(
        [np.isin(expected[row], hits) for row, hits in zip(rows, results, strict=True)]
    )
    assert recall >= 0.98, recall
    return f"{recall:.3f}, in {1000 * np.median(latencies):.1f} ms"


def measure_filtered_search(config: BenchmarkConfig, directory: Path) -> Rows:
    arrays, rng = load_large_arrays(config), np.random.default_rng(0)
    vectors = arrays.vectors["blend"]
    # Worst case for filtering: assign the third of the works nearest to row 0 to a single artist.
    distances = np.linalg.norm(vectors - vectors[0], axis=1)
    is_in_cluster = distances < np.quantile(distances, 1 / 3)
    makers = np.where(is_in_cluster, arrays.artists.max() + 1, arrays.artists)
    ids, missing_values = list(map(str, range(len(vectors)))), [None] * len(vectors)
    points = Points(ids, {"links": vectors}, list(map(str, makers)), *[missing_values] * 4)
    store = EmbeddedStore(directory)
    reader = store.open(store.write("cluster", 1, points), 1)

    def search(row: int) -> list[int]:
        query = VectorQuery(vectors[row], 10, Filter(without_artists=(str(makers[row]),)))
        return [int(hit.id) for hit in reader.search("links", [query])[0]]

    for query_group, mask in ("theirs", is_in_cluster), ("others'", ~is_in_cluster):
        rows = rng.choice(np.flatnonzero(mask), QUERY_COUNT)
        name = f"Recall@10 with a third by one artist, from {query_group}"
        yield name, measure_recall(search, vectors, makers, rows)


def measure_sampled_betweenness(config: BenchmarkConfig) -> Rows:
    """Use the sampling fraction that applies to ten times as many artists."""
    sample_size = MAX_BETWEENNESS_SAMPLE_SIZE // 10
    with paragone.open(ensure_large_home(config)) as collection:
        graph = collection.view.snapshot.graph
        ids = [artist.id for artist in graph.artists]
        sampled = compute_centrality(
            collection.database,
            ids,
            graph.resemblances,
            per_component=False,
            max_sample_size=sample_size,
        )
    exact, estimate = (
        np.array([scores[id].betweenness for id in ids]) for scores in (graph.measures, sampled)
    )
    top_overlap = len({*exact.argsort()[-100:]} & {*estimate.argsort()[-100:]})
    error = np.median(np.abs(estimate / exact.clip(1e-12) - 1)[exact.argsort()[-100:]])
    yield (
        f"Betweenness from {sample_size} of {len(ids):,} artists",
        f"Spearman {spearmanr(exact, estimate).statistic:.2f}; "
        f"{top_overlap} of the first 100 kept, a median {error:.0%} off",
    )


def run_benchmark(config: BenchmarkConfig) -> str:
    with tempfile.TemporaryDirectory() as directory:
        rows = [*measure_filtered_search(config, Path(directory))]
    rows += measure_sampled_betweenness(config)
    return format_table([f"{LARGE_PAINTING_COUNT:,} paintings", "Measured"], rows)
