"""Cluster maker mentions by authority id, or else by name unless their dates conflict."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from math import inf
from typing import Any

from paragone.artists.active_years import (
    MAX_AGE,
    MIN_ACTIVE_AGE,
    get_own_work_years,
    is_within_lifetime,
)
from paragone.model.records import Biography, Maker, Record
from paragone.parsing.authorities import get_authority
from paragone.parsing.names import build_name_key, capitalize_name

_MAX_CAREER_START_AGE = 80
_MERGED_FIELDS = ("born", "died", "active_from", "active_to", "nationality", "description")


@dataclass(eq=False)
class MakerCluster:
    """All mentions of one person: makers in records and rows in artist tables."""

    mentions: list[Biography]
    """Sorted by priority, highest first."""
    ambiguous_matches: list[MakerCluster] = field(default_factory=list)
    """The clusters of namesakes that these mentions match equally well."""
    former_ids: tuple[str, ...] = ()
    biography: Biography = field(init=False)

    def __post_init__(self) -> None:
        self.biography = _merge_biographies(self.mentions)

    def merge_cluster(self, other: MakerCluster) -> None:
        self.mentions = sorted(self.mentions + other.mentions, key=_get_priority_key)
        self.biography = _merge_biographies(self.mentions)

    @property
    def names(self) -> list[str]:
        return sorted({mention.name for mention in self.mentions})


def cluster_mentions(mentions: Iterable[Biography]) -> list[MakerCluster]:
    """Cluster `mentions` by person. The result is independent of their order."""
    initial_clusters = _merge_identical_groups(_group_by_uri(mentions))
    initial_clusters.sort(
        key=lambda cluster: (
            -_score_specificity(cluster.biography),
            _get_priority_key(cluster.mentions[0]),
        )
    )
    clusters: list[MakerCluster] = []
    # Clusters by name key and then by authorities. Initial clusters share no URI, so two that have
    # ids from one authority conflict, and a whole bucket is skipped without comparing its members.
    buckets: dict[str, dict[frozenset[str], dict[MakerCluster, None]]] = defaultdict(dict)
    for cluster in initial_clusters:
        keys = sorted({build_name_key(name) for name in cluster.names})
        authorities = _get_authorities(cluster.biography)
        namesakes = dict.fromkeys(
            other
            for key in keys
            for other_authorities, bucket in buckets[key].items()
            if authorities.isdisjoint(other_authorities)
            for other in bucket
        )
        compatible = [
            other for other in namesakes if is_compatible(cluster.biography, other.biography)
        ]
        if len(compatible) > 1:
            # Prefer a cluster that is itself ambiguous, so that ambiguous mentions are grouped.
            compatible = [other for other in compatible if other.ambiguous_matches] or compatible
        if len(compatible) == 1:
            compatible[0].merge_cluster(cluster)
            cluster = compatible[0]
        else:
            cluster.ambiguous_matches = compatible
            clusters.append(cluster)
        for key in keys:
            buckets[key].setdefault(_get_authorities(cluster.biography), {})[cluster] = None
    return clusters


def choose_cluster(cluster: MakerCluster, maker: Maker, record: Record) -> MakerCluster:
    """Return the cluster of `maker`, or the only namesake who was alive at the date of `record`."""
    if cluster.ambiguous_matches and (years := get_own_work_years(record, maker)):
        compatible = [
            candidate
            for candidate in cluster.ambiguous_matches
            if is_within_lifetime(candidate.biography, *years)
        ]
        if len(compatible) == 1:
            return compatible[0]
    return cluster


def is_compatible(biography: Biography, other: Biography) -> bool:
    return not (has_authority_conflict(biography, other) or has_date_conflict(biography, other))


def has_authority_conflict(biography: Biography, other: Biography) -> bool:
    """Return whether the same authority gives the two biographies different ids."""
    shares_authority = not _get_authorities(biography).isdisjoint(_get_authorities(other))
    return shares_authority and set(biography.uris).isdisjoint(other.uris)


def _get_authorities(biography: Biography) -> frozenset[str]:
    return frozenset(filter(None, map(get_authority, biography.uris)))


def has_date_conflict(biography: Biography, other: Biography) -> bool:
    """Return whether the dates conflict. The tolerance is larger for earlier, uncertain dates."""
    pairs = [(biography.born, other.born), (biography.died, other.died)]
    if known := [(a, b) for a, b in pairs if a is not None and b is not None]:
        gaps = [abs(a - b) for a, b in known]
        year = min(known[0])
        return min(gaps) > (10 if year < 1700 else 5 if year < 1800 else 2) or max(gaps) > 15
    first, last = _estimate_birth_range(biography)
    other_first, other_last = _estimate_birth_range(other)
    return (
        max(first, other_first) > min(last, other_last)
        or (biography.died or inf) < (other.active_from or -inf)
        or (other.died or inf) < (biography.active_from or -inf)
    )


def _estimate_birth_range(biography: Biography) -> tuple[float, float]:
    """Return the earliest and latest possible year of birth."""
    if biography.born is not None:
        return biography.born, biography.born
    if biography.died is not None:
        return biography.died - MAX_AGE, biography.died - MIN_ACTIVE_AGE
    years = _list_known_years(biography)
    return min(years, default=-inf) - _MAX_CAREER_START_AGE, max(
        years, default=inf
    ) - MIN_ACTIVE_AGE


def _list_known_years(biography: Biography) -> list[int]:
    years = (biography.born, biography.active_from, biography.active_to, biography.died)
    return [year for year in years if year is not None]


def _group_by_uri(mentions: Iterable[Biography]) -> list[list[Biography]]:
    """Return the connected components of `mentions` that share a URI."""
    unvisited = set(mentions)
    mentions_by_uri = defaultdict(list)
    for mention in unvisited:
        for uri in mention.uris:
            mentions_by_uri[uri].append(mention)
    groups = []
    while unvisited:
        group = [unvisited.pop()]
        for mention in group:
            linked = unvisited.intersection(
                m for uri in mention.uris for m in mentions_by_uri.pop(uri, ())
            )
            unvisited -= linked
            group += linked
        groups.append(group)
    return groups


def _merge_identical_groups(groups: list[list[Biography]]) -> list[MakerCluster]:
    """Merge indistinguishable groups in one pass: a catalog may use a new URI in each record."""
    mentions_by_signature: dict[frozenset[object], list[Biography]] = defaultdict(list)
    for group in groups:
        signature = {
            (build_name_key(m.name), m.born, m.died, m.active_from, m.active_to) for m in group
        }
        authorities = {uri for mention in group for uri in mention.uris if get_authority(uri)}
        mentions_by_signature[frozenset(signature | authorities)] += group
    return [
        MakerCluster(sorted(group, key=_get_priority_key))
        for group in mentions_by_signature.values()
    ]


def _get_priority_key(mention: Biography) -> tuple[Any, ...]:
    """Sort key: artist tables, then records, then external dates; most known years first."""
    years = _list_known_years(mention)
    kind = (bool(mention.dates_source), isinstance(mention, Maker), -len(years))
    life_dates = (mention.born, mention.died, mention.active_from, mention.active_to)
    texts = (mention.nationality, mention.description, mention.dates_source)
    # The remaining fields only break ties, which keeps the result independent of input order.
    return (
        *kind,
        mention.name,
        years,
        [year is None for year in life_dates],
        [(text is None, text or "") for text in texts],
        mention.styles,
        mention.uris,
    )


def _score_specificity(biography: Biography) -> int:
    has_authority = any(map(get_authority, biography.uris))
    dates = 2 * ((biography.born is not None) + (biography.died is not None)) + bool(
        _list_known_years(biography)
    )
    return 6 * has_authority + dates


def _merge_biographies(mentions: list[Biography]) -> Biography:
    """Take each field from the highest-priority mention that has a value for it."""
    if len(mentions) == 1:
        return mentions[0]
    field_values: dict[str, Any] = {
        field_name: next(
            (value for m in mentions if (value := getattr(m, field_name)) is not None), None
        )
        for field_name in _MERGED_FIELDS
    }
    date_sources = [
        next((m.dates_source for m in mentions if getattr(m, field_name) is not None), None)
        for field_name in ("born", "died")
    ]
    return replace(
        mentions[0],
        **field_values,
        styles=next((mention.styles for mention in mentions if mention.styles), ()),
        uris=tuple(dict.fromkeys(uri for mention in mentions for uri in mention.uris)),
        dates_source=date_sources[0] or date_sources[1],
    )


def choose_display_name(cluster: MakerCluster) -> str:
    """Return the best spelling of the name used by the highest-priority mention."""
    key = build_name_key(cluster.mentions[0].name)
    spellings = (
        mention.name for mention in cluster.mentions if build_name_key(mention.name) == key
    )
    return capitalize_name(max(spellings, key=_score_spelling))


def _score_spelling(name: str) -> tuple[bool, int]:
    """Score `name`, preferring mixed case and accents as signs of the original spelling."""
    is_mixed_case = not (name.islower() or re.search(r"[A-Z]{4}", name))
    return is_mixed_case, sum(not letter.isascii() for letter in name)
