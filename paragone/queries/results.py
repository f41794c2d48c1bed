"""Result types returned by `Collection`."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from paragone.home import Home
from paragone.model import graph
from paragone.model.graph import Caveat, CentralityScores
from paragone.model.ranking import describe_stability
from paragone.model.year_range import ALL_YEARS, YearRange
from paragone.vision.thumbnails import get_resized_jpeg


class Position(NamedTuple):
    x: float
    y: float


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Artist(graph.ResolvedArtist, CentralityScores):
    works: int
    """The number of paintings attributed solely to the artist."""
    main_style: str | None
    """The most frequent style of those paintings."""
    position: Position | None

    def __repr__(self) -> str:
        return f"<Artist {self.id}: {self.name}>"


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Painting(graph.ResolvedPainting):
    artist: Artist | None
    position: Position
    home: Home = field(compare=False)

    def image(self, width: int = 400) -> Path:
        """Return the path of a JPEG resized to `width`, but no wider than the original."""
        return get_resized_jpeg(self.home, self.picture, width)

    def _repr_jpeg_(self) -> bytes:
        return self.image().read_bytes()

    def __repr__(self) -> str:
        return f"<Painting {self.id}: {self.title or 'untitled'}>"


@dataclass(frozen=True, slots=True)
class Match:
    painting: Painting
    distance: float
    percentile: float | None = None
    """The percentage of the links between artists that are no shorter than `distance`. None for a
    sentence or a copy, whose distances are on other scales, or if the collection has no links."""


@dataclass(frozen=True, slots=True)
class SuspectedCopy:
    one: Painting
    other: Painting
    distance: float
    is_copy: bool | None
    """The review verdict, or None if the pair is unreviewed or reviewers disagree."""


class Kind(StrEnum):
    SUGGESTED = "suggested"
    DOCUMENTED = "documented"
    CONFIRMED = "confirmed"


class Via(StrEnum):
    """The kinds of edge that a path may use. `DOCUMENTED` includes confirmed influences."""

    SUGGESTED = "suggested"
    DOCUMENTED = "documented"
    BOTH = "both"


@dataclass(frozen=True, slots=True, kw_only=True)
class Influence:
    """An influence of one artist on another. Documented and confirmed influences score 1."""

    influencer: Artist
    influenced: Artist
    kind: Kind
    score: float = 1.0
    source: str | None = None
    """The source that documents the influence, or the citation of its review."""
    struck: bool = False
    """Whether a review has rejected or disputed it."""
    contested: bool = False
    """Whether one reviewer confirms the influence and another rejects or disputes it."""
    rank: int | None = None
    """For a documented or confirmed influence, this and the next three are from its `Ranking`.
    They are not measured in a path or a network."""
    parts: dict[str, float] = field(default_factory=dict)
    stability: float | None = None
    caveats: tuple[Caveat, ...] = ()
    years: YearRange = ALL_YEARS
    """The years of the influenced artist's works that the query selected."""

    @property
    def pair(self) -> tuple[str, str]:
        return self.influenced.id, self.influencer.id

    @property
    def assessment(self) -> str | None:
        """The strength of the likeness and the stability of the rank, in words."""
        return None if self.stability is None else describe_stability(self.stability, self.caveats)


@dataclass(frozen=True, slots=True)
class InfluencePath:
    """A chronological path from the first influencer to the last influenced artist."""

    artists: tuple[Artist, ...]
    steps: tuple[Influence, ...]

    @property
    def score(self) -> float:
        return math.prod(step.score for step in self.steps)

    def __str__(self) -> str:
        return " → ".join(artist.name for artist in self.artists)


def get_field_values(value: Any) -> dict[str, Any]:
    """Return a dataclass's field values by name. Unlike `asdict`, this copies nothing."""
    return {name: getattr(value, name) for name in _get_field_names(type(value))}


_get_field_names: Callable[[Any], list[str]] = cache(
    lambda dataclass_type: [dataclass_field.name for dataclass_field in fields(dataclass_type)]
)
