"""A fitted lens: arrays that transform raw features into vectors."""

from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from paragone.analysis.array_types import FloatArray, LazyFeatures, NamedArrays, normalize_rows
from paragone.analysis.metric_learning import Metric

_BATCH_SIZE = 1024


@dataclass(frozen=True)
class Projection:
    """Concatenates `features`, subtracts `mean` and multiplies by `matrix`."""

    features: tuple[str, ...]
    mean: FloatArray
    matrix: FloatArray
    unit_length: bool = False
    metric: Metric | None = None

    def transform(self, features: LazyFeatures) -> NDArray[np.float32]:
        row_count = len(features[self.features[0]])
        vectors = np.empty((row_count, self.matrix.shape[1]), np.float32)
        for start in range(0, row_count, _BATCH_SIZE):
            rows = slice(start, start + _BATCH_SIZE)
            # Use float64 so that a vector does not depend on the other rows in its batch.
            concatenated = np.hstack(
                [features[name][rows] for name in self.features], dtype=np.float64
            )
            reduced: FloatArray = (concatenated - self.mean) @ self.matrix
            if self.unit_length:
                reduced = normalize_rows(reduced)
            vectors[rows] = self.metric.map_features(reduced) if self.metric else reduced
        return vectors

    def to_arrays(self) -> dict[str, NDArray[Any]]:
        """Return arrays that `numpy.savez` and `numpy.load` can round-trip without pickle."""
        return {
            "features": np.array(self.features),
            "mean": self.mean,
            "matrix": self.matrix,
            "unit_length": np.array(self.unit_length),
            **(self.metric.to_arrays() if self.metric else {}),
        }

    @classmethod
    def from_arrays(cls, arrays: NamedArrays) -> Projection:
        metric = None
        if "linear" in arrays:
            metric = Metric(**{field.name: arrays[field.name] for field in fields(Metric)})
        features = tuple(map(str, arrays["features"]))
        return cls(features, arrays["mean"], arrays["matrix"], bool(arrays["unit_length"]), metric)
