"""Large margin nearest neighbour metric learning."""

import numpy as np
from scipy.optimize import minimize

from paragone.analysis.array_types import FloatArray, IndexArray
from paragone.analysis.metric_learning.learner import MetricLearner
from paragone.analysis.metric_learning.metric import Metric
from paragone.analysis.metric_learning.triplets import compute_margin_loss, find_style_neighbours

INITIAL_SQUARED_DISTANCE = 10
"""Initial mean squared distance to a target neighbour, in units of the margin."""


class LMNN(MetricLearner):
    """Weinberger and Saul (2009), "Distance metric learning for large margin nearest neighbor
    classification".

    Finds the linear map L that minimises `compute_margin_loss` of XL, which reduces distances to
    the `n_neighbors` nearest same-style paintings and penalises other styles within the margin.
    L-BFGS optimises L directly from the identity, so LL' needs no positive semidefinite projection.
    """

    def __init__(self, n_neighbors: int = 3, max_iter: int = 50) -> None:
        self.n_neighbors = n_neighbors
        self.max_iter = max_iter

    def _fit_metric(self, features: FloatArray, styles: IndexArray) -> Metric:
        targets = find_style_neighbours(features, styles, self.n_neighbors, same_style=True)
        mean_squared_distance = float(
            np.square(features[:, None] - features[targets]).sum(axis=2).mean()
        )
        scale = (
            (INITIAL_SQUARED_DISTANCE / mean_squared_distance) ** 0.5
            if mean_squared_distance
            else 1.0
        )
        scaled = (features - features.mean(axis=0)) * scale
        column_count = features.shape[1]

        def compute_loss(linear: FloatArray) -> tuple[float, FloatArray]:
            mapped = scaled @ linear.reshape(column_count, column_count).astype(np.float32)
            loss, gradient = compute_margin_loss(mapped, styles, targets)
            return loss, (scaled.T @ gradient).ravel().astype(np.float64)

        options = {"maxiter": self.max_iter, "maxfun": 2 * self.max_iter}
        result = minimize(
            compute_loss, np.eye(column_count).ravel(), jac=True, method="L-BFGS-B", options=options
        )
        self.n_iter_ = max(result.nit, 1)
        return Metric((scale * result.x.reshape(column_count, column_count)).astype(np.float32))
