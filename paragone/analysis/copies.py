"""Near-duplicate detection: candidates by style fingerprint, verified by template matching."""

import numpy as np
from numpy.typing import NDArray

from paragone.analysis.array_types import Features, FloatArray, IndexArray, LazyFeatures, Mask
from paragone.analysis.copy_candidates import (
    MAX_RELATIVE_DISTANCE,
    NEIGHBOUR_COUNT,
    compute_fingerprints,
    compute_relative_distances,
    find_candidate_pairs,
)
from paragone.analysis.incremental import PreviousAnalysis
from paragone.analysis.neighbours import build_landmark_mask
from paragone.analysis.partitions import PartitionMapper, split_range, transform_features
from paragone.analysis.result import CopyIndex
from paragone.analysis.template_matching import compute_mismatch
from paragone.lenses import Preset

COPY_THRESHOLD = 0.1
MAX_COPY_THRESHOLD = 0.4
MAX_TEMPLATE_MATCHES = 100

_PAIRS_PER_PARTITION = 256


def find_copies(
    preset: Preset,
    features: LazyFeatures,
    previous: PreviousAnalysis | None = None,
    map_partitions: PartitionMapper = map,
) -> CopyIndex:
    """Index the paintings for copy detection. `features` has rows only for changed paintings."""
    fingerprints, miniatures = _extract_copy_features(preset, features, map_partitions)
    previous = previous or PreviousAnalysis.create_empty(len(fingerprints))
    fingerprints = previous.merge_rows(lambda arrays: arrays.copies.fingerprints, fingerprints)
    miniatures = previous.merge_rows(lambda arrays: arrays.copies.miniatures, miniatures)
    landmarks = previous.update_neighbours(
        lambda arrays: arrays.copies.landmarks,
        fingerprints,
        NEIGHBOUR_COUNT,
        build_landmark_mask(len(fingerprints)),
        map_partitions=map_partitions,
    )
    pairs, relative_distances, local_scales = find_candidate_pairs(
        fingerprints, (landmarks.rows, landmarks.distances), map_partitions
    )
    mismatches = _compute_mismatches(pairs, miniatures, previous, map_partitions)
    distances = _combine_distances(relative_distances, mismatches)
    order = np.argsort(distances, kind="stable")[: (distances <= MAX_COPY_THRESHOLD).sum()]
    return CopyIndex(
        pairs=pairs[order],
        distances=distances[order],
        candidate_pairs=pairs,
        mismatches=mismatches,
        landmarks=landmarks,
        fingerprints=fingerprints,
        local_scales=local_scales,
        miniatures=miniatures,
    )


def find_image_copies(
    preset: Preset, features: Features, index: CopyIndex, threshold: float
) -> list[tuple[int, float]]:
    """Return (row, distance) of paintings within `threshold` of one image, sorted by distance."""
    (fingerprint,), (miniature,) = _extract_copy_features(preset, features)
    relative_distances = compute_relative_distances(
        fingerprint, index.fingerprints, index.local_scales
    )
    candidates = np.flatnonzero(relative_distances <= MAX_RELATIVE_DISTANCE)
    candidates = candidates[
        np.argsort(relative_distances[candidates], kind="stable")[:MAX_TEMPLATE_MATCHES]
    ].tolist()
    mismatches = np.array([compute_mismatch(miniature, index.miniatures[i]) for i in candidates])
    ranked = sorted(
        zip(
            _combine_distances(relative_distances[candidates], mismatches).tolist(),
            candidates,
            strict=True,
        )
    )
    return [(painting, distance) for distance, painting in ranked if distance <= threshold]


def select_originals(pairs: IndexArray, eligible: Mask, earliest_years: FloatArray) -> Mask:
    """Mark the earliest `eligible` painting per connected component of `pairs`; ties by row."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    adjacency = coo_array((np.ones(len(pairs)), tuple(pairs.T)), shape=(len(eligible),) * 2)
    _, component_labels = connected_components(adjacency, directed=False)
    by_date = np.flatnonzero(eligible)[np.argsort(earliest_years[eligible], kind="stable")]
    is_original = np.zeros_like(eligible)
    is_original[by_date[np.unique(component_labels[by_date], return_index=True)[1]]] = True
    return is_original


def _extract_copy_features(
    preset: Preset, features: LazyFeatures, map_partitions: PartitionMapper = map
) -> tuple[FloatArray, NDArray[np.uint8]]:
    """Return each image's fingerprint and miniature."""
    descriptor, miniature = preset.copy_features
    outputs = transform_features(
        features,
        preset.copy_features,
        {
            descriptor: lambda rows: compute_fingerprints(rows[descriptor]),
            miniature: lambda rows: rows[miniature].astype(np.uint8),
        },
        map_partitions,
    )
    return outputs[descriptor], outputs[miniature]


def _compute_mismatches(
    pairs: IndexArray,
    miniatures: NDArray[np.uint8],
    previous: PreviousAnalysis,
    map_partitions: PartitionMapper,
) -> FloatArray:
    cached_mismatches: dict[tuple[int, int], float] = {}
    if previous.arrays:
        previous_pairs = map(
            tuple, previous.remap_row_indices(previous.arrays.copies.candidate_pairs).tolist()
        )
        cached_mismatches = dict(
            zip(previous_pairs, previous.arrays.copies.mismatches.tolist(), strict=True)
        )

    def match_pairs(partition: slice) -> list[float]:
        return [
            cached_mismatches[a, b]
            if (a, b) in cached_mismatches
            else compute_mismatch(miniatures[a], miniatures[b])
            for a, b in pairs[partition].tolist()
        ]

    partitions = split_range(len(pairs), _PAIRS_PER_PARTITION)
    return np.concatenate(list(map_partitions(match_pairs, partitions)))


def _combine_distances(relative_distances: FloatArray, mismatches: FloatArray) -> FloatArray:
    # A monochrome has no detail for template matching, so near-equal fingerprints also count.
    distances: FloatArray = np.minimum(relative_distances, mismatches)
    return distances
