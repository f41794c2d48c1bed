"""Encode images and text as raw features. To add an encoder, register it in `ENCODERS`."""

import hashlib
import threading
from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from typing import Any, cast

import numpy as np
from PIL import Image

from paragone.errors import InputError
from paragone.settings import Settings
from paragone.vision.encoders import Encoder, Matrix
from paragone.vision.encoders.classemes import CLASSEMES
from paragone.vision.encoders.clip import CLIP
from paragone.vision.encoders.gist import GIST
from paragone.vision.encoders.gpu_detection import has_usable_gpu
from paragone.vision.encoders.grayscale_thumbnail import MINIATURE
from paragone.vision.encoders.hog import HOG
from paragone.vision.encoders.vgg16 import VGG16

ENCODERS = (CLIP, MINIATURE, VGG16, GIST, HOG, CLASSEMES)
FEATURE_DIMENSIONS = {
    name: length for encoder in ENCODERS for name, length in encoder.features.items()
}
"""Dimension of each feature, by name."""
ENCODING_SIDE = 256
"""The `min_side` used when opening images for encoding."""

_CPU_BATCH_SIZE = 8
_GPU_BATCH_SIZE = 64

_model_cache: dict[tuple[object, Path], Any] = {}
_model_cache_lock = threading.Lock()


def encode_images(
    images: Sequence[Image.Image], feature_names: Collection[str], settings: Settings
) -> dict[str, Matrix]:
    """Return a matrix per feature name, with one row per RGB image."""
    encoders = get_encoders(feature_names)
    features = {
        name: np.empty((len(images), FEATURE_DIMENSIONS[name]), np.float32)
        for name in feature_names
    }
    batch_size = get_batch_size()
    for encoder in encoders:
        for start in range(0, len(images), batch_size):
            batch = slice(start, start + batch_size)
            pixels = np.stack([encoder.preprocess_image(image) for image in images[batch]])
            for name, rows in get_cached_model(encoder.load, settings)(pixels).items():
                if name in features:
                    features[name][batch] = rows
    return features


def get_batch_size() -> int:
    return _GPU_BATCH_SIZE if has_usable_gpu() else _CPU_BATCH_SIZE


def encode_text(sentences: Sequence[str], feature_name: str, settings: Settings) -> Matrix:
    """Return a unit vector per sentence in the space of the image feature `feature_name`."""
    [encoder] = get_encoders([feature_name])
    if not encoder.load_text or feature_name != next(iter(encoder.features)):
        raise InputError(f"The feature {feature_name!r} has no text encoder.")
    rows = [get_cached_model(encoder.load_text, settings)(sentence) for sentence in sentences]
    return np.array(rows, np.float32).reshape(len(sentences), FEATURE_DIMENSIONS[feature_name])


def compute_encoder_fingerprint(feature_names: Collection[str]) -> str:
    """Hash the weights and preprocessing of `feature_names`. The hash is machine-independent."""
    definitions = [
        *sorted(feature_names),
        *(f"{e.side} {e.definition}" for e in get_encoders(feature_names)),
    ]
    return hashlib.sha256("\n".join(definitions).encode()).hexdigest()[:16]


def get_encoders(feature_names: Collection[str]) -> list[Encoder]:
    if unknown := sorted(set(feature_names) - FEATURE_DIMENSIONS.keys()):
        raise InputError(
            f"Unknown feature {unknown[0]!r}. Choose from {', '.join(FEATURE_DIMENSIONS)}."
        )
    return [
        encoder for encoder in ENCODERS if not encoder.features.keys().isdisjoint(feature_names)
    ]


def get_cached_model[Model](load: Callable[[Settings], Model], settings: Settings) -> Model:
    key = load, settings.cache
    if key not in _model_cache:
        with _model_cache_lock:
            if key not in _model_cache:
                _model_cache[key] = load(settings)
    return cast(Model, _model_cache[key])
