"""Artist centrality in the resemblance graph, and its correlation with work count."""

from dataclasses import dataclass

from scipy.stats import spearmanr

from paragone.queries.view import CollectionView


@dataclass(frozen=True)
class ArtistCentrality:
    id: str
    name: str
    works: int
    degree: int
    closeness: float
    betweenness: float


@dataclass(frozen=True)
class Centrality:
    degree_with_works: float | None
    """Spearman's correlation, or None if the degree or the work count is constant."""
    artists: list[ArtistCentrality]
    """Artists with at least one work, by descending degree."""


def score_centrality(view: CollectionView) -> Centrality | None:
    artists = [
        ArtistCentrality(a.id, a.name, a.works, a.degree, a.closeness, a.betweenness)
        for a in view.artists.values()
        if a.works
    ]
    if not artists:
        return None
    artists.sort(key=lambda artist: (-artist.degree, -artist.betweenness))
    degrees, work_counts = [a.degree for a in artists], [a.works for a in artists]
    has_variance = len(set(degrees)) > 1 and len(set(work_counts)) > 1
    return Centrality(
        float(spearmanr(degrees, work_counts).statistic) if has_variance else None, artists
    )
