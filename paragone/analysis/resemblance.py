"""Build the undirected graph of visually similar artists."""

from collections import Counter
from collections.abc import Collection

import numpy as np

from paragone.analysis.array_types import MISSING_INDEX, FloatArray, IndexArray
from paragone.analysis.partitions import ROWS_PER_PARTITION, split_range

NEAREST_ARTIST_COUNT = 3

Edge = tuple[int, int]


def count_artist_links(links: IndexArray, artists: IndexArray) -> Counter[Edge]:
    """Count the painting `links` for each (source artist, target artist) pair."""
    source_artists = np.broadcast_to(artists[:, None], links.shape)
    target_artists = np.where(links == MISSING_INDEX, MISSING_INDEX, artists[links])
    is_attributed = (source_artists != MISSING_INDEX) & (target_artists != MISSING_INDEX)
    return Counter(
        zip(
            source_artists[is_attributed].tolist(),
            target_artists[is_attributed].tolist(),
            strict=True,
        )
    )


def find_most_linked_edges(links: IndexArray, artists: IndexArray) -> set[Edge]:
    """Castellano et al.: connect each artist to the most frequent artist of their first links."""
    counts = count_artist_links(links[:, :1], artists)
    top_targets: dict[int, int] = {}
    for artist, other in sorted(counts, key=lambda edge: (-counts[edge], edge)):
        top_targets.setdefault(artist, other)
    return {(min(edge), max(edge)) for edge in top_targets.items()}


def find_most_similar_edges(linked_edges: Collection[Edge], centroids: FloatArray) -> set[Edge]:
    """Connect each artist to the NEAREST_ARTIST_COUNT nearest centroids among `linked_edges`.

    Ranking by link count would favour artists with many works. A minimum spanning forest is added
    so that the graph has the same connected components as `linked_edges`.
    """
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import minimum_spanning_tree

    if not linked_edges:
        return set()
    first_artists, second_artists = np.unique(np.sort(list(linked_edges), axis=1), axis=0).T
    cosines = [
        np.einsum("ij,ij->i", centroids[first_artists[edges]], centroids[second_artists[edges]])
        for edges in split_range(len(first_artists), ROWS_PER_PARTITION)
    ]
    # Use 2 - cosine, which is never 0: a sparse matrix treats 0 as a missing edge.
    distances = 2 - np.concatenate(cosines)
    forest = minimum_spanning_tree(
        coo_array((distances, (first_artists, second_artists)), shape=(len(centroids),) * 2)
    )
    edges = {(int(min(edge)), int(max(edge))) for edge in zip(*forest.nonzero(), strict=True)}
    edge_counts: Counter[int] = Counter()
    order = np.argsort(distances, kind="stable")
    for first, second in zip(
        first_artists[order].tolist(), second_artists[order].tolist(), strict=True
    ):
        if min(edge_counts[first], edge_counts[second]) < NEAREST_ARTIST_COUNT:
            edges.add((first, second))
        edge_counts.update((first, second))
    return edges
