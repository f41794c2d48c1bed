"""Fit linear maps: from encoder tokens to patch features, and for whitening descriptors."""

import numpy as np

from paragone.analysis.array_types import FloatArray, Mask

_RIDGE = 0.01
"""Added to the diagonal of the covariance of differences, as a fraction of its mean."""


def fit_matching_projection(
    tokens: FloatArray, paired_tokens: FloatArray, dimension: int, whitening_power: float = 0.4
) -> FloatArray:
    """Return the `dimension` directions that vary most among patches and least within pairs.

    Row i of `tokens` and of `paired_tokens` show the same point in two renderings. This is linear
    discriminant analysis; `whitening_power` 0.5 gives every direction unit variance, and 0 keeps
    the differences white. The result has one row per token channel, then the offset.
    """
    from scipy.linalg import eigh

    difference_covariance = np.cov(tokens - paired_tokens, rowvar=False)
    ridge = _RIDGE * difference_covariance.diagonal().mean() * np.eye(tokens.shape[1])
    all_tokens = np.vstack([tokens, paired_tokens])
    variances, directions = eigh(np.cov(all_tokens, rowvar=False), difference_covariance + ridge)
    weights = directions[:, ::-1][:, :dimension] / variances[::-1][:dimension] ** whitening_power
    return np.vstack([weights, -all_tokens.mean(axis=0) @ weights])


def fit_label_projection(tokens: FloatArray, labels: Mask) -> FloatArray:
    """Return one column per column of `labels`, whose output is positive where that label holds.

    The rows are laid out as in `fit_matching_projection`.
    """
    from sklearn.linear_model import LogisticRegression

    models = [LogisticRegression(alpha=50, max_iter=300).fit(tokens, label) for label in labels.T]
    return np.column_stack([np.append(model.coef_, model.intercept_) for model in models])


def fit_whitening(descriptors: FloatArray, shrinkage: float) -> FloatArray:
    """Return the symmetric matrix that whitens `descriptors`, which have one row per patch.

    `shrinkage` is added to every variance, as a fraction of the mean variance.
    """
    variances, directions = np.linalg.eigh(descriptors.T @ descriptors)
    gains = (variances / variances.mean() + shrinkage) ** -0.5
    return np.asarray(directions * gains @ directions.T)
