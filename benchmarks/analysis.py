"""Benchmark links and artist distances against scikit-learn and NumPy, and time the shortlist.

Baseline time is linear in the number of queried artists, so the baselines run on 10% of the
artists and their time is extrapolated by work count.
"""

from collections.abc import Callable
from functools import partial
from itertools import chain

import numpy as np
from sklearn.neighbors import NearestNeighbors

from benchmarks.harness import BenchmarkConfig, format_table, time_call
from benchmarks.synthetic_data import load_large_arrays
from paragone.analysis.array_types import MISSING_INDEX, FloatArray, IndexArray
from paragone.analysis.artist_embeddings import ArtistEmbeddings
from paragone.analysis.distances import compute_percentile_distances
from paragone.analysis.influence_model import InfluenceModel
from paragone.analysis.neighbours import find_nearest_neighbours
from paragone.analysis.partitions import split_range
from paragone.analysis.result import CollectionArrays
from paragone.analysis.suggestions import suggest_influences
from paragone.lenses import PRESETS
from paragone.model.graph import MAX_PATH_STEP_RANK, Suggestion
from paragone_ingest.analysis import LINKS_PER_PAINTING
from paragone_ingest.workers import map_in_threads

RECALL_SAMPLE_SIZE = 500
_BLOCK_SIZE = 256

Baseline = Callable[[FloatArray, IndexArray, int], FloatArray]
"""Takes vectors sorted by artist, their artists, and how many of the first artists to query."""


def find_links_with_sklearn(
    vectors: FloatArray, makers: IndexArray, artist_count: int
) -> FloatArray:
    """Ask for 10 neighbours, and for 4 times as many while too few are by other artists."""
    search = NearestNeighbors(algorithm="brute").fit(vectors)
    rows, k = np.flatnonzero(makers < artist_count), 10
    links = np.empty((len(rows), LINKS_PER_PAINTING))
    while len(rows):
        distances, indices = search.kneighbors(vectors[rows], k)
        distances[makers[indices] == makers[rows, None]] = np.inf
        links[rows] = np.sort(distances)[:, :LINKS_PER_PAINTING]
        rows, k = rows[np.isinf(links[rows, -1])], min(4 * k, len(vectors))
    return links


def find_links_with_numpy(vectors: FloatArray, makers: IndexArray, artist_count: int) -> FloatArray:
    """Multiply a block of rows at a time, mask their own artist's works, and partition."""
    query_count, squared_norms = int((makers < artist_count).sum()), np.vecdot(vectors, vectors)
    starts = np.searchsorted(makers, np.arange(artist_count + 1))
    blocks = []
    for rows in split_range(query_count, _BLOCK_SIZE):
        squared = _compute_squared_distances(vectors[:query_count][rows], vectors, squared_norms)
        for row, maker in zip(squared, makers[rows], strict=False):
            row[starts[maker] : starts[maker + 1]] = np.inf
        squared.partition(LINKS_PER_PAINTING - 1)
        blocks.append(np.sort(squared[:, :LINKS_PER_PAINTING]))
    return np.sqrt(np.vstack(blocks).clip(min=0))


def compute_distances_with_numpy(
    vectors: FloatArray, makers: IndexArray, artist_count: int
) -> FloatArray:
    starts, squared_norms = np.flatnonzero(np.diff(makers, prepend=-1)), np.vecdot(vectors, vectors)
    rows = []
    for works in np.split(vectors, starts[1:])[:artist_count]:
        squared = _compute_squared_distances(works, vectors, squared_norms)
        nearest = np.sqrt(np.minimum.reduceat(squared, starts, axis=1).clip(min=0))
        rows.append(np.percentile(nearest, 50, axis=0))
    return np.array(rows)


def _compute_squared_distances(
    queries: FloatArray, vectors: FloatArray, squared_norms: FloatArray
) -> FloatArray:
    squared: FloatArray = (-2 * queries) @ vectors.T
    squared += squared_norms
    squared += np.vecdot(queries, queries)[:, None]
    return squared


