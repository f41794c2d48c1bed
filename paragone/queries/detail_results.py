"""Result types of the detail queries. A score is between 0 and 1; higher is better."""

from dataclasses import dataclass
from enum import StrEnum

from paragone.analysis.details import MatchKind
from paragone.model.region import Region
from paragone.model.reviews import MatchStatus
from paragone.queries.results import Painting


class DetailOrder(StrEnum):
    SCORE = "score"
    DATE = "date"


@dataclass(frozen=True, slots=True)
class DetailMatch:
    """The `box` in `painting` that shows the detail that was searched for."""

    painting: Painting
    box: Region
    score: float
    mirrored: bool
    status: MatchStatus


@dataclass(frozen=True, slots=True, kw_only=True)
class SharedDetail:
    """A detail that was discovered at `own_box` in `own_painting` and at `box` in `painting`."""

    id: str
    """The same from both sides. It changes only if one of the boxes does."""
    own_painting: Painting
    own_box: Region
    painting: Painting
    box: Region
    score: float
    mirrored: bool
    status: MatchStatus
    motif_id: str | None


@dataclass(frozen=True, slots=True)
class Occurrence:
    id: str
    painting: Painting
    box: Region


@dataclass(frozen=True, slots=True)
class Motif:
    """A figure or object that several paintings share, with its occurrences in order of date."""

    id: str
    occurrences: tuple[Occurrence, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Correspondence:
    """A box in each of two compared images that show the same thing."""

    one_box: Region
    other_box: Region
    score: float
    mirrored: bool
    status: MatchStatus
    kind: MatchKind
    transform: tuple[float, ...]
    """(a, b, c, d, e, f): the point (x, y) of `one` is at (ax + by + c, dx + ey + f) in `other`."""


@dataclass(frozen=True, slots=True)
class Comparison:
    distance: float
    """The distance between the whole images, as in `similar`."""
    percentile: float | None
    """The percentage of the links between artists that are no shorter than `distance`."""
    matches: tuple[Correspondence, ...]
    """Best first. Empty if nothing corresponds."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Borrowing:
    """A reviewer's claim that `painting` borrows from `source`. The boxes are optional."""

    painting: Painting
    source: Painting
    box: Region | None
    source_box: Region | None
    citation: str
