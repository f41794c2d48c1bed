"""Similarity search. A batch of searches makes one vector store request per lens."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from itertools import islice

import numpy as np

from paragone.analysis.array_types import Mask
from paragone.cancellation import iter_cancellable
from paragone.errors import InputError, LimitError
from paragone.model.edition import TEXT_VECTOR_NAME
from paragone.model.filters import Filter
from paragone.model.region import Region
from paragone.queries import paths
from paragone.queries.arguments import normalize_filter, require_list
from paragone.queries.copies import group_copies
from paragone.queries.diversity import Diversity, search_diverse
from paragone.queries.pagination import (
    Page,
    SortKey,
    decode_cursor,
    paginate_items,
)
from paragone.queries.results import Match, Via
from paragone.queries.search_inputs import (
    SearchInput,
    Sentence,
    Taste,
    Vector,
    embed_image,
    embed_sentence,
)
from paragone.queries.text_fit import check_text_fit
from paragone.queries.view import CollectionView
from paragone.stores import vectors
from paragone.stores.vectors import Hit

MAX_RESULTS = 2000
"""The maximum number of results of one search, across all pages."""
MAX_FEEDBACK_IDS = 50
"""The maximum number of liked and disliked ids in a `Taste`."""

_RECOMMENDATION_CANDIDATE_COUNT = 400
_WORKS_PER_ARTIST_PER_ROUND = 2


@dataclass(frozen=True)
class Search:
    """A request for the paintings most similar to `example`, nearest first."""

    example: SearchInput
    _: KW_ONLY
    region: Region | None = None
    lens: str | None = None
    filter: Filter = field(default_factory=Filter)
    first: int = 10
    after: str | None = None
    max_per_artist: int | None = None
    collapse_copies: bool = False
    """Whether to return only the nearest of each set of copies, and no copy of `example`."""
    relative_to: str | None = None
    """The id of the painting that the remaining fields refer to. Default: `example`, if an id."""
    same_artist: bool = False
    """Whether to include works by the painting's own artist."""
    other_styles: bool = False
    """Whether to return only works labelled with a different style, as in Saleh et al."""
    earlier: bool = False
    """Whether to return only works known to predate the painting."""
    later: bool = False
    """Whether to return only works known to postdate the painting."""
    influencers_within: int | None = None
    """Return only works by artists with an influence path of at most this many steps to its own."""
    via: Via = Via.BOTH


@dataclass(frozen=True)
class SearchPlan:
    """The vector queries for one search, and the `total` number of paintings that match."""

    lens: str
    queries: list[vectors.VectorQuery]
    total: int
    diversity: Diversity


def find_similar(view: CollectionView, searches: Sequence[Search]) -> list[Page[Match]]:
    has_collapse = any(search.collapse_copies for search in searches)
    copy_groups = group_copies(view) if has_collapse else {}
    plans = [_plan_search(view, search, copy_groups) for search in iter_cancellable(searches)]
    requests_by_lens = defaultdict[str, list[tuple[vectors.VectorQuery, Diversity]]](list)
    for plan in plans:
        requests_by_lens[plan.lens] += [(query, plan.diversity) for query in plan.queries]
    hits = {
        lens: iter(search_diverse(view, lens, requests))
        for lens, requests in requests_by_lens.items()
    }
    pages = [
        _paginate_hits(view, search, plan, list(islice(hits[plan.lens], len(plan.queries))))
        for search, plan in zip(searches, plans, strict=True)
    ]
    paintings = view.load_paintings(hit.id for page in pages for hit in page)

    def build_matches(page: Page[Hit], plan: SearchPlan) -> Page[Match]:
        if plan.lens == TEXT_VECTOR_NAME:
            matches = page.map(lambda hit: Match(paintings[hit.id], hit.distance))
            matches.notice = check_text_fit(view, plan.queries[0]) if plan.queries else None
            return matches
        links = view.snapshot.link_distributions[plan.lens]
        return page.map(
            lambda hit: Match(
                paintings[hit.id], hit.distance, links.compute_percentile(hit.distance)
            )
        )

    return list(map(build_matches, pages, plans, strict=True))