def suggest_for_artists(
    arrays: CollectionArrays, artists: IndexArray, *, use_shortlist: bool
) -> list[Suggestion]:
    model = InfluenceModel(PRESETS["default"], arrays)

    def suggest_for_batch(batch: slice) -> list[Suggestion]:
        ranker, ids = model.ranker, model.artist_ids
        return list(suggest_influences(ranker, artists[batch], ids, use_shortlist=use_shortlist))

    return list(chain(*map_in_threads(suggest_for_batch, split_range(len(artists), 128))))


def compute_recall(actual: list[Suggestion], expected: list[Suggestion], max_rank: int) -> float:
    actual_pairs, expected_pairs = (
        {(s.influenced, s.influencer) for s in suggestions if s.rank <= max_rank}
        for suggestions in (actual, expected)
    )
    return len(actual_pairs & expected_pairs) / len(expected_pairs)


def measure_shortlist_recall(arrays: CollectionArrays) -> float:
    """Return the share of the exact first five suggestions kept, for a sample of artists."""
    artists = np.random.default_rng(0).permutation(len(arrays.artist_ids))[:RECALL_SAMPLE_SIZE]
    suggest = partial(suggest_for_artists, arrays, artists)
    return compute_recall(
        suggest(use_shortlist=True), suggest(use_shortlist=False), MAX_PATH_STEP_RANK
    )


def run_benchmark(config: BenchmarkConfig) -> str:
    arrays = load_large_arrays(config)
    # The baselines need an artist for every painting, and a painting for every artist.
    order = np.argsort(arrays.artists, kind="stable")[(arrays.artists == MISSING_INDEX).sum() :]
    vectors = arrays.vectors["blend"][order]
    makers = np.unique(arrays.artists[order], return_inverse=True)[1]
    artist_count = int(makers.max()) + 1
    sample_artist_count = artist_count // 10
    rows = []

    def add_row(name: str, seconds: float, baseline_name: str, baseline_seconds: float) -> None:
        ratio = baseline_seconds / seconds
        rows.append(
            [name, f"{seconds:.1f}", baseline_name, f"{baseline_seconds:.1f}", f"{ratio:.1f}"]
        )

    def compare(name: str, run: Callable[[], FloatArray], baselines: dict[str, Baseline]) -> None:
        actual, seconds = time_call(run)
        for baseline_name, baseline in baselines.items():
            expected, sample_seconds = time_call(
                partial(baseline, vectors, makers, sample_artist_count)
            )
            np.testing.assert_allclose(actual[: len(expected)], expected, atol=2e-3)
            add_row(
                name, seconds, baseline_name, sample_seconds / (makers < sample_artist_count).mean()
            )

    compare(
        "Links",
        lambda: find_nearest_neighbours(
            vectors, LINKS_PER_PAINTING, artists=makers, map_partitions=map_in_threads
        )[1],
        {"scikit-learn": find_links_with_sklearn, "NumPy": find_links_with_numpy},
    )
    compare(
        "Artist distances",
        lambda: compute_percentile_distances(ArtistEmbeddings(vectors, makers, artist_count), 50),
        {"NumPy": compute_distances_with_numpy},
    )
    suggest = partial(suggest_for_artists, arrays, np.arange(len(arrays.artist_ids)))
    shortlisted, seconds = time_call(partial(suggest, use_shortlist=True))
    exact, exact_seconds = time_call(partial(suggest, use_shortlist=False))
    add_row("Suggestions", seconds, "Without the shortlist", exact_seconds)

    size = f"{len(vectors):,} paintings by {artist_count:,} artists"
    first_five, first_25 = (compute_recall(shortlisted, exact, rank) for rank in (5, 25))
    return (
        f"{format_table([size, 'Seconds', 'Baseline', 'Its seconds', 'Ratio'], rows)}\n\n"
        f"The shortlist keeps {first_five:.2%} of the first five suggestions, and {first_25:.2%} "
        "of all 25."
    )
