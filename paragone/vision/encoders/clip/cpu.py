"""CLIP inference on CPU with 8-bit ONNX Runtime models. Does not import torch."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from paragone.analysis.array_types import normalize_rows
from paragone.vision.encoders import Matrix, Network, Pixels
from paragone.vision.encoders.clip.config import MAX_TOKENS, TOKENIZER, WEIGHTS
from paragone.vision.encoders.onnx_session import create_session

_GRAPHS_VERSION = 2
"""Increment after changing `onnx_graphs` or `onnx_builder`, to invalidate cached models."""
_MAX_CHARACTERS = 40 * MAX_TOKENS


def load_image_encoder(cache_directory: Path) -> Network:
    session = _create_session(cache_directory, "picture")

    def encode_batch(pixels: Pixels) -> dict[str, Matrix]:
        subject, patches = session.run(None, {"pixels": pixels})
        return {
            "subject": normalize_rows(subject[:, 0]),
            "style": np.hstack([patches.mean(axis=1), patches.std(axis=1)]),
            "patches": patches.reshape(len(patches), -1),
        }

    return encode_batch


def load_text_encoder(cache_directory: Path) -> Callable[[str], Matrix]:
    from tokenizers import Tokenizer

    session = _create_session(cache_directory, "text")
    tokenizer = Tokenizer.from_file(str(TOKENIZER.fetch_file())).compile()

    def encode_sentence(sentence: str) -> Matrix:
        text = sentence[:_MAX_CHARACTERS].encode(errors="replace").decode()
        *token_ids, end_token = tokenizer.encode(text, encode_special_tokens=True).ids
        (subject,) = session.run(
            None, {"tokens": np.array([[*token_ids[: MAX_TOKENS - 1], end_token]])}
        )
        return normalize_rows(subject[0, 0])

    return encode_sentence


def _create_session(cache_directory: Path, model_name: str) -> Any:
    name = f"clip-{model_name}-{WEIGHTS.sha256[:8]}-{_GRAPHS_VERSION}"
    return create_session(cache_directory, name, partial(_build_model, model_name))


def _build_model(model_name: str) -> bytes:
    from safetensors import safe_open

    from paragone.vision.encoders.clip.onnx_graphs import build_image_graph, build_text_graph

    with safe_open(WEIGHTS.fetch_file(), "numpy") as tensors:
        return (build_image_graph if model_name == "picture" else build_text_graph)(
            tensors.get_tensor
        )
