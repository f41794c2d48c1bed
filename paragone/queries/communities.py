"""Describe the communities of the artist graph."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import median_high, median_low

from paragone.queries.results import Artist

MAX_NAMED_ARTISTS = 2
MAX_NAMED_STYLES = 2
MIN_STYLE_SHARE = 0.25


@dataclass(frozen=True, slots=True, kw_only=True)
class Community:
    """A cluster of artists whose paintings resemble each other."""

    index: int
    """The value of its members' `Artist.community`; 0 is the largest."""
    artists: tuple[Artist, ...]
    """Sorted by number of works, then by PageRank."""
    styles: tuple[str, ...]
    """The most frequent main styles that at least a quarter of the artists have."""
    from_year: int | None
    """The median start of the artists' active years."""
    to_year: int | None
    """The median end of the artists' active years."""

    @property
    def name(self) -> str:
        """Such as "Impressionism, 1860–1910: Claude Monet, Edgar Degas and 5 more"."""
        has_years = self.from_year is not None and self.to_year is not None
        years = f"{self.from_year}–{self.to_year}" if has_years else ""
        period = ", ".join(filter(None, [" and ".join(self.styles), years]))
        names = [artist.name for artist in self.artists[:MAX_NAMED_ARTISTS]]
        other_count = len(self.artists) - len(names)
        members = (
            f"{', '.join(names)} and {other_count} more" if other_count else " and ".join(names)
        )
        return f"{period}: {members}" if period else members


def describe_communities(artists: Iterable[Artist]) -> dict[int, Community]:
    members = defaultdict(list)
    for artist in sorted(artists, key=lambda artist: (-artist.works, -artist.page_rank, artist.id)):
        members[artist.community].append(artist)
    return {index: _describe_community(index, members[index]) for index in sorted(members)}


def _describe_community(index: int, artists: Sequence[Artist]) -> Community:
    style_counts = Counter(artist.main_style for artist in artists if artist.main_style)
    periods = [
        (artist.active_from, artist.active_to)
        for artist in artists
        if artist.active_from is not None and artist.active_to is not None
    ]
    return Community(
        index=index,
        artists=tuple(artists),
        styles=tuple(
            style
            for style, count in style_counts.most_common(MAX_NAMED_STYLES)
            if count >= MIN_STYLE_SHARE * len(artists)
        ),
        from_year=median_low(start for start, _ in periods) if periods else None,
        to_year=median_high(end for _, end in periods) if periods else None,
    )
