"""Resolve the artists of a collection and the credits of each painting."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace

from paragone.artists.active_years import estimate_active_years, get_own_work_years
from paragone.artists.clustering import (
    MakerCluster,
    choose_cluster,
    choose_display_name,
    cluster_mentions,
)
from paragone.artists.lookup import ArtistLookup
from paragone.model.graph import Credit, ResolvedArtist
from paragone.model.records import Attribution, Biography, Maker, Record
from paragone.model.reviews import Review, collect_split_artist_ids
from paragone.parsing.names import build_name_key
from paragone.reviews.corrections import build_credits
from paragone_ingest.artists.date_matching import MAX_WORK_DATE_RANGE, ArtistEvidence
from paragone_ingest.artists.duplicates import ImageComparator, MergeCandidate
from paragone_ingest.artists.ids import assign_ids
from paragone_ingest.artists.merging import WorksByCluster, merge_artists


@dataclass(frozen=True, kw_only=True)
class ArtistResolution:
    artists: list[ResolvedArtist]
    """Sorted by id."""
    unreviewed_artists: list[ResolvedArtist]
    """The artists before merges and splits. The next ingest uses them to keep ids stable."""
    credits: dict[str, tuple[Credit, ...]]
    """Keyed by painting id."""
    automatic_merges: list[list[str]]
    """Each group of ids that was merged without a review, with the id that was kept first."""
    merge_candidates: list[MergeCandidate]
    """The pairs that may be one person and need a review."""
    ineffective_separations: list[Review]
    unmatched_names: list[str]
    """Names in artist tables that no painting credits."""
    lookup: ArtistLookup = field(compare=False)


def resolve_artists(
    records: Mapping[str, Record],
    biographies: Sequence[Biography],
    previous_artists: Sequence[ResolvedArtist],
    reviews: Sequence[Review],
    is_similar: ImageComparator | None = None,
) -> ArtistResolution:
    """Resolve makers to artists, keeping the ids of `previous_artists` (before reviews).

    `reviews` is the result of `ReviewState.list_valid_reviews`. Without `is_similar`, automatic
    merges depend on names and dates alone.
    """
    makers = {maker for record in records.values() for maker in record.makers if maker.is_person}
    clusters = cluster_mentions(
        maker for maker in {*makers, *biographies} if build_name_key(maker.name)
    )
    works = _group_works_by_cluster(clusters, records)
    unmatched = {
        cluster.biography.name
        for cluster in clusters
        if not (cluster in works or cluster.ambiguous_matches)
    }

    cluster_by_id = assign_ids(
        _select_artist_clusters(clusters, works, previous_artists), previous_artists, reviews
    )
    unreviewed = {
        cluster: _build_artist(id, cluster, works, records) for id, cluster in cluster_by_id.items()
    }
    evidence = {
        id: _collect_evidence(cluster, works, records) for id, cluster in cluster_by_id.items()
    }
    merges = merge_artists(cluster_by_id, works, evidence, reviews, is_similar)
    cluster_by_id = merges.cluster_by_id

    artist_id_by_work = {
        work: id for id, cluster in cluster_by_id.items() for work in works[cluster]
    }
    artists = {
        id: unreviewed.get(cluster) or _build_artist(id, cluster, works, records)
        for id, cluster in cluster_by_id.items()
    }
    artists |= _add_possible_duplicates(artists, merges.doubtful_pairs)
    return ArtistResolution(
        artists=list(artists.values()),
        unreviewed_artists=sorted(unreviewed.values(), key=lambda artist: artist.id),
        credits={
            id: _build_credits(id, record, artist_id_by_work, artists)
            for id, record in records.items()
        },
        automatic_merges=merges.automatic_merges,
        merge_candidates=merges.doubtful_pairs,
        ineffective_separations=merges.ineffective_separations,
        unmatched_names=sorted(unmatched),
        lookup=ArtistLookup(artists.values(), collect_split_artist_ids(reviews)),
    )


def _group_works_by_cluster(
    clusters: list[MakerCluster], records: Mapping[str, Record]
) -> WorksByCluster:
    """Group works by cluster, using the date of a work to disambiguate namesakes."""
    cluster_by_mention = {mention: cluster for cluster in clusters for mention in cluster.mentions}
    works: WorksByCluster = {}
    for id, record in records.items():
        for maker in record.makers:
            if cluster := cluster_by_mention.get(maker):
                works.setdefault(choose_cluster(cluster, maker, record), []).append((id, maker))
    return works


def _select_artist_clusters(
    clusters: list[MakerCluster], works: WorksByCluster, previous_artists: Sequence[ResolvedArtist]
) -> list[MakerCluster]:
    """Return the credited clusters. A rejected attribution alone does not create an artist."""
    previous_keys = {build_name_key(artist.name) for artist in previous_artists}
    return [
        cluster
        for cluster in clusters
        if cluster in works
        and (
            any(maker.attribution is not Attribution.FORMERLY for _, maker in works[cluster])
            or not previous_keys.isdisjoint(map(build_name_key, cluster.names))
        )
    ]


def _collect_evidence(
    cluster: MakerCluster, works: WorksByCluster, records: Mapping[str, Record]
) -> ArtistEvidence:
    own_works = [(id, maker) for id, maker in works[cluster] if maker.attribution.is_own_work]
    year_ranges = filter(None, (get_own_work_years(records[id], maker) for id, maker in own_works))
    return ArtistEvidence(
        cluster.biography,
        [id for id, _ in own_works],
        [(first + last) / 2 for first, last in year_ranges if last - first <= MAX_WORK_DATE_RANGE],
    )


def _add_possible_duplicates(
    artists: Mapping[str, ResolvedArtist], pairs: Sequence[MergeCandidate]
) -> dict[str, ResolvedArtist]:
    """Return the artists who occur in `pairs`, each with their counterparts."""
    reasons: dict[str, dict[str, str]] = defaultdict(dict)
    for first_id, second_id, doubt in pairs:
        reasons[first_id][second_id] = reasons[second_id][first_id] = doubt or ""
    return {
        id: replace(
            artists[id],
            possible_duplicate_ids=tuple(reason_by_id),
            possible_duplicate_reasons=tuple(reason_by_id.values()),
        )
        for id, reason_by_id in reasons.items()
    }


def _build_artist(
    id: str, cluster: MakerCluster, works: WorksByCluster, records: Mapping[str, Record]
) -> ResolvedArtist:
    work_years = [
        years
        for work, maker in works[cluster]
        if (years := get_own_work_years(records[work], maker))
    ]
    field_values = {f.name: getattr(cluster.biography, f.name) for f in fields(Biography)}
    field_values["name"] = choose_display_name(cluster)
    field_values["active_from"], field_values["active_to"] = estimate_active_years(
        cluster.biography, work_years
    )
    other_names = tuple(name for name in cluster.names if name != field_values["name"])
    return ResolvedArtist(
        id=id, other_names=other_names, former_ids=tuple(sorted(cluster.former_ids)), **field_values
    )


def _build_credits(
    painting_id: str,
    record: Record,
    artist_id_by_work: dict[tuple[str, Maker], str],
    artists: dict[str, ResolvedArtist],
) -> tuple[Credit, ...]:
    return build_credits(
        record, lambda maker: artists.get(artist_id_by_work.get((painting_id, maker), ""))
    )
