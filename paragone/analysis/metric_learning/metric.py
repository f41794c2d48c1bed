"""A learned metric represented as arrays, so that storing and applying it requires only NumPy."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from paragone.analysis.array_types import FloatArray, IndexArray


@dataclass(frozen=True, eq=False)
class Metric:
    """The map x -> xL + h1(x) + h2(x) + ..., after which the learned distance is Euclidean.

    Each h is a regression tree; a linear metric has none. The trees' arrays are indexed by tree,
    then by node. Both child indices of a leaf point to the leaf itself.
    """

    linear: FloatArray
    columns: IndexArray = field(default_factory=lambda: np.zeros((0, 0), np.intp))
    thresholds: FloatArray = field(default_factory=lambda: np.zeros((0, 0)))
    children: IndexArray = field(default_factory=lambda: np.zeros((0, 0, 2), np.intp))
    shifts: FloatArray = field(default_factory=lambda: np.zeros((0, 0, 0), np.float32))

    def map_features(self, features: FloatArray) -> NDArray[np.float32]:
        features = np.asarray(features, np.float32)
        mapped: NDArray[np.float32] = (features @ self.linear).astype(np.float32)
        for tree, shifts in enumerate(self.shifts):
            mapped += shifts[self._find_leaves(tree, features)]
        return mapped

    def to_arrays(self) -> dict[str, NDArray[Any]]:
        """Return the fields as arrays. `Metric(**arrays)` reconstructs the metric."""
        return dict(vars(self))

    def _find_leaves(self, tree: int, features: FloatArray) -> IndexArray:
        rows = np.arange(len(features))
        nodes: IndexArray = np.zeros_like(rows)
        while True:
            goes_right = features[rows, self.columns[tree, nodes]] > self.thresholds[tree, nodes]
            child_nodes = self.children[tree, nodes, goes_right.astype(np.intp)]
            if np.array_equal(child_nodes, nodes):
                return nodes
            nodes = child_nodes
