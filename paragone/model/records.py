"""Source records as read, before any analysis. This data is user-owned, not derived."""

from dataclasses import dataclass, field
from enum import StrEnum


class Attribution(StrEnum):
    """How a work is related to the maker that its record names, strongest first."""

    BY = "by"
    ATTRIBUTED = "attributed to"
    ASSOCIATED = "associated with"
    """Any other relation, including a role or qualifier that was not recognised."""
    WORKSHOP = "workshop of"
    CIRCLE = "circle of"
    FOLLOWER = "follower of"
    MANNER = "manner of"
    AFTER = "after"
    FORMERLY = "formerly attributed to"

    @property
    def is_own_work(self) -> bool:
        return self in (Attribution.BY, Attribution.ATTRIBUTED)


@dataclass(frozen=True, slots=True, kw_only=True)
class Biography:
    """Biographical data for one artist from one source."""

    name: str
    born: int | None = None
    died: int | None = None
    active_from: int | None = None
    active_to: int | None = None
    nationality: str | None = None
    styles: tuple[str, ...] = ()
    description: str | None = None
    uris: tuple[str, ...] = ()
    """Entity URIs: ULAN, Wikidata, VIAF, or the catalog's own for this person."""
    dates_source: str | None = None
    """Provenance of the life dates, if they did not come from the catalog itself."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Maker(Biography):
    """A maker as named in one record."""

    attribution: Attribution = Attribution.BY
    is_person: bool = True
    """False for unknown makers, schools, cultures and firms, which never resolve to artists."""
    unrecognised_role: str | None = None
    """The source's role or qualifier, if it could not be interpreted."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Record:
    """One painting as its source describes it."""

    image: str | None
    """Absolute path or HTTP(S) URL of the image."""
    key: str | None = None
    """The record's id in its catalog or table, if any. Never a row number."""
    catalog: str | None = None
    """Namespace of `key`, such as "met". None if `key` is unique only within its source."""
    title: str | None = None
    makers: tuple[Maker, ...] = ()
    date: str | None = None
    """The unparsed date text."""
    earliest: int | None = None
    latest: int | None = None
    styles: tuple[str, ...] = ()
    collection: str | None = None
    accession: str | None = None
    uris: tuple[str, ...] = ()
    """Entity URIs of the work itself."""
    page: str | None = None
    """URL of the painting's web page."""
    rights: str | None = None
    credit: str | None = None
    metadata: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True, kw_only=True)
class DocumentedPair:
    """An influence from the literature. Each artist is a name, an id or an entity URI."""

    influenced: str
    influencer: str
    source: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class ImageInfo:
    """Metadata of a decoded image. `width` and `height` are measured after EXIF rotation."""

    path: str
    """Absolute path, or a path relative to the home for a downloaded image."""
    digest: str
    width: int
    height: int


@dataclass(frozen=True, slots=True, kw_only=True)
class StoredRecord:
    """A record with its stable id and image metadata."""

    id: str
    source: str
    record: Record
    picture: ImageInfo


@dataclass(frozen=True, slots=True)
class SkippedItem:
    """An image, row or document that was not ingested."""

    source: str
    reason: str
