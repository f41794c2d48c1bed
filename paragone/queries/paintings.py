"""Look up and list paintings."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field

import numpy as np

from paragone.cancellation import iter_cancellable
from paragone.errors import InputError, NotFoundError, RemovedError
from paragone.model.filters import Filter
from paragone.parsing.authorities import parse_entity_uri
from paragone.queries.arguments import normalize_filter, require_list
from paragone.queries.pagination import Page, SortKey, paginate_items
from paragone.queries.painting_index import Mask, PaintingOrder
from paragone.queries.results import Painting
from paragone.queries.view import CollectionView
from paragone.text_search.ranking import Scores


@dataclass(frozen=True)
class Listing:
    """A request to list paintings by text and filter."""

    text: str | None = None
    """Words to find in the title, makers, accession number, year, styles or public columns."""
    _: KW_ONLY
    filter: Filter = field(default_factory=Filter)
    artist: str | None = None
    """An artist id. Selects their own works; unlike `filter.artists`, it also limits the facets."""
    credited_to: str | None = None
    """An artist id. Selects works that credit the artist but are not solely attributed to them."""
    order: PaintingOrder = PaintingOrder.RELEVANCE
    first: int | None = 20
    after: str | None = None


def list_paintings(view: CollectionView, listings: Sequence[Listing]) -> list[Page[Painting]]:
    pages = [paginate_ids(view, listing) for listing in iter_cancellable(listings)]
    paintings = view.load_paintings(id for page in pages for id in page)
    return [page.map(paintings.__getitem__) for page in pages]


def get_paintings_by_id(
    view: CollectionView, ids: Sequence[str], *, hidden: bool = False
) -> list[Painting | None]:
    """Return the painting for each id, or None for an unknown id."""
    ids = require_list("ids", ids)
    return list(map(view.load_paintings(ids, include_hidden=hidden).get, ids))


def find_painting(view: CollectionView, identifier: str) -> Painting:
    """Find the painting whose id, accession number or URI is `identifier`."""
    normalized_identifier = (parse_entity_uri(identifier) or identifier.strip()).casefold()
    is_id = identifier in view.snapshot.row_by_id
    matching_ids = (
        [identifier] if is_id else view.index.ids_by_identifier.get(normalized_identifier, [])
    )
    ids = [id for id in matching_ids if id not in view.review_state.hidden]
    if not ids:
        _check_not_removed(view, identifier)
        raise NotFoundError(f"No painting has the id, accession number or URI {identifier!r}.")
    if len(ids) > 1:
        raise InputError(
            f"{len(ids)} paintings match {identifier!r}. Pass one id: {', '.join(ids[:10])}."
        )
    return view.load_paintings(ids)[ids[0]]


def _check_not_removed(view: CollectionView, id: str) -> None:
    """Raise `RemovedError` for a removed painting. A hidden one looks as if it never existed."""
    if id in view.snapshot.row_by_id or id in view.review_state.hidden:
        return
    if id in view.snapshot.removed_ids:
        raise RemovedError(f"Painting {id} has been removed from the collection.")


def find_representative_painting(view: CollectionView, artist: str) -> Painting | None:
    """Return the artist's work that is nearest to the mean of their works."""
    snapshot, index = view.snapshot, view.index
    mask = index.is_visible & index.artists.build_mask([view.get_artist(artist).id])
    # Omit copies, which would give one composition twice the weight.
    distinct_mask = mask & snapshot.arrays.is_counted
    rows = np.flatnonzero(distinct_mask if distinct_mask.any() else mask)
    if not len(rows):
        return None
    vectors = snapshot.arrays.vectors[snapshot.preset.links][rows]
    distances = np.linalg.norm(vectors - vectors.mean(axis=0), axis=1)
    id = index.summaries[int(rows[distances.argmin()])].id
    return view.load_paintings([id])[id]


def build_listing_scope(view: CollectionView, listing: Listing, mask: Mask) -> Mask:
    """Narrow `mask` by the conditions of `listing` other than its filter."""
    index = view.index
    if listing.artist:
        mask = mask & index.artists.build_mask([view.get_artist(listing.artist).id])
    if listing.credited_to:
        rows = index.rows_by_credited_artist.get(view.get_artist(listing.credited_to).id, [])
        mask = mask & np.isin(np.arange(len(mask)), rows)
    scores = _score_text(view, listing)
    return mask if scores is None else mask & (scores > 0)


def _score_text(view: CollectionView, listing: Listing) -> Scores | None:
    text = (listing.text or "").strip()
    return view.painting_search.find_matches(text).scores if text else None


def paginate_ids(view: CollectionView, listing: Listing) -> Page[str]:
    index = view.index
    rows = index.get_sorted_rows(listing.order)
    filter_mask = index.build_filter_mask(normalize_filter(view, listing.filter))
    rows = rows[build_listing_scope(view, listing, filter_mask)[rows]]
    get_sort_key = index.make_sort_key(listing.order)
    scores = _score_text(view, listing)
    if scores is not None and listing.order == PaintingOrder.RELEVANCE:

        def get_relevance_key(row: int) -> SortKey:
            return -float(scores[row]), index.summaries[row].id

        rows, get_sort_key = rows[np.argsort(-scores[rows], kind="stable")], get_relevance_key
    page = paginate_items(rows.tolist(), get_sort_key, listing.first, listing.after)
    return page.map(lambda row: index.summaries[row].id)
