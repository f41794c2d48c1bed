"""Limit a search to a few works per artist and one of each set of copies, with full pages."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from paragone.analysis.array_types import Mask
from paragone.errors import InputError
from paragone.queries.view import CollectionView
from paragone.stores.vectors import Hit, VectorQuery


@dataclass(frozen=True)
class Diversity:
    max_per_artist: int | None = None
    copy_groups: Mapping[str, str] = field(default_factory=dict)
    """A group id for each painting that has a copy. Empty if copies are not collapsed."""
    input_ids: Sequence[str] = ()
    """The paintings that were searched with. Their copies are omitted too."""

    def __post_init__(self) -> None:
        if self.max_per_artist is not None and self.max_per_artist < 1:
            raise InputError(
                f"The maximum per artist must be at least 1; got {self.max_per_artist}."
            )

    def __bool__(self) -> bool:
        return self.max_per_artist is not None or bool(self.copy_groups)

    def select_hits(self, view: CollectionView, hits: Iterable[Hit]) -> tuple[list[Hit], list[str]]:
        """Return the `hits` that are within the limits, and the artists that reached the limit."""
        seen_groups = {self.copy_groups.get(id, id) for id in self.input_ids}
        counts, selected_hits = Counter[str](), []
        for hit in hits:
            artist, group = view.get_summary(hit.id).artist, self.copy_groups.get(hit.id, hit.id)
            if group in seen_groups or (artist and counts[artist] == self.max_per_artist):
                continue
            seen_groups.add(group)
            counts.update([artist] if artist else [])
            selected_hits.append(hit)
        return selected_hits, [id for id, count in counts.items() if count == self.max_per_artist]

    def estimate_total(self, view: CollectionView, mask: Mask) -> int:
        """Return an upper bound on the results among `mask`; exact if only one limit is set."""
        rows = view.snapshot.row_by_id
        copy_ids = [id for id in self.copy_groups if mask[rows[id]]]
        groups = {self.copy_groups[id] for id in copy_ids}
        groups -= {self.copy_groups.get(id) for id in self.input_ids}
        surplus_count = len(copy_ids) - len(groups)
        if self.max_per_artist:
            work_counts = np.bincount(view.index.artists.codes[mask])[1:]
            excess_counts = (work_counts - self.max_per_artist).clip(0)
            surplus_count = max(surplus_count, int(excess_counts.sum()))
        return int(np.count_nonzero(mask) - surplus_count)


def search_diverse(
    view: CollectionView, lens: str, requests: Sequence[tuple[VectorQuery, Diversity]]
) -> list[list[Hit]]:
    """Return up to `query.limit` hits for each request, as if selected from the full ranking.

    A query with too few selected hits is repeated with twice the limit, and without the artists
    that have reached `max_per_artist`. Each round is one batch.
    """
    results: list[list[Hit]] = [[] for _ in requests]
    pending = {
        index: replace(query, limit=2 * query.limit + 10) if diversity else query
        for index, (query, diversity) in enumerate(requests)
    }
    while pending:
        queries, pending = pending, {}
        hits_by_query = view.snapshot.vectors.search(lens, list(queries.values()))
        for (index, query), hits in zip(queries.items(), hits_by_query, strict=True):
            original_query, diversity = requests[index]
            if not diversity:
                results[index] = hits
                continue
            candidates = sorted([*results[index], *hits], key=lambda hit: (hit.distance, hit.id))
            selected_hits, full_artists = diversity.select_hits(view, candidates)
            results[index] = selected_hits[: original_query.limit]
            if len(selected_hits) < original_query.limit and len(hits) == query.limit:
                excluded_artists = (*original_query.filter.without_artists, *full_artists)
                filter = replace(query.filter, without_artists=excluded_artists)
                pending[index] = replace(query, limit=2 * query.limit, filter=filter)
    return results