def build_search_scope(view: CollectionView, search: Search) -> Mask:
    """Select the paintings that `search` would rank if it had no filter."""
    mask = view.index.build_filter_mask(apply_relative_filters(view, search, Filter()))
    mask[[view.snapshot.row_by_id[id] for id in _list_input_ids(view, search.example)]] = False
    return mask


def build_vector_query(
    view: CollectionView, vector: Vector, limit: int, filter: Filter, input_ids: Sequence[str]
) -> tuple[vectors.VectorQuery, Mask]:
    """Build a query for the normalised `filter` that omits `input_ids`, and the mask it selects."""
    rows, mask = view.snapshot.row_by_id, view.index.build_filter_mask(filter)
    input_ids = [id for id in input_ids if mask[rows[id]]]
    mask[[rows[id] for id in input_ids]] = False
    # Qdrant payloads predate later reviews, so include or exclude reviewed paintings by id.
    if (filter.columns or filter.rights) and not view.snapshot.edition.has_column_payloads:
        included_ids = view.snapshot.arrays.painting_ids[mask].tolist()
    else:
        included_ids = [id for id in view.corrected_ids if mask[rows[id]]]
    excluded_ids = sorted(
        {*input_ids, *view.review_state.hidden, *view.corrected_ids}.difference(included_ids)
    )
    return vectors.VectorQuery(vector, limit, filter, excluded_ids, included_ids), mask


def _plan_search(
    view: CollectionView, search: Search, copy_groups: Mapping[str, str]
) -> SearchPlan:
    example, input_ids = search.example, _list_input_ids(view, search.example)
    filter = apply_relative_filters(view, search, normalize_filter(view, search.filter))
    lens = view.snapshot.resolve_lens(search.lens)
    diversity = Diversity(
        search.max_per_artist, copy_groups if search.collapse_copies else {}, input_ids
    )
    offset = 0 if search.after is None else decode_cursor(search.after)[0]
    # Fetch 10 extra hits in case paintings were unhidden since the previous page. If the total is
    # an estimate, one extra hit shows whether there is a next page.
    extra_count = 10 if offset else int(bool(diversity))
    limit = min(offset + max(search.first, 0) + extra_count, MAX_RESULTS)
    match example:
        case Sentence():
            lens, query_vectors = TEXT_VECTOR_NAME, [embed_sentence(view, example)]
        case Taste(liked, disliked):
            query_vectors = [embed_image(view, id, None, lens) for id in liked]
            limit = _RECOMMENDATION_CANDIDATE_COUNT // len(liked) + 10 * len(disliked)
        case _:
            query_vectors = [embed_image(view, example, search.region, lens)]
    query, mask = build_vector_query(view, query_vectors[0], limit, filter, input_ids)
    total = diversity.estimate_total(view, mask)
    queries = [replace(query, vector=vector) for vector in query_vectors if total and limit]
    return SearchPlan(lens, queries, total, diversity)


def apply_relative_filters(view: CollectionView, search: Search, filter: Filter) -> Filter:
    """Narrow `filter` by the options of `search` that are relative to its painting, if any."""
    if not isinstance(painting_id := search.relative_to or search.example, str):
        return filter
    if search.earlier and search.later:
        raise InputError("`earlier` and `later` exclude each other. Pass only one.")
    summary = view.get_summary(painting_id)
    if summary.artist and not search.same_artist:
        filter = replace(filter, without_artists=(*filter.without_artists, summary.artist))
    if search.other_styles:
        if summary.style is None:
            raise InputError(
                f"Cannot search other styles: painting {painting_id} has no style label. "
                "Add a style column to its table and ingest it again."
            )
        styles = view.index.styles.categories if filter.styles is None else filter.styles
        filter = replace(filter, styles=tuple(style for style in styles if style != summary.style))
    if search.earlier:
        if summary.earliest is None:
            return replace(filter, artists=())
        year = summary.earliest if filter.made_before is None else filter.made_before
        filter = replace(filter, made_before=min(year, summary.earliest))
    if search.later:
        if summary.latest is None:
            return replace(filter, artists=())
        year = summary.latest if filter.made_after is None else filter.made_after
        filter = replace(filter, made_after=max(year, summary.latest))
    if (max_steps := search.influencers_within) is not None:
        ancestor_paths = (
            paths.list_ancestors(view, summary.artist, search.via, max_steps)
            if summary.artist
            else []
        )
        influencer_ids = {path.artists[0].id for path in ancestor_paths}
        allowed_ids = (
            influencer_ids
            if filter.artists is None
            else influencer_ids.intersection(filter.artists)
        )
        filter = replace(filter, artists=tuple(sorted(allowed_ids)))
    return filter


