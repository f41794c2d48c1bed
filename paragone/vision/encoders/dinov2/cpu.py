"""DINOv2 inference on CPU with an 8-bit ONNX Runtime model. Does not import torch."""

import math
from pathlib import Path

import numpy as np
from PIL import Image

from paragone.vision.encoders import Matrix, Network, Pixels
from paragone.vision.encoders.dinov2.config import (
    BLOCK_COUNT,
    PATCH_SIZE,
    TOKEN_WIDTH,
    USED_WEIGHTS,
    WEIGHTS,
)
from paragone.vision.encoders.onnx_session import create_session

_GRAPH_VERSION = 1
"""Increment after changing `onnx_graph` or `onnx_builder`, to invalidate cached models."""


def load_patch_encoder(cache_directory: Path) -> Network:
    tensors = USED_WEIGHTS.fetch_tensors(cache_directory)

    def build_model() -> bytes:
        from paragone.vision.encoders.dinov2.onnx_graph import build_patch_graph

        return build_patch_graph(tensors.__getitem__)

    name = f"dinov2-{BLOCK_COUNT}-{WEIGHTS.sha256[:8]}-{_GRAPH_VERSION}"
    session = create_session(cache_directory, name, build_model)
    position_table = tensors["pos_embed"][0, 1:]

    def encode_image(pixels: Pixels) -> Matrix:
        row_count, column_count = (side // PATCH_SIZE for side in pixels.shape[:2])
        patches = pixels.reshape(row_count, PATCH_SIZE, column_count, -1).swapaxes(1, 2)
        inputs = {
            "patches": patches.reshape(1, row_count * column_count, -1),
            "positions": _resize_positions(position_table, row_count, column_count),
        }
        return np.ravel(session.run(None, inputs)[0])

    return lambda batch: {"patches": np.stack([encode_image(pixels) for pixels in batch])}


def _resize_positions(table: Matrix, row_count: int, column_count: int) -> Matrix:
    """Resample the square `table` of position embeddings as timm does: antialiased bicubic."""
    side = math.isqrt(len(table))
    identity = Image.fromarray(np.eye(side, dtype=np.float32))
    row_weights, column_weights = (
        np.asarray(identity.resize((side, count), Image.Resampling.BICUBIC))
        for count in (row_count, column_count)
    )
    rows = (row_weights @ table.reshape(side, -1)).reshape(row_count, side, TOKEN_WIDTH)
    return np.reshape(column_weights @ rows, (1, -1, TOKEN_WIDTH))
