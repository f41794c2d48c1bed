"""Summarize a grid as a few dozen vectors, for finding candidates in a vector index."""

from typing import NamedTuple

import numpy as np

from paragone.analysis.array_types import FloatArray, normalize_rows
from paragone.analysis.details.grids import (
    DESCRIPTOR_DIMENSION,
    Grid,
    PatchLabel,
    decode_descriptors,
    get_label_mask,
)
from paragone.analysis.details.sampling import smooth_descriptors
from paragone.analysis.details.statistics import load_statistics

MAX_REGION_COUNT = 64
REGION_DIMENSION = 128
REGION_RADIUS = 2.5
"""Radius, in patches, of the filter that turns patch descriptors into region descriptors."""
REGION_STRIDE = 2


class DenseRegions(NamedTuple):
    """The regions around every second patch of every second row, one per row."""

    vectors: FloatArray
    """Not normalized: the norm is large where neighbouring patches agree."""
    positions: FloatArray
    """(row, column), in patches."""


def compute_dense_regions(grid: Grid) -> DenseRegions:
    """Return the regions of `grid`, without frames, lettering and featureless areas."""
    is_content = ~get_label_mask(grid[::REGION_STRIDE, ::REGION_STRIDE], *PatchLabel)
    is_content |= ~is_content.any()
    smoothed = smooth_descriptors(decode_descriptors(grid), REGION_RADIUS, REGION_STRIDE)
    return DenseRegions(
        smoothed[is_content] @ load_statistics().region_projection,
        REGION_STRIDE * np.argwhere(is_content).astype(np.float32),
    )


def compute_region_vectors(grid: Grid) -> FloatArray:
    """Return at most `MAX_REGION_COUNT` unit vectors: the centroids of clusters of regions."""
    vectors = compute_dense_regions(grid).vectors
    similarities = _select_seeds(vectors)
    nearest = similarities.argmax(axis=0)
    weights = (np.unique(nearest)[:, None] == nearest) * similarities.max(axis=0) ** 2
    return normalize_rows(weights @ vectors)


def to_region_vectors(descriptors: FloatArray) -> FloatArray:
    """Project smoothed patch `descriptors` to unit vectors, one per row."""
    rows = descriptors.reshape(-1, DESCRIPTOR_DIMENSION)
    return normalize_rows(rows @ load_statistics().region_projection)


def _select_seeds(vectors: FloatArray) -> FloatArray:
    """Return each seed's cosine with each of `vectors`, one seed per row.

    Seeds are far from each other, so that a small, unusual figure gets a cluster of its own, and
    have a large norm.
    """
    priorities = np.sqrt(np.linalg.norm(vectors, axis=1))
    points = normalize_rows(vectors)
    coverage = np.zeros_like(priorities)
    similarities = []
    for _ in range(min(MAX_REGION_COUNT, len(points))):
        similarities.append(points @ points[(priorities * (1 - coverage)).argmax()])
        coverage = np.maximum(coverage, similarities[-1])
    return np.array(similarities)
