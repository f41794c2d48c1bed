"""The input and output types of a vector store."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from paragone.analysis.array_types import LazyMatrix
from paragone.analysis.partitions import ROWS_PER_PARTITION, split_range
from paragone.errors import InputError
from paragone.model.filters import Filter

REBUILD_HINT = "Rebuild them with `paragone verify --repair`."


@dataclass(frozen=True)
class Points:
    """Paintings in columnar form: one matrix per lens, plus the payload fields for filtering.

    An id may repeat: a painting then has several points, which are replaced and deleted together.
    """

    ids: Sequence[str]
    vectors: Mapping[str, LazyMatrix]
    """One vector per row. Floats are quantised for the index; bytes are stored as they are."""
    artist_ids: Sequence[str | None]
    styles: Sequence[str | None]
    collections: Sequence[str | None]
    earliest: Sequence[int | None]
    latest: Sequence[int | None]
    rights: Sequence[str] = ()
    column_terms: Sequence[Sequence[str]] = ()
    """Each painting's `list_cell_terms`. This and `rights` may be empty for all paintings."""
    has_metadata: bool = True
    """False if every point of the store has only an id, so that no other field needs an index."""

    def __post_init__(self) -> None:
        # Qdrant Edge accepts NaN and then ranks the point arbitrarily.
        for lens, matrix in self.vectors.items():
            for rows in split_range(len(matrix), ROWS_PER_PARTITION):
                if not (is_finite := np.isfinite(matrix[rows]).all(axis=1)).all():
                    id = self.ids[rows.start + int(is_finite.argmin())]
                    raise InputError(f"The {lens} vector of {id} contains NaN or infinity.")


@dataclass(frozen=True)
class VectorQuery:
    vector: NDArray[np.float32]
    limit: int
    filter: Filter = field(default_factory=Filter)
    exclude: Collection[str] = ()
    """Painting ids that are never returned."""
    include: Collection[str] = ()
    """Painting ids that bypass `filter`."""

    def __post_init__(self) -> None:
        if not np.isfinite(self.vector).all():
            raise InputError("The query `vector` contains NaN or infinity.")


class Hit(NamedTuple):
    id: str
    distance: float
