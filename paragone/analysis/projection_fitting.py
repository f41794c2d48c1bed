"""Fit a lens to a collection: PCA, then supervised transforms from artist and style labels."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from paragone.analysis.array_types import MISSING_INDEX, FloatArray, IndexArray, LazyFeatures, Mask
from paragone.analysis.artist_embeddings import ArtistEmbeddings
from paragone.analysis.metric_learning import learn_metric
from paragone.analysis.projection import Projection
from paragone.lenses import Lens

MAX_FIT_ROWS = 10_000
SHRINKAGE = 0.3
SCALING_EXPONENT = 0.3


def fit_projection(
    lens: Lens,
    features: LazyFeatures,
    artists: IndexArray,
    styles: Sequence[str | None],
    fit_mask: Mask | None = None,
) -> Projection:
    """Fit the projection for `lens`, with PCA restricted to the rows in `fit_mask`.

    `artists` contains each painting's artist index, or MISSING_INDEX.
    """
    rows = np.arange(len(artists)) if fit_mask is None else np.flatnonzero(fit_mask)
    if not len(rows):
        width = sum(features[name].shape[1] for name in lens.features)
        identity = np.eye(width, lens.dimensions, dtype=np.float32)
        return Projection(lens.features, np.zeros(width, np.float32), identity, lens.whitened)
    rows = np.sort(np.random.default_rng(0).permutation(rows)[:MAX_FIT_ROWS])
    blocks = [np.asarray(features[name][rows], np.float32) for name in lens.features]
    mean = np.concatenate([block.mean(axis=0) for block in blocks])
    weights = _compute_feature_weights(blocks, lens)
    centred = np.hstack(blocks)
    centred -= mean
    centred *= weights
    axes = _compute_principal_axes(centred, lens)
    if lens.whitened:
        axes = axes @ _compute_whitening_matrix(centred @ axes, artists[rows])
    if lens.sharpened:
        axes = (
            axes @ _compute_discriminant_axes(centred @ axes, artists[rows])[:, : lens.dimensions]
        )
    matrix = np.pad(weights[:, None] * axes, ((0, 0), (0, lens.dimensions - axes.shape[1])))
    projection = Projection(lens.features, mean, matrix.astype(np.float32), lens.whitened)
    if not lens.metric:
        return projection
    return replace(
        projection, metric=learn_metric(lens.metric, projection.transform(features), styles)
    )


def _compute_feature_weights(blocks: Sequence[FloatArray], lens: Lens) -> FloatArray:
    """Equalize total variance across `blocks`. A single block with no metric is not rescaled."""
    if len(blocks) == 1 and not lens.metric:
        return np.ones(blocks[0].shape[1], np.float32)
    deviations = np.sqrt([float(block.var(axis=0).sum()) * len(blocks) or 1 for block in blocks])
    return 1 / np.repeat(deviations, [block.shape[1] for block in blocks]).astype(np.float32)


def _compute_principal_axes(centred: FloatArray, lens: Lens) -> FloatArray:
    from sklearn.decomposition import PCA

    max_dimensions = lens.dimensions * (2 if lens.sharpened else 1)
    if (centred == centred[0]).all():
        return np.eye(centred.shape[1], min(max_dimensions, centred.shape[1]), dtype=np.float32)
    dimensions = min(max_dimensions, len(centred) - 1, centred.shape[1])
    # The papers' lenses use scikit-learn's defaults. Whitened lenses need only approximate axes.
    pca = PCA(dimensions, iterated_power=3 if lens.whitened else "auto", random_state=0)
    axes: FloatArray = pca.fit(centred).components_.T
    return axes


def _compute_whitening_matrix(vectors: FloatArray, artists: IndexArray) -> FloatArray:
    """Return the inverse square root of the within-artist covariance, shrunk towards identity."""
    residuals = vectors[artists != MISSING_INDEX] - _compute_artist_means(vectors, artists)
    variances, axes = np.linalg.eigh(residuals.T @ residuals)
    if variances.mean() < 1e-9:
        return np.eye(len(axes))
    shrunk = (1 - SHRINKAGE) * variances / variances.mean() + SHRINKAGE
    whitening: FloatArray = axes / np.sqrt(shrunk) @ axes.T
    return whitening


def _compute_discriminant_axes(vectors: FloatArray, artists: IndexArray) -> FloatArray:
    """Return the between-artist covariance eigenvectors, sorted and scaled by eigenvalue.

    A fraction of the total covariance is added, because the matrix has low rank with few artists.
    """
    artist_means = _compute_artist_means(vectors, artists)
    variances, axes = np.linalg.eigh(
        artist_means.T @ artist_means + SHRINKAGE * vectors.T @ vectors
    )
    if not len(artist_means) or variances.max() < 1e-9:
        return np.eye(len(axes))
    scaled_axes: FloatArray = axes * (variances.clip(min=0) / variances.max()) ** SCALING_EXPONENT
    return np.fliplr(scaled_axes)


def _compute_artist_means(vectors: FloatArray, artists: IndexArray) -> FloatArray:
    """Return, for each attributed painting, the mean vector of its artist's works."""
    means: FloatArray = ArtistEmbeddings(vectors, artists, int(artists.max()) + 1).means
    return np.asarray(means[artists[artists != MISSING_INDEX]], np.float64)
