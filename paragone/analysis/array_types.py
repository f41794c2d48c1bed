"""Array type aliases and row normalization."""

from collections.abc import Mapping
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

FloatArray = NDArray[np.floating[Any]]
IndexArray = NDArray[np.signedinteger[Any]]
Mask = NDArray[np.bool_]
NamedArrays = Mapping[str, NDArray[Any]]
Features = Mapping[str, FloatArray]
"""Raw feature matrices by feature name, with one row per image."""


class LazyMatrix(Protocol):
    """A matrix that may load its rows on demand. An array is one."""

    @property
    def shape(self) -> tuple[int, ...]: ...

    @property
    def dtype(self) -> np.dtype[Any]: ...

    def __len__(self) -> int: ...

    def __getitem__(self, rows: slice | IndexArray, /) -> NDArray[Any]: ...


LazyFeatures = Mapping[str, LazyMatrix]
"""`Features` that may not fit in memory."""

MISSING_INDEX = -1
"""Sentinel index for the artist of an unattributed painting and for a missing neighbour."""


def normalize_rows[Float: np.floating[Any]](vectors: NDArray[Float]) -> NDArray[Float]:
    """Scale each row of `vectors` to unit L2 norm. Zero rows are unchanged."""
    norms = np.linalg.norm(vectors, axis=-1, keepdims=True)
    normalized: NDArray[Float] = vectors / np.maximum(norms, 1e-12)
    return normalized
