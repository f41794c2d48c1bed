"""The arrays that an analysis produces. Rows follow the order of its paintings and artists."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from paragone.analysis.array_types import MISSING_INDEX, FloatArray, IndexArray, Mask
from paragone.analysis.projection import Projection


@dataclass(frozen=True)
class NeighbourSearch:
    """The k nearest neighbours of each painting, padded with MISSING_INDEX and infinity."""

    rows: IndexArray
    distances: FloatArray
    candidate_mask: Mask | None = None
    """The rows that were searched. None for an approximate search, which cannot be updated."""


@dataclass(frozen=True, kw_only=True)
class CopyIndex:
    """Suspected copies, and the data for checking a new image or updating them."""

    pairs: IndexArray
    """Row pairs within MAX_COPY_THRESHOLD, sorted by `distances`."""
    distances: FloatArray
    candidate_pairs: IndexArray
    """Row pairs that were template-matched, with the results in `mismatches`."""
    mismatches: FloatArray
    landmarks: NeighbourSearch
    fingerprints: FloatArray
    local_scales: FloatArray
    miniatures: NDArray[np.uint8]


@dataclass(frozen=True, kw_only=True)
class MapLayout:
    """2D positions from 0 to 1. An artist without works has NaN."""

    painting_points: FloatArray
    artist_points: FloatArray
    landmarks: NeighbourSearch


@dataclass(frozen=True)
class TrainedWeights:
    """The ranker's weight for each term, and the artist index pairs that it was trained on."""

    pairs: IndexArray
    weights: dict[str, float]


@dataclass(frozen=True, kw_only=True)
class CollectionArrays:
    """The paintings and artists in columnar form: the input of `InfluenceModel`."""

    painting_ids: NDArray[np.str_]
    artist_ids: NDArray[np.str_]
    artists: IndexArray
    """Each painting's index in `artist_ids`, or MISSING_INDEX."""
    is_visible: Mask
    is_counted: Mask
    """Whether a painting represents its artist: visible, an own work and not a copy."""
    years: FloatArray
    """Columns (earliest, latest) per painting. An unknown year is NaN."""
    artist_years: FloatArray
    """Columns (born, active_from, active_to) per artist."""
    vectors: Mapping[str, NDArray[np.float32]]
    """A matrix per lens name."""
    trained_weights: TrainedWeights | None = None
    possible_duplicates: IndexArray = field(default_factory=lambda: np.empty((0, 2), np.int32))
    """Index pairs of artists who may be one person, in both orders."""
    nationalities: IndexArray = field(default_factory=lambda: np.empty((0, 2), np.int32))
    """(artist index, nationality code) rows. An artist may have several, or none."""

    @property
    def is_distinct(self) -> Mask:
        """Whether a painting is counted for its artist or has no artist."""
        is_distinct: Mask = self.is_counted | (self.artists == MISSING_INDEX)
        return is_distinct


@dataclass(frozen=True, kw_only=True)
class AnalysisArrays(CollectionArrays):
    """All arrays that are stored with an edition."""

    projections: Mapping[str, Projection]
    links: NeighbourSearch
    """Each painting's nearest works by other artists."""
    copies: CopyIndex
    map: MapLayout
