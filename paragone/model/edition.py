"""Editions: numbered, immutable versions of a collection."""

from dataclasses import dataclass, field
from datetime import datetime

from paragone.lenses import Preset, get_preset
from paragone.model.graph import (
    CentralityScores,
    DocumentedInfluence,
    Resemblance,
    ResolvedArtist,
    Suggestion,
)

TEXT_VECTOR_NAME = "words"
"""Qdrant vector that stores CLIP's unprojected embedding, used for text search."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Edition:
    number: int
    created: datetime
    preset: str
    lenses: tuple[str, ...]
    """Names of the lenses that the user added to the preset."""
    vectors: str
    """Name of the Qdrant collection or shard."""
    previous_vectors: str | None = None
    """`vectors` of the previous edition, retained for in-flight requests."""
    model: str
    """Fingerprint of the lenses and encoders. Vectors are comparable only if it is equal."""
    inputs: str
    """Digest of the analysis inputs other than the paintings."""
    fitted_on: int
    """Painting count when the projections were fitted."""
    settled: bool = False
    """Whether the nodes for Neo4j Browser are synchronised and old editions are deleted."""
    has_column_payloads: bool = True
    """Whether the Qdrant payloads include rights and public columns."""
    ranker_version: int = 1
    """The `RANKER_VERSION` that ranked its suggestions."""
    graph_fingerprint: str | None = None
    """Digest of the settings that the properties for Neo4j Browser depend on."""
    details: bool | None = None
    """Whether each ingest updates the detail index. None if the user has not chosen."""

    @property
    def is_empty(self) -> bool:
        """Whether every painting has been removed. Such an edition has no files or vectors."""
        return not self.fitted_on

    @property
    def resolved_preset(self) -> Preset:
        """The preset named by `preset`, extended with `lenses`."""
        return get_preset(self.preset).with_lenses(self.lenses)


@dataclass(frozen=True, slots=True, kw_only=True)
class EditionDescription:
    """What is kept of an edition for citation. A field is None if its release did not record it."""

    number: int
    created: datetime | None = None
    preset: str | None = None
    model: str | None = None
    """Fingerprint of the lenses and encoders."""
    version: str | None = None
    """The version of Paragone that published it."""
    painting_count: int | None = None
    artist_count: int | None = None

    @classmethod
    def from_edition(cls, edition: Edition) -> EditionDescription:
        return cls(
            number=edition.number,
            created=edition.created,
            preset=edition.preset,
            model=edition.model,
        )


@dataclass(frozen=True, kw_only=True)
class ArtistGraph:
    """An edition's artists and the edges between them. Each list is sorted by id."""

    artists: list[ResolvedArtist] = field(default_factory=list)
    measures: dict[str, CentralityScores] = field(default_factory=dict)
    resemblances: list[Resemblance] = field(default_factory=list)
    suggestions: list[Suggestion] = field(default_factory=list)
    documented: list[DocumentedInfluence] = field(default_factory=list)
