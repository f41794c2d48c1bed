"""Restrict the detail index to the paintings that a search may return."""

from collections.abc import Sequence

from paragone.detail_index.grid_cache import GridCache
from paragone.detail_index.region_search import FilteredGridIndex
from paragone.model.filters import Filter
from paragone.queries.view import CollectionView


def build_grid_index(
    view: CollectionView, filter: Filter, input_ids: Sequence[str] = ()
) -> FilteredGridIndex | None:
    """Return the visible paintings that match the normalised `filter`, except `input_ids`.

    Returns None if the collection has no detail index.
    """
    if not (index := view.snapshot.details.load_index()):
        return None
    rows, mask = view.snapshot.row_by_id, view.index.build_filter_mask(filter)
    excluded_ids = {
        id
        for id in index.digest_by_id
        if id in index.obsolete_ids or id in input_ids or not mask[rows[id]]
    }
    grids = GridCache(view.snapshot.database.home)
    return FilteredGridIndex(grids, index.vectors, index.digest_by_id, excluded_ids)
