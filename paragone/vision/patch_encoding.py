"""Encode an uncropped image as a grid of patch features, for finding details."""

import math
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

import numpy as np
from PIL import Image

from paragone.settings import Settings
from paragone.vision.encoders import Matrix, dinov2
from paragone.vision.encoders.dinov2.config import BLOCK_COUNT, PATCH_SIZE, TOKEN_WIDTH, WEIGHTS
from paragone.vision.encoding import get_cached_model
from paragone.vision.limits import Size

PATCH_COUNT = 1400
"""Patches per image, whatever its aspect ratio."""
PATCH_ENCODING_SIDE = 512
"""The `min_side` used when opening images for patch encoding."""
PROJECTION_FILE = files(dinov2) / "projection.npy"
"""The affine map from tokens to features: one row per token channel, then the offset."""

_PROJECTION_VERSION = 1
"""Increment after replacing `PROJECTION_FILE`, to invalidate cached grids."""
PATCH_ENCODER_DEFINITION = (
    f"{WEIGHTS.sha256}; {PATCH_COUNT} patches after block {BLOCK_COUNT}; "
    f"projection {_PROJECTION_VERSION}"
)

# An upload may be a close-up of a figure that covers few patches in the collection's images.
_PYRAMID_PATCH_COUNTS = PATCH_COUNT, 196, 36
_MIN_GRID_SIDE = 2


def encode_patches(
    image: Image.Image, settings: Settings, patch_count: int = PATCH_COUNT
) -> Matrix:
    """Return features of shape (row_count, column_count, 256) for an RGB `image`."""
    return project_tokens(encode_tokens(image, settings, patch_count))


def encode_patch_pyramid(image: Image.Image, settings: Settings) -> list[Matrix]:
    """Return `encode_patches(image)`, followed by coarser grids of the same image."""
    return [encode_patches(image, settings, count) for count in _PYRAMID_PATCH_COUNTS]


def encode_tokens(image: Image.Image, settings: Settings, patch_count: int = PATCH_COUNT) -> Matrix:
    """Return DINOv2's tokens before projection, with shape (row_count, column_count, 384)."""
    [tokens] = encode_token_batch([image], compute_input_size(image.size, patch_count), settings)
    return np.asarray(tokens)


def encode_token_batch(images: Sequence[Image.Image], size: Size, settings: Settings) -> Matrix:
    """Resize `images` to `size`, a result of `compute_input_size`, and stack their tokens."""
    width, height = size
    resized = (image.resize(size, Image.Resampling.BICUBIC, reducing_gap=3) for image in images)
    pixels = np.stack([np.asarray(image) for image in resized])
    tokens = get_cached_model(dinov2.load_network, settings)(pixels)["patches"]
    return tokens.reshape(-1, height // PATCH_SIZE, width // PATCH_SIZE, TOKEN_WIDTH)


def project_tokens(tokens: Matrix) -> Matrix:
    projection = _load_projection()
    features = tokens.reshape(-1, TOKEN_WIDTH) @ projection[:-1] + projection[-1]
    return np.asarray(features).reshape(*tokens.shape[:-1], -1)


def compute_input_size(size: Size, patch_count: int = PATCH_COUNT) -> Size:
    """Return the size in pixels at which an image of `size` is encoded."""
    row_count, column_count = compute_grid_shape(*size, patch_count)
    return column_count * PATCH_SIZE, row_count * PATCH_SIZE


def compute_grid_shape(width: int, height: int, patch_count: int) -> tuple[int, int]:
    """Return the rows and columns of a grid of at most `patch_count` nearly square patches."""
    row_count = round(math.sqrt(patch_count * height / width))
    row_count = min(max(row_count, _MIN_GRID_SIDE), patch_count // _MIN_GRID_SIDE)
    return row_count, patch_count // row_count


@cache
def _load_projection() -> Matrix:
    with PROJECTION_FILE.open("rb") as file:
        return np.asarray(np.load(file), np.float32)
