"""2-D map layout using UMAP's forces (McInnes et al. 2018), vectorized over all points."""

import numpy as np

from paragone.analysis.array_types import MISSING_INDEX, FloatArray, IndexArray

NEIGHBOUR_COUNT = 8
ITERATION_COUNT = 300
ATTRACTION_SAMPLES, REPULSION_SAMPLES = 2, 5


def compute_layout(vectors: FloatArray, neighbours: IndexArray) -> FloatArray:
    """Return a point in the unit square per vector. `neighbours` has NEIGHBOUR_COUNT columns."""
    rng = np.random.default_rng(0)
    point_count = len(vectors)
    if not point_count:
        return np.zeros((0, 2), np.float32)
    row_indices = np.arange(point_count)
    neighbours = np.where(neighbours == MISSING_INDEX, row_indices[:, None], neighbours).T.copy()
    points = _project_to_2d(vectors) + rng.normal(0, 0.01, (point_count, 2)).astype(np.float32)
    z = points.view(np.complex64).ravel()
    for step, learning_rate in enumerate(
        np.linspace(1, 0, ITERATION_COUNT, endpoint=False).tolist()
    ):
        for attraction_index in range(ATTRACTION_SAMPLES):
            neighbour_indices = neighbours[
                (step * ATTRACTION_SAMPLES + attraction_index) % NEIGHBOUR_COUNT
            ]
            offset = z[neighbour_indices] - z
            z += offset * (learning_rate / (1 + offset.real**2 + offset.imag**2))
        shuffled = z[rng.permutation(point_count)]
        for repulsion_index in range(REPULSION_SAMPLES):
            offset = z - np.roll(shuffled, repulsion_index)
            squared_distance = offset.real**2 + offset.imag**2
            z += offset * (learning_rate / ((0.1 + squared_distance) * (1 + squared_distance)))
    points -= (points.min(axis=0) + points.max(axis=0)) / 2
    normalized: FloatArray = points / (2 * np.abs(points).max() or 1) + 0.5
    return normalized


def _project_to_2d(vectors: FloatArray) -> FloatArray:
    """Initialize the layout by PCA, which preserves global structure that local forces ignore."""
    centred = vectors - vectors.mean(axis=0)
    projected = centred @ np.linalg.eigh(centred.T @ centred)[1][:, :-3:-1]
    scaled: FloatArray = np.ascontiguousarray(projected * (3 / (projected.std() or 1)), np.float32)
    return scaled
