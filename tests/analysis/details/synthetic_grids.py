"""Patch features with known correspondences, made without an encoder."""

import numpy as np
from scipy import ndimage

from paragone.analysis.details import quantize_grid
from paragone.analysis.details.grids import DESCRIPTOR_DIMENSION, FEATURE_DIMENSION
from paragone.model.region import Region

SHAPE = 24, 30


def make_features(seed, shape=SHAPE):
    """Make unlabelled features in which neighbouring patches are correlated."""
    noise = np.random.default_rng(seed).standard_normal((*shape, FEATURE_DIMENSION), np.float32)
    features = ndimage.gaussian_filter(noise, (0.8, 0.8, 0))
    features /= features.std()
    features[..., DESCRIPTOR_DIMENSION:] = -1
    return features


def resize_features(features, shape):
    factors = np.divide(shape, features.shape[:2])
    return ndimage.zoom(features, (*factors, 1), order=1, grid_mode=True, mode="nearest")


def paste_figure(features, figure, row, column, scale=1.0, is_mirrored=False):
    """Paste `figure` into `features` in place and return its box."""
    height, width = (round(side * scale) for side in figure.shape[:2])
    resized = resize_features(figure[:, ::-1] if is_mirrored else figure, (height, width))
    features[row : row + height, column : column + width] = resized
    row_count, column_count = features.shape[:2]
    return Region(column / column_count, row / row_count, width / column_count, height / row_count)


def make_grid_with_figure(seed, figure, row, column, scale=1.0, is_mirrored=False, noise=0.6):
    """Return a grid that holds a noisy `figure`, and the figure's box."""
    features = make_features(seed)
    box = paste_figure(features, figure, row, column, scale, is_mirrored)
    return quantize_noisy_features(features, seed, noise), box


def quantize_noisy_features(features, seed, noise=0.6):
    added = noise * make_features([seed, 1], features.shape[:2])
    added[..., DESCRIPTOR_DIMENSION:] = 0
    return quantize_grid(features + added)
