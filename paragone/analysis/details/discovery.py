"""Find the matches of each image in a collection, with no query."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from paragone.analysis.array_types import FloatArray, normalize_rows
from paragone.analysis.details.grid_index import GridIndex, compute_region_margins
from paragone.analysis.details.grids import Grid
from paragone.analysis.details.matching import RegionMatch, match_grids
from paragone.analysis.details.region_vectors import REGION_STRIDE, compute_dense_regions
from paragone.analysis.details.sampling import compute_squared_distances

DISCOVERY_VERSION = "3"
"""Change with the region vectors or the results of `match_grids`, to invalidate stored ones."""
CANDIDATE_COUNT = 12
"""Images that each image is compared with, besides replicas. Constant, so growth is linear."""

_NEIGHBOUR_COUNT = 16
_SHORTLIST_LENGTH = 48
_BACKGROUND_RANK = 5
"""A region votes for the images that resemble it more than the image at this rank does."""
_VOTE_POWER = 1.5
_VOTE_VARIANCE = 16
"""Variance, in square patches, of the window within which votes add up: about one figure."""
_REPLICA_SIMILARITY = 0.52
"""Mean best similarity of an image's regions, above which another image repeats most of it."""
_MAX_REPLICA_COUNT = 7
"""An indexed image counts as one of its own replicas."""


def select_similar_images[Key](grid: Grid, index: GridIndex[Key]) -> list[Key]:
    """Return the images of `index` that are most likely to repeat all or a part of `grid`."""
    vectors, positions = compute_dense_regions(grid)
    vectors = normalize_rows(vectors)
    window = np.exp(compute_squared_distances(positions, positions) / (-2 * _VOTE_VARIANCE))

    # The index has too few regions per image to rank reliably, so it only gives a shortlist.
    is_query = positions.sum(axis=1) % (2 * REGION_STRIDE) == 0
    is_query |= ~is_query.any()
    keys, margins = compute_region_margins(index, vectors[is_query], _NEIGHBOUR_COUNT)
    shortlist = _rank_by_local_votes(keys, margins, window[is_query])[:_SHORTLIST_LENGTH]
    if not shortlist:
        return []
    shortlisted_vectors = (compute_dense_regions(index.get_grid(key)).vectors for key in shortlist)
    similarities = np.array(
        [(normalize_rows(rows) @ vectors.T).max(axis=0) for rows in shortlisted_vectors]
    )

    # Replicas are selected apart, or they would take the votes of every region.
    order = np.argsort(-similarities.mean(axis=1))
    replica_count = int((similarities.mean(axis=1) > _REPLICA_SIMILARITY).sum())
    if replica_count > len(shortlist) / 2:
        # The images are merely alike, as in a collection of one medium, so they must vote.
        replica_count = min(replica_count, _MAX_REPLICA_COUNT)
    replicas, others = np.split(order, [replica_count])
    candidates = [shortlist[row] for row in replicas[:_MAX_REPLICA_COUNT]]
    if len(others):
        background = np.sort(similarities[others], axis=0)[-_BACKGROUND_RANK:][0]
        margins = (similarities[others] - background).clip(min=0)
        ranking = _rank_by_local_votes([shortlist[row] for row in others], margins, window)
        candidates += ranking[:CANDIDATE_COUNT]
    return candidates


def select_candidates[Key](key: Key, index: GridIndex[Key]) -> list[Key]:
    """Return the other images that are most likely to share a detail with the image `key`."""
    return [other for other in select_similar_images(index.get_grid(key), index) if other != key]


def discover_matches[Key: (str, int)](
    keys: Iterable[Key], index: GridIndex[Key], known_pairs: Iterable[tuple[Key, Key]] = ()
) -> Iterator[tuple[tuple[Key, Key], list[RegionMatch]]]:
    """Match each of `keys` with its candidates. Yields each sorted pair once, unless known."""
    seen_pairs = set(known_pairs)
    for key in keys:
        for other in select_candidates(key, index):
            pair = min(key, other), max(key, other)
            if pair not in seen_pairs:
                seen_pairs.add(pair)
                yield pair, match_grids(*map(index.get_grid, pair))


def _rank_by_local_votes[Key](
    keys: Sequence[Key], margins: FloatArray, window: FloatArray
) -> list[Key]:
    """Sort `keys` by their largest sum of votes in one window. `margins` has a row per key."""
    scores = (margins**_VOTE_POWER @ window).max(axis=1)
    return [keys[row] for row in np.argsort(-scores, kind="stable")]