def _list_input_ids(view: CollectionView, example: SearchInput) -> list[str]:
    if isinstance(example, Taste):
        return [view.get_summary(id).id for id in _validate_feedback_ids(example)]
    return [view.get_summary(example).id] if isinstance(example, str) else []


def _validate_feedback_ids(taste: Taste) -> tuple[str, ...]:
    ids = *require_list("liked", taste.liked), *require_list("disliked", taste.disliked)
    if not taste.liked:
        raise InputError("Recommendations need at least one liked painting.")
    if len(ids) > MAX_FEEDBACK_IDS:
        raise LimitError(
            f"{len(ids)} paintings are liked or disliked, and the limit is {MAX_FEEDBACK_IDS}. "
            "Pass only the most recent."
        )
    return ids


def _paginate_hits(
    view: CollectionView, search: Search, plan: SearchPlan, hits_by_query: list[list[Hit]]
) -> Page[Hit]:
    if isinstance(search.example, Taste):
        sort_keys = _rank_recommendations(view, search.example, plan.lens, hits_by_query)
        hits, _ = plan.diversity.select_hits(view, sorted(sort_keys, key=sort_keys.__getitem__))
        return paginate_items(hits, sort_keys.__getitem__, search.first, search.after)
    hits = hits_by_query[0] if hits_by_query else []
    page = paginate_items(hits, lambda hit: (hit.distance, hit.id), search.first, search.after)
    is_exhausted = plan.diversity and plan.queries and len(hits) < plan.queries[0].limit
    page.total = len(hits) if is_exhausted else min(plan.total, MAX_RESULTS)
    return page


def _rank_recommendations(
    view: CollectionView, taste: Taste, lens: str, hits_by_query: list[list[Hit]]
) -> dict[Hit, SortKey]:
    """Return each candidate's sort key: round-robin by artist, then distance to the nearest like.

    If a disliked painting is closer than the nearest liked one, twice the difference is added.
    """
    nearest_hits: dict[str, Hit] = {}
    for hit in sorted(
        (hit for hits in hits_by_query for hit in hits), key=lambda hit: (hit.distance, hit.id)
    ):
        nearest_hits.setdefault(hit.id, hit)
    snapshot = view.snapshot
    candidate_vectors = snapshot.arrays.vectors[lens][
        [snapshot.row_by_id[id] for id in nearest_hits]
    ]
    liked_distances = np.array([hit.distance for hit in nearest_hits.values()])
    disliked_distances = np.full(len(nearest_hits), np.inf)
    for id in taste.disliked:
        disliked_distances = disliked_distances.clip(
            max=np.linalg.norm(candidate_vectors - snapshot.get_vector(lens, id), axis=1)
        )
    distances = liked_distances + 2 * (liked_distances - disliked_distances).clip(min=0)

    sort_keys: dict[Hit, SortKey] = {}
    count_by_artist = Counter[str]()
    for distance, id in sorted(zip(distances.tolist(), nearest_hits, strict=True)):
        artist = view.get_summary(id).artist or id
        sort_keys[nearest_hits[id]] = (
            count_by_artist[artist] // _WORKS_PER_ARTIST_PER_ROUND,
            distance,
            id,
        )
        count_by_artist[artist] += 1
    return sort_keys
