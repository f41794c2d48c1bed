"""Assign readable artist ids that are stable across ingests, since reviews and links use them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count

from paragone.artists.clustering import MakerCluster, choose_display_name, is_compatible
from paragone.artists.lookup import get_lookup_keys
from paragone.model.graph import ResolvedArtist
from paragone.model.records import Biography
from paragone.model.reviews import Review, collect_split_artist_ids
from paragone.parsing.authorities import get_authority
from paragone.parsing.makers import parse_maker
from paragone.parsing.names import build_name_key, slugify_name

_IdCandidate = tuple[MakerCluster, str]
_MatchesById = dict[str, list[MakerCluster]]
"""For each previous artist id, the clusters that share a URI, or else a name, with that artist."""


def assign_ids(
    clusters: list[MakerCluster],
    previous_artists: Sequence[ResolvedArtist],
    reviews: Sequence[Review],
) -> dict[str, MakerCluster]:
    """Return clusters by id, before merges and splits. `reviews` must include undone reviews."""
    split_ids = collect_split_artist_ids(reviews)
    previous_by_id = {artist.id: artist for artist in previous_artists}
    matches = _match_previous_artists(clusters, previous_by_id)
    candidates = _rank_id_candidates(previous_by_id, matches, reviews)
    compatible = [
        (cluster, id)
        for cluster, id in candidates
        if is_compatible(cluster.biography, previous_by_id[id])
    ]

    ids: dict[MakerCluster, str] = {}
    used_ids: set[str] = set()
    for cluster, id in chain(compatible, candidates):
        if cluster not in ids and id not in used_ids:
            ids[cluster] = id
            used_ids.add(id)
    cluster_by_id = {id: cluster for cluster, id in ids.items()}
    for id, artist in previous_by_id.items():
        if id in cluster_by_id:
            cluster_by_id[id].former_ids += artist.former_ids
        elif len(matches[id]) == 1 and is_compatible(matches[id][0].biography, artist):
            matches[id][0].former_ids += (id, *artist.former_ids)
    used_ids |= {
        id for artist in previous_artists for id in (artist.id, *artist.former_ids)
    } | split_ids
    for cluster in clusters:
        if cluster not in ids:
            ids[cluster] = next(id for id in _generate_ids(cluster) if id not in used_ids)
            used_ids.add(ids[cluster])
    return {id: cluster for cluster, id in ids.items()}


def _generate_ids(cluster: MakerCluster) -> Iterator[str]:
    name = slugify_name(choose_display_name(cluster))
    yield name
    yield from (
        f"{name}-{suffix}" for suffix in chain(_get_id_suffixes(cluster.biography), count(2))
    )


def _get_id_suffixes(biography: Biography) -> list[str]:
    """Return suffixes that disambiguate a namesake, such as q296, 1700, d1760 or fl1730."""
    years = {"": biography.born, "d": biography.died, "fl": biography.active_from}
    return [
        *(uri.rpartition("/")[2].lower() for uri in biography.uris if get_authority(uri)),
        *(f"{prefix}{abs(year)}" for prefix, year in years.items() if year),
    ]


def _match_previous_artists(
    clusters: list[MakerCluster], previous_by_id: dict[str, ResolvedArtist]
) -> _MatchesById:
    clusters_by_key = defaultdict(list)
    for cluster in clusters:
        for key in {*cluster.biography.uris, *map(build_name_key, cluster.names)}:
            clusters_by_key[key].append(cluster)

    def find_clusters(keys: Iterable[str]) -> list[MakerCluster]:
        return list(dict.fromkeys(cluster for key in keys for cluster in clusters_by_key[key]))

    # A URI takes precedence, so that an artist is not compared with every namesake.
    return {
        id: find_clusters(artist.uris)
        or find_clusters(get_lookup_keys(artist))
        or find_clusters(_build_reparsed_name_keys(artist))
        for id, artist in previous_by_id.items()
    }


def _build_reparsed_name_keys(artist: ResolvedArtist) -> list[str]:
    """Return the key of the stored name as it parses now, which may differ between releases."""
    maker = parse_maker(artist.name)
    return [build_name_key(maker.name)] if maker and maker.attribution.is_own_work else []


def _rank_id_candidates(
    previous_by_id: dict[str, ResolvedArtist], matches: _MatchesById, reviews: Sequence[Review]
) -> list[_IdCandidate]:
    """Return (cluster, previous id) candidates, best match first."""
    reviewed_ids = {id for review in reviews for id in review.subjects}
    name_counts = Counter(build_name_key(artist.name) for artist in previous_by_id.values())

    def compute_priority(candidate: _IdCandidate) -> tuple[bool, ...]:
        cluster, id = candidate
        biography, artist = cluster.biography, previous_by_id[id]
        return (
            not artist.uris or not set(biography.uris).isdisjoint(artist.uris),
            is_compatible(biography, artist),
            # When two artists resolve to one cluster, prefer the id that reviews refer to.
            id in reviewed_ids and name_counts[build_name_key(artist.name)] == 1,
            build_name_key(artist.name) in map(build_name_key, cluster.names),
            biography.born == artist.born,
            biography.died == artist.died,
            biography.uris == artist.uris,
            biography.active_from in (None, artist.active_from),
        )

    candidates = [(cluster, id) for id in sorted(previous_by_id) for cluster in matches[id]]
    return sorted(candidates, key=compute_priority, reverse=True)
