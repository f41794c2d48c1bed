"""Select candidate image pairs for template matching.

Fingerprint distances are divided by the local scale (mean neighbour distance) of both images;
otherwise dense clusters, such as pencil sketches, would yield every pair. No parameters are
fitted, so relative distances are comparable across collections and presets.
"""

from collections.abc import Iterator

import numpy as np

from paragone.analysis.array_types import MISSING_INDEX, FloatArray, IndexArray
from paragone.analysis.neighbours import Neighbours, build_landmark_mask
from paragone.analysis.partitions import PartitionMapper, split_range

MAX_RELATIVE_DISTANCE = 0.85
NEIGHBOUR_COUNT = 8
MAX_COPY_NEIGHBOURS = 3
"""Number of nearest neighbours excluded from the local scale because they may be copies."""
LOCAL_SCALE_BOUNDS = 1.0, 2.0
"""Lower bound for works with many duplicates; upper bound for very small collections."""

_BUCKET_SIZE = 128
_BUCKETS_PER_PARTITION = 512


def compute_fingerprints(style: FloatArray) -> FloatArray:
    """Sum the four quarters of each `style` row, which approximately preserves distances."""
    quarters = style.reshape(len(style), 4, style.shape[1] // 4)
    folded: FloatArray = quarters.sum(axis=1, dtype=np.float32)
    return folded


def find_candidate_pairs(
    fingerprints: FloatArray, nearest_landmarks: Neighbours, map_partitions: PartitionMapper = map
) -> tuple[IndexArray, FloatArray, FloatArray]:
    """Return pairs within MAX_RELATIVE_DISTANCE, their relative distances and all local scales."""
    local_scales = _compute_local_scale(nearest_landmarks[1])
    buckets = list(_iter_buckets(*nearest_landmarks))

    def find_close_pairs(partition: slice) -> IndexArray:
        pair_batches = (
            bucket[pairs]
            for bucket in buckets[partition]
            for pairs in _iter_close_pairs(
                fingerprints[bucket], MAX_RELATIVE_DISTANCE * local_scales[bucket]
            )
        )
        return np.concatenate([np.zeros((0, 2), int), *pair_batches])

    close_pairs = map_partitions(
        find_close_pairs, split_range(len(buckets), _BUCKETS_PER_PARTITION)
    )
    pairs = np.unique(np.sort(np.concatenate(list(close_pairs))), axis=0)
    distances = np.array(
        [np.linalg.norm(fingerprints[first] - fingerprints[second]) for first, second in pairs]
    )
    return pairs, distances / np.sqrt(local_scales[pairs].prod(axis=1)), local_scales


def compute_relative_distances(
    fingerprint: FloatArray, fingerprints: FloatArray, local_scales: FloatArray
) -> FloatArray:
    """Return the relative distance from a new `fingerprint` to each row of `fingerprints`."""
    squared_distances = (
        np.vecdot(fingerprints, fingerprints)
        - 2 * (fingerprints @ fingerprint)
        + fingerprint @ fingerprint
    )
    distances = np.sqrt(squared_distances.clip(min=0))
    nearest_distances = np.sort(distances[build_landmark_mask(len(fingerprints))])[:NEIGHBOUR_COUNT]
    local_scale = _compute_local_scale(
        np.pad(
            nearest_distances, (0, NEIGHBOUR_COUNT - len(nearest_distances)), constant_values=np.inf
        )
    )
    relative: FloatArray = distances / np.sqrt(local_scales * local_scale)
    return relative


def _compute_local_scale(nearest_distances: FloatArray) -> FloatArray:
    local_scale: FloatArray = (
        nearest_distances[..., MAX_COPY_NEIGHBOURS:].mean(axis=-1).clip(*LOCAL_SCALE_BOUNDS)
    )
    return local_scale


def _iter_buckets(neighbours: IndexArray, distances: FloatArray) -> Iterator[IndexArray]:
    """Yield each landmark with the rows near it, since copies share a nearby landmark.

    Large buckets are split by distance, since copies are about equally far from the landmark.
    """
    landmark_rows = neighbours.ravel()
    order = np.lexsort((distances.ravel(), landmark_rows))[(landmark_rows == MISSING_INDEX).sum() :]
    for members in np.split(order, np.flatnonzero(np.diff(landmark_rows[order])) + 1):
        for start in range(0, len(members), _BUCKET_SIZE):
            yield np.append(
                landmark_rows[members[0]], members[start : start + _BUCKET_SIZE] // NEIGHBOUR_COUNT
            )


def _iter_close_pairs(fingerprints: FloatArray, radii: FloatArray) -> Iterator[IndexArray]:
    """Yield each row's pairs within `radii`, limited to its MAX_COPY_NEIGHBOURS nearest.

    The limit keeps the pair count linear when many records share one placeholder image.
    """
    squared_norms = np.vecdot(fingerprints, fingerprints)
    squared_ratios = (
        squared_norms[:, None] + squared_norms - 2 * (fingerprints @ fingerprints.T)
    ) / (radii[:, None] * radii)
    np.fill_diagonal(squared_ratios, np.inf)
    for _ in range(MAX_COPY_NEIGHBOURS):
        if squared_ratios.min() > 1:
            break
        rows = np.flatnonzero(squared_ratios.min(axis=1) <= 1)
        columns = squared_ratios.argmin(axis=1)[rows]
        yield np.column_stack([rows, columns])
        squared_ratios[rows, columns] = np.inf
