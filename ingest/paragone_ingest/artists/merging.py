"""Merge duplicate artists automatically, then apply merge, separate and split reviews."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from paragone.artists.clustering import MakerCluster
from paragone.model.records import Biography, Maker
from paragone.model.reviews import Review, Verdict
from paragone_ingest.artists.date_matching import ArtistEvidence
from paragone_ingest.artists.duplicates import (
    ImageComparator,
    MergeCandidate,
    find_merge_candidates,
    group_duplicates,
)

WorksByCluster = dict[MakerCluster, list[tuple[str, Maker]]]
"""The (painting id, maker) pairs attributed to each cluster."""


@dataclass(frozen=True)
class MergeResult:
    cluster_by_id: dict[str, MakerCluster]
    """Sorted by id."""
    automatic_merges: list[list[str]]
    """Each group of ids that was merged without a review, with the id that was kept first."""
    doubtful_pairs: list[MergeCandidate]
    ineffective_separations: list[Review]
    """Separations of two ids that are still one artist, for example by a shared authority id."""


def merge_artists(
    cluster_by_id: Mapping[str, MakerCluster],
    works: WorksByCluster,
    evidence: Mapping[str, ArtistEvidence],
    reviews: Sequence[Review],
    is_similar: ImageComparator | None,
) -> MergeResult:
    """Return the clusters after all merges and splits, and add the new clusters to `works`."""
    clusters = _ClusterSet(cluster_by_id, works)
    pair_reviews = [r for r in reviews if r.verdict in (Verdict.MERGE, Verdict.SEPARATE)]
    # An undone merge also shows that a reviewer doubts the pair.
    reviewed_pairs = {
        clusters.resolve_pair(review.subjects)
        for review in pair_reviews
        if review.verdict is Verdict.MERGE or not review.undone
    }
    latest_by_pair = {clusters.resolve_pair(r.subjects): r for r in pair_reviews if not r.undone}
    separations = [r for r in latest_by_pair.values() if r.verdict is Verdict.SEPARATE]
    superseded_pairs = {frozenset(review.subjects) for review in separations}

    candidates = find_merge_candidates(evidence, is_similar)
    groups = group_duplicates(candidates, evidence, reviewed_pairs)
    for kept_id, *other_ids in groups:
        for other_id in other_ids:
            clusters.merge(kept_id, other_id)
    for review in reviews:
        if review.undone:
            continue
        if review.verdict is Verdict.SPLIT:
            clusters.split(review)
        elif review.verdict is Verdict.MERGE and frozenset(review.subjects) not in superseded_pairs:
            clusters.merge(*review.subjects)

    remaining = {id: cluster for id, cluster in sorted(clusters.by_id.items()) if works[cluster]}
    separated_pairs = {clusters.resolve_pair(review.subjects) for review in separations}
    doubts = {
        pair: candidate.doubt or "a review or another artist's data contradicts the merge"
        for candidate in candidates
        if len(pair := clusters.resolve_pair(candidate[:2])) == 2
        and pair not in separated_pairs
        and pair <= remaining.keys()
    }
    return MergeResult(
        remaining,
        groups,
        sorted(MergeCandidate(min(pair), max(pair), doubt) for pair, doubt in doubts.items()),
        [review for review in separations if len(clusters.resolve_pair(review.subjects)) == 1],
    )


class _ClusterSet:
    """Clusters by id. Every method accepts the former id of a merged cluster."""

    def __init__(self, cluster_by_id: Mapping[str, MakerCluster], works: WorksByCluster) -> None:
        self.by_id, self._works = dict(cluster_by_id), works
        self._merged_into = {
            former_id: id for id, cluster in self.by_id.items() for former_id in cluster.former_ids
        }

    def resolve_id(self, id: str) -> str:
        while id in self._merged_into:
            id = self._merged_into[id]
        return id

    def resolve_pair(self, ids: Sequence[str]) -> frozenset[str]:
        return frozenset(map(self.resolve_id, ids))

    def merge(self, kept_id: str, other_id: str) -> None:
        kept_id, other_id = self.resolve_id(kept_id), self.resolve_id(other_id)
        if kept_id != other_id and kept_id in self.by_id and other_id in self.by_id:
            self._merged_into[other_id] = kept_id
            merged = _merge_clusters(self.by_id[kept_id], self.by_id.pop(other_id), self._works)
            merged.former_ids += (other_id,)
            self.by_id[kept_id] = merged

    def split(self, review: Review) -> None:
        if (id := self.resolve_id(review.subjects[0])) in self.by_id:
            self.by_id[id], self.by_id[review.split_artist_id] = _split_cluster(
                self.by_id[id], set(review.subjects[1:]), self._works
            )


def _merge_clusters(
    target: MakerCluster, source: MakerCluster, works: WorksByCluster
) -> MakerCluster:
    """Merge `source` into `target`, whose name and biography take precedence."""
    cluster = MakerCluster(
        target.mentions + source.mentions, former_ids=target.former_ids + source.former_ids
    )
    works[cluster] = works[target] + works[source]
    return cluster


def _split_cluster(
    cluster: MakerCluster, painting_ids: set[str], works: WorksByCluster
) -> tuple[MakerCluster, MakerCluster]:
    """Move `painting_ids` to a new cluster, with the mentions that no remaining painting uses."""
    kept = [work for work in works[cluster] if work[0] not in painting_ids]
    moved = [work for work in works[cluster] if work[0] in painting_ids]
    moved_makers = {maker for _, maker in moved} - {maker for _, maker in kept}
    name_only = [Biography(name=cluster.biography.name)]
    remaining = MakerCluster(
        [mention for mention in cluster.mentions if mention not in moved_makers] or name_only
    )
    namesake = MakerCluster(
        [mention for mention in cluster.mentions if mention in moved_makers] or name_only
    )
    uris = tuple(uri for uri in namesake.biography.uris if uri not in remaining.biography.uris)
    namesake.biography = replace(namesake.biography, uris=uris)
    remaining.former_ids = cluster.former_ids
    works[remaining], works[namesake] = kept, moved
    return remaining, namesake
