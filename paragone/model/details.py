"""The details that an edition's paintings share. Field order is part of the index's format."""

from typing import NamedTuple

from paragone.model.region import Region


class Detail(NamedTuple):
    """A box in one painting. `id` is a hash of both."""

    id: str
    painting_id: str
    box: Region


class DetailLink(NamedTuple):
    """A match between two details. `one` and `other` are detail ids."""

    id: str
    one: str
    other: str
    score: float
    mirrored: bool


class MotifGroup(NamedTuple):
    id: str
    detail_ids: tuple[str, ...]


class CopyPair(NamedTuple):
    """Two paintings, in id order, of which one contains all of the other."""

    one: str
    other: str
    score: float


class DiscoveryResult(NamedTuple):
    details: tuple[Detail, ...] = ()
    links: tuple[DetailLink, ...] = ()
    motifs: tuple[MotifGroup, ...] = ()
    """Sorted by descending score."""
    copies: tuple[CopyPair, ...] = ()
