"""Triplet utilities: an anchor, a same-style *target* and a nearby other-style *impostor*."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from paragone.analysis.array_types import FloatArray, IndexArray, Mask

BATCH_SIZE = 256


def find_style_neighbours(
    points: FloatArray, styles: IndexArray, k: int, *, same_style: bool
) -> IndexArray:
    """Return each point's `k` nearest same-style or other-style neighbours, per `same_style`.

    Rows with fewer than `k` neighbours are padded with the point's own index.
    """
    k = min(k, len(points))
    batches = []
    for rows, distances in _iter_squared_distances(points):
        distances[(styles[rows, None] == styles) != same_style] = np.inf
        distances[np.arange(len(rows)), rows] = np.inf
        top_k = np.argpartition(distances, k - 1, axis=1)[:, :k]
        exists = np.isfinite(np.take_along_axis(distances, top_k, axis=1))
        batches.append(np.where(exists, top_k, rows[:, None]))
    return np.concatenate(batches)


def is_neighbour(neighbours: IndexArray) -> Mask:
    """Return a mask of the entries from `find_style_neighbours` that are not padding."""
    return np.not_equal(neighbours, np.arange(len(neighbours))[:, None])


def build_laplacian(
    point_count: int, first_indices: IndexArray, second_indices: IndexArray, weights: FloatArray
) -> sparse.csr_array:
    """Return the matrix G such that Z'GZ is the sum over pairs of w (z_i - z_j)(z_i - z_j)'.

    2GZ is therefore the gradient of the weighted sum of the pairs' squared distances.
    """
    edges = sparse.csr_array(
        (weights, (first_indices, second_indices)), shape=(point_count, point_count)
    )
    edges = edges + edges.T
    return sparse.diags_array(edges.sum(axis=1), dtype=edges.dtype) - edges


def compute_margin_loss(
    points: FloatArray, styles: IndexArray, targets: IndexArray
) -> tuple[float, FloatArray]:
    """Return the LMNN loss (Weinberger and Saul), terms weighted equally, and its gradient.

    With d the squared distance: the sum of d(i, j) over every point i and target j, and of
    max(0, 1 + d(i, j) - d(i, l)) over those and every l of another style.
    """
    is_valid = is_neighbour(targets)
    target_distances = np.square(points[:, None] - points[targets]).sum(axis=2)
    margins = np.where(is_valid, target_distances + 1, -np.inf)
    anchors, impostors, impostor_distances = _find_impostors(margins.max(axis=1), points, styles)

    violations = np.maximum(margins[anchors] - impostor_distances[:, None], 0)
    point_count, k = targets.shape
    pull_weights = is_valid + np.stack(
        [np.bincount(anchors, o > 0, point_count) for o in violations.T], axis=1
    )
    push_weights = np.count_nonzero(violations, axis=1)
    laplacian_matrix = build_laplacian(
        point_count,
        np.concatenate([np.arange(point_count).repeat(k), anchors]),
        np.concatenate([targets.ravel(), impostors]),
        np.concatenate([pull_weights.ravel(), -push_weights]).astype(points.dtype),
    )
    loss = target_distances.sum(dtype=np.float64) + violations.sum(dtype=np.float64)
    return float(loss), 2 * (laplacian_matrix @ points)


def _find_impostors(
    squared_radii: FloatArray, points: FloatArray, styles: IndexArray
) -> tuple[IndexArray, IndexArray, FloatArray]:
    """Return (anchors, impostors, squared distances) of other-style points in `squared_radii`."""
    batches = []
    for rows, distances in _iter_squared_distances(points):
        flat_indices = np.flatnonzero(distances < squared_radii[rows, None])
        row, column = np.divmod(flat_indices, len(points))
        is_other_style = styles[rows[row]] != styles[column]
        batches.append(
            (
                rows[row[is_other_style]],
                column[is_other_style],
                distances.ravel()[flat_indices[is_other_style]],
            )
        )
    anchors, impostors, squared_distances = map(np.concatenate, zip(*batches, strict=True))
    return anchors, impostors, squared_distances


def _iter_squared_distances(points: FloatArray) -> Iterator[tuple[IndexArray, FloatArray]]:
    """Yield (row indices, squared distances to all `points`) in batches of BATCH_SIZE rows."""
    # Centring limits float32 error. The extra columns give |a|² + |b|² - 2ab in one product.
    points = points - points.mean(axis=0)
    norms = np.square(points).sum(axis=1, keepdims=True)
    left = np.hstack([-2 * points, norms, np.ones_like(norms)])
    right = np.hstack([points, np.ones_like(norms), norms])
    for start in range(0, len(points), BATCH_SIZE):
        rows = np.arange(start, min(start + BATCH_SIZE, len(points)))
        yield rows, left[rows] @ right.T
