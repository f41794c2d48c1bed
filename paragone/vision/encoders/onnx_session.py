"""ONNX Runtime sessions for models that are built on first use and cached on disk."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from paragone.home import write_atomically


def create_session(cache_directory: Path, name: str, build_model: Callable[[], bytes]) -> Any:
    """Load the cached model `name`, calling `build_model` if it is missing or corrupt."""
    from onnxruntime import InferenceSession, SessionOptions

    options = SessionOptions()
    # One batch per core is faster than all cores per batch, and decoding uses any idle time.
    options.intra_op_num_threads = 1
    path = cache_directory / "models" / f"{name}.onnx"
    load = partial(InferenceSession, path, options, providers=["CPUExecutionProvider"])
    try:
        return load()
    except Exception:  # Missing or corrupt model. ONNX Runtime errors have no narrower base class.
        write_atomically(path, build_model())
        return load()
