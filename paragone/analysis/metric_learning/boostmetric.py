"""Mahalanobis metric learned by boosting, with one rank-one update per iteration."""

import numpy as np
from scipy.linalg import eigh
from scipy.optimize import minimize_scalar
from scipy.special import logsumexp, softmax
from threadpoolctl import threadpool_limits

from paragone.analysis.array_types import FloatArray, IndexArray
from paragone.analysis.metric_learning.learner import MetricLearner
from paragone.analysis.metric_learning.metric import Metric
from paragone.analysis.metric_learning.triplets import (
    build_laplacian,
    find_style_neighbours,
    is_neighbour,
)

MAX_MARGIN = 50
"""Upper bound on triplet margins. Without it, separable styles give infinite weights."""


class BoostMetric(MetricLearner):
    """Shen, Kim, Wang and van den Hengel (2012), "Positive semidefinite metric learning using
    boosting-like algorithms".

    A triplet consists of an anchor, one of its `n_neighbors` nearest same-style targets and one of
    its `n_neighbors` nearest other-style impostors. Its margin ρ is the squared distance to the
    impostor minus that to the target. M = Σ w vv' minimises log Σ exp(-ρ) + `penalty` tr M. Each v
    is the leading eigenvector of the triplet scatter matrix weighted by exp(-ρ), and w comes from
    a line search. If no direction reduces the loss, the metric is Euclidean.
    """

    def __init__(self, n_neighbors: int = 3, max_iter: int = 300, penalty: float = 1e-7) -> None:
        self.n_neighbors = n_neighbors
        self.max_iter = max_iter
        self.penalty = penalty

    def _fit_metric(self, features: FloatArray, styles: IndexArray) -> Metric:
        # Operations are small, so NumPy's and SciPy's BLAS thread pools would contend for cores.
        with threadpool_limits(1):
            return self._run_boosting(features, styles)

    def _run_boosting(self, features: FloatArray, styles: IndexArray) -> Metric:
        row_count, column_count = features.shape
        targets = find_style_neighbours(features, styles, self.n_neighbors, same_style=True)
        impostors = find_style_neighbours(features, styles, self.n_neighbors, same_style=False)
        anchors, j, k = np.nonzero(
            is_neighbour(targets)[:, :, None] & is_neighbour(impostors)[:, None]
        )
        target, impostor = targets[anchors, j], impostors[anchors, k]

        centred = features - features.mean(axis=0)
        scale = 1 / (float(centred.std()) or 1)
        points = centred * scale
        margins, matrix = np.zeros(len(anchors)), np.zeros((column_count, column_count))
        self.n_iter_ = 1
        while len(anchors) and self.n_iter_ <= self.max_iter:
            weights = softmax(-margins).astype(np.float32)
            laplacian_matrix = build_laplacian(
                row_count,
                np.r_[anchors, anchors],
                np.r_[impostor, target],
                np.r_[weights, -weights],
            )
            (eigenvalue,), eigenvector = eigh(
                points.T @ (laplacian_matrix @ points), subset_by_index=[column_count - 1] * 2
            )
            if eigenvalue <= self.penalty:
                break
            projected = (points @ eigenvector[:, 0]).astype(np.float64)
            gains = np.square(projected[anchors] - projected[impostor]) - np.square(
                projected[anchors] - projected[target]
            )
            weight = self._search_step_size(margins, gains)
            margins += weight * gains
            matrix += weight * (eigenvector @ eigenvector.T)
            self.n_iter_ += 1
            if margins.min() > MAX_MARGIN:
                break

        eigenvalues, eigenvectors = eigh(matrix if matrix.any() else np.eye(column_count))
        return Metric(
            (scale * eigenvectors * np.sqrt(eigenvalues.clip(0)))[:, ::-1].astype(np.float32)
        )

    def _search_step_size(self, margins: FloatArray, gains: FloatArray) -> float:
        def compute_loss(weight: float) -> float:
            return float(logsumexp(-margins - weight * gains)) + self.penalty * weight

        max_weight = MAX_MARGIN / np.abs(gains).max()
        return float(
            minimize_scalar(
                compute_loss, bounds=(0, max_weight), options={"xatol": max_weight * 1e-6}
            ).x
        )
