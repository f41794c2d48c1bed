"""Resolved paintings, artists and edges of a published edition."""

from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import PurePath

from paragone.model.records import Attribution, Biography, StoredRecord

MAX_PATH_STEP_RANK = 5
"""Maximum rank of a suggestion that may be used as a step in an influence path."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Credit:
    """A maker of a painting. `artist_id` is set if the maker resolves to an artist."""

    name: str
    attribution: Attribution = Attribution.BY
    artist_id: str | None = None


def get_primary_artist_id(makers: tuple[Credit, ...]) -> str | None:
    """Return the id of the first artist with an own-work attribution.

    Returns None for workshop pieces and copies.
    """
    for maker in makers:
        if maker.artist_id and maker.attribution.is_own_work:
            return maker.artist_id
    return None


@dataclass(frozen=True, slots=True, kw_only=True)
class ResolvedPainting(StoredRecord):
    """A record with corrections applied, makers resolved and defaults taken from its artist."""

    title: str | None = None
    makers: tuple[Credit, ...] = ()
    date: str | None = None
    earliest: int | None = None
    latest: int | None = None
    years_inferred: bool = False
    style: str | None = None
    style_inferred: bool = False
    hidden: bool = False
    correction: dict[str, str] = field(default_factory=dict)
    """Overrides of the record's title, maker or date, from reviews."""
    public_columns: tuple[str, ...] = ()
    """The columns that the source publishes in addition to the descriptive ones."""

    @property
    def file_name(self) -> str | None:
        """The image's file name, or None for a downloaded image."""
        path = PurePath(self.picture.path)
        return path.name if path.is_absolute() else None

    @property
    def artist_id(self) -> str | None:
        return get_primary_artist_id(self.makers)


@dataclass(frozen=True, slots=True, kw_only=True)
class ResolvedArtist(Biography):
    """One person, with biographical data merged from all sources.

    `active_from` and `active_to` are derived by the time rule. If both are None the artist is
    undated; if only `active_to` is None the artist may be living.
    """

    id: str
    other_names: tuple[str, ...] = ()
    former_ids: tuple[str, ...] = ()
    """Ids of artists merged into this one. Reviews and links may still refer to them."""
    possible_duplicate_ids: tuple[str, ...] = ()
    """Artists who may be the same person, and so are not suggested as this artist's sources."""
    possible_duplicate_reasons: tuple[str, ...] = ()
    """Why each of `possible_duplicate_ids` was not merged."""

    @property
    def is_dated(self) -> bool:
        return (self.active_from, self.active_to) != (None, None)


@dataclass(frozen=True, kw_only=True)
class CentralityScores:
    """An artist's centralities and community in the resemblance graph, computed by GDS."""

    degree: int = 0
    closeness: float = 0.0
    betweenness: float = 0.0
    page_rank: float = 0.0
    community: int = 0


@dataclass(frozen=True, slots=True)
class Resemblance:
    """An undirected edge of the artist graph. `links` counts the visual links behind it."""

    one: str
    other: str
    links: int
    similarity: float | None = None
    """From 0 to 1: (1 + cosine) / 2 of the artists' mean vectors. None in a format-1 edition."""


class DateOrder(StrEnum):
    """Chronological order of an evidence pair. A source known to be later is never evidence."""

    SOURCE_EARLIER = "source earlier"
    UNKNOWN = "unknown"


@dataclass(frozen=True, slots=True)
class EvidencePair:
    """A painting, and a possible source for it among the influencer's paintings."""

    painting: str
    source: str
    distance: float
    order: DateOrder


class Caveat(StrEnum):
    FEW_WORKS = "few works"
    WEAK_MATCH = "weak match"
    UNDATED = "undated"


@dataclass(frozen=True, slots=True, kw_only=True)
class Suggestion:
    """A computed hypothesis that `influencer` influenced `influenced`."""

    influenced: str
    influencer: str
    rank: int
    """1-based rank among the candidate influencers of `influenced`."""
    score: float
    """Between 0 and 1; higher is stronger."""
    parts: dict[str, float] = field(default_factory=dict)
    """Each term's contribution to the score, before it is mapped to the range 0 to 1."""
    stability: float = 1.0
    """Fraction of resamples of the artists' works in which the rank is 5 or better."""
    caveats: tuple[Caveat, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class DocumentedInfluence:
    """An influence that is documented in a source file or confirmed in a review."""

    influenced: str
    influencer: str
    origin: str = "documented"
    """Either "documented" or "confirmed"."""
    source: str | None = None
