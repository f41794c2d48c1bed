"""Metric learning from style labels, following Saleh, Abe and Elgammal."""

import pkgutil
from collections import Counter
from collections.abc import Sequence

import numpy as np

from paragone.analysis.array_types import FloatArray
from paragone.analysis.metric_learning.metric import Metric
from paragone.errors import InputError
from paragone.lenses import METRIC_LEARNERS

__all__ = ["METRIC_LEARNERS", "Metric", "learn_metric", "validate_style_labels"]

MAX_TRAINING_EXAMPLES = 5000
"""Training is quadratic in the number of examples, so larger collections are subsampled."""


def learn_metric(name: str, features: FloatArray, styles: Sequence[str | None]) -> Metric:
    """Fit the learner `METRICS[name]` to the rows of `features` that have a style label."""
    validate_style_labels(name, styles)
    labelled = np.flatnonzero([style is not None for style in styles])
    sample = np.sort(
        np.random.default_rng(0).permutation(labelled)[:MAX_TRAINING_EXAMPLES]
    ).tolist()
    learner = pkgutil.resolve_name(f"{__name__}.{METRIC_LEARNERS[name]}")()
    metric: Metric = learner.fit(features[sample], [styles[row] for row in sample]).metric_
    return metric


def validate_style_labels(name: str, styles: Sequence[str | None]) -> None:
    """Raise InputError if `styles` cannot train a metric. Call before encoding to fail early."""
    style_counts = Counter(style for style in styles if style is not None)
    if sum(count > 1 for count in style_counts.values()) < 2:
        quantifier = "too few" if style_counts else "no"
        raise InputError(
            f"Metric {name} is learned from style labels, "
            f"and this collection has {quantifier} style "
            "labels: at least 2 styles with 2 paintings each are required.\n"
            "Give the paintings or their artists a `style` column, or use a lens with no metric."
        )
