"""Base class that implements the scikit-learn transformer interface for metric learners."""

from abc import ABC, abstractmethod
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from paragone.analysis.array_types import FloatArray, IndexArray
from paragone.analysis.metric_learning.metric import Metric


class MetricLearner(TransformerMixin, BaseEstimator, ABC):  # type: ignore[misc]
    """`fit` stores a `Metric` in `metric_`, and `transform` applies it."""

    @abstractmethod
    def _fit_metric(self, features: FloatArray, styles: IndexArray) -> Metric: ...

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        features, labels = validate_data(self, X, y, dtype=np.float32, ensure_min_samples=2)
        self.metric_ = self._fit_metric(features, np.unique(labels, return_inverse=True)[1])
        return self

    def transform(self, X: ArrayLike) -> FloatArray:
        check_is_fitted(self)
        return self.metric_.map_features(validate_data(self, X, dtype=np.float32, reset=False))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = True
        tags.transformer_tags.preserves_dtype = ["float32"]
        return tags
