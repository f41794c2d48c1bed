"""Nonlinear LMNN using gradient-boosted regression trees."""

from collections.abc import Sequence

import numpy as np
from sklearn.tree import DecisionTreeRegressor
from sklearn.utils import check_random_state

from paragone.analysis.array_types import FloatArray, IndexArray
from paragone.analysis.metric_learning.learner import MetricLearner
from paragone.analysis.metric_learning.lmnn import LMNN
from paragone.analysis.metric_learning.metric import Metric
from paragone.analysis.metric_learning.triplets import compute_margin_loss, find_style_neighbours

MAX_FEATURES_PER_SPLIT = 16
"""Features sampled per split. With 200 outputs, evaluating all would dominate training time."""


class GradientBoostedLMNN(MetricLearner):
    """Kedem, Tyree, Weinberger, Sha and Lanckriet (2012), "Non-linear metric learning".

    Starts from LMNN's map and adds regression trees, each fitted to the negative gradient of the
    same loss at the mapped points. Unlike the paper's fixed learning rate, the step size increases
    while the loss decreases; a tree that increases the loss is discarded and the step is halved.
    """

    def __init__(
        self, n_neighbors: int = 3, n_trees: int = 60, max_depth: int = 4, random_state: int = 0
    ) -> None:
        self.n_neighbors = n_neighbors
        self.n_trees = n_trees
        self.max_depth = max_depth
        self.random_state = random_state

    def _fit_metric(self, features: FloatArray, styles: IndexArray) -> Metric:
        initial_metric = LMNN(self.n_neighbors).fit(features, styles).metric_
        targets = find_style_neighbours(features, styles, self.n_neighbors, same_style=True)
        mapped: FloatArray = initial_metric.map_features(features)
        loss, gradient = compute_margin_loss(mapped, styles, targets)
        rng = check_random_state(self.random_state)
        # Use a small initial step to avoid overshooting: curvature grows with the triplet count.
        step = len(features) / (10 * max(loss, len(features)))
        trees = []
        for _ in range(self.n_trees):
            tree = DecisionTreeRegressor(
                max_depth=self.max_depth,
                max_features=min(MAX_FEATURES_PER_SPLIT, features.shape[1]),
                random_state=rng,
            ).fit(features, -step * gradient)
            updated = mapped + tree.predict(features).reshape(mapped.shape).astype(np.float32)
            new_loss, new_gradient = compute_margin_loss(updated, styles, targets)
            if new_loss < loss:
                trees.append(tree)
                mapped, loss, gradient, step = updated, new_loss, new_gradient, step * 1.25
            else:
                step /= 2
        return build_tree_metric(initial_metric.linear, trees)


def build_tree_metric(linear: FloatArray, trees: Sequence[DecisionTreeRegressor]) -> Metric:
    """Build a `Metric` that adds the predictions of `trees` to the map `linear`."""
    shape = len(trees), max((tree.tree_.node_count for tree in trees), default=0)
    columns, thresholds = np.zeros(shape, np.intp), np.zeros(shape)
    children = np.zeros((*shape, 2), np.intp)
    shifts = np.zeros((*shape, linear.shape[1]), np.float32)
    for tree_index, tree in enumerate(tree.tree_ for tree in trees):
        nodes = np.arange(tree.node_count)
        child_nodes = np.c_[tree.children_left, tree.children_right]
        columns[tree_index, nodes] = np.maximum(tree.feature, 0)
        thresholds[tree_index, nodes] = tree.threshold
        children[tree_index, nodes] = np.where(child_nodes < 0, nodes[:, None], child_nodes)
        shifts[tree_index, nodes] = tree.value[:, :, 0]
    return Metric(linear, columns, thresholds, children, shifts)
