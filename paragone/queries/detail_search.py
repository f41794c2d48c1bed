"""Find the paintings that contain a detail of a painting or of an uploaded image."""

from paragone.analysis.details import DetailHit, search_detail
from paragone.analysis.details.boxes import WHOLE_IMAGE
from paragone.errors import InputError
from paragone.model.reviews import MatchStatus
from paragone.queries.arguments import normalize_filter
from paragone.queries.copies import group_copies
from paragone.queries.detail_inputs import load_grids
from paragone.queries.detail_results import DetailMatch, DetailOrder
from paragone.queries.detail_scope import build_grid_index
from paragone.queries.diversity import Diversity
from paragone.queries.pagination import Page, paginate_items, sort_and_paginate
from paragone.queries.painting_index import PaintingOrder
from paragone.queries.search_inputs import Sentence, Taste, validate_region
from paragone.queries.similarity import Search, apply_relative_filters
from paragone.queries.view import CollectionView
from paragone.stores.vectors import Hit

MAX_DETAIL_RESULTS = 100
"""The maximum number of results of one search, across all pages."""


def search_by_detail(
    view: CollectionView, search: Search, *, mirrored: bool, order: DetailOrder
) -> Page[DetailMatch]:
    if isinstance(example := search.example, Sentence | Taste):
        raise InputError(f"`example` must be a painting id or an image; got {example!r}.")
    # Validate every argument before the image is encoded.
    paginate_items([], tuple, search.first, search.after)
    if search.region:
        validate_region(search.region)
    input_ids = [view.get_summary(example).id] if isinstance(example, str) else []
    filter = apply_relative_filters(view, search, normalize_filter(view, search.filter))
    copy_groups = group_copies(view) if search.collapse_copies else {}
    diversity = Diversity(search.max_per_artist, copy_groups, input_ids)
    if not (index := build_grid_index(view, filter, input_ids)):
        raise InputError(
            "This collection has no detail index.\nBuild it with `paragone ingest --details`."
        )

    hits = search_detail(
        load_grids(view, example),
        search.region,
        index,
        allow_mirrored=mirrored,
        limit=MAX_DETAIL_RESULTS,
    )

    def get_status(hit: DetailHit[str]) -> MatchStatus:
        if not isinstance(example, str):
            return MatchStatus.UNREVIEWED
        boxes = {example: search.region or WHOLE_IMAGE, hit.key: hit.box}
        return view.review_state.get_match_status(boxes)

    hits = [hit for hit in hits if get_status(hit) is not MatchStatus.REJECTED]
    hit_by_id = {hit.key: hit for hit in hits}
    selected, _ = diversity.select_hits(view, (Hit(hit.key, -hit.score) for hit in hits))
    page = sort_and_paginate(
        selected, lambda hit: (float(hit.distance), hit.id), search.first, search.after
    ).map(lambda hit: hit_by_id[hit.id])
    if order is DetailOrder.DATE:
        # Pages are still selected by score, or the earliest poor matches would fill the first.
        get_date_key = view.index.make_sort_key(PaintingOrder.DATE)
        page.sort(key=lambda hit: get_date_key(view.snapshot.row_by_id[hit.key]))
    paintings = view.load_paintings(hit.key for hit in page)
    return page.map(
        lambda hit: DetailMatch(
            paintings[hit.key], hit.box, hit.score, hit.is_mirrored, get_status(hit)
        )
    )
