"""Painting filters for listings and searches."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from paragone.model.rights import Rights


@dataclass(frozen=True, slots=True, kw_only=True)
class Filter:
    """All conditions that are set must match. Any overlap with the year range is a match.

    A condition that lists values matches any of them. Text ignores case and accents.
    """

    artists: tuple[str, ...] | None = None
    """Artist ids."""
    styles: tuple[str, ...] | None = None
    collections: tuple[str, ...] | None = None
    from_year: int | None = None
    to_year: int | None = None
    made_before: int | None = None
    """Match only paintings whose latest year is less than this value."""
    made_after: int | None = None
    """Match only paintings whose earliest year is greater than this value."""
    without_artists: tuple[str, ...] = ()
    columns: Mapping[str, tuple[str, ...]] = field(default_factory=dict, hash=False)
    """Values by heading of a public column, such as `{"Medium": ("Oil on canvas",)}`."""
    rights: tuple[Rights, ...] | None = None
