"""Count the paintings of a listing or search by the values that a filter can select."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from paragone.analysis.array_types import Mask
from paragone.model.filters import Filter
from paragone.model.rights import Rights
from paragone.parsing.names import fold_text
from paragone.queries.arguments import normalize_filter
from paragone.queries.column_index import PublicColumn
from paragone.queries.painting_index import CategoricalColumn
from paragone.queries.paintings import Listing, build_listing_scope
from paragone.queries.similarity import Search, build_search_scope
from paragone.queries.view import CollectionView

MAX_COLUMN_VALUES = 1_000


class Facets:
    """Painting counts by value, most frequent first. Each facet is counted on first access.

    A facet ignores its own condition in `filter`, so selecting a value does not hide the
    alternatives. A selected value has the count 0 if the other conditions exclude it.
    """

    def __init__(self, view: CollectionView, filter: Filter, scope: Mask) -> None:
        self._view, self._scope = view, scope
        self.filter = normalize_filter(view, filter)

    @cached_property
    def styles(self) -> dict[str, int]:
        return self._count_categories(self._view.index.styles, "styles")

    @cached_property
    def artists(self) -> dict[str, int]:
        """Keyed by artist id."""
        counts = self._view.index.artists.count_values(self._build_mask(artists=None))
        return _sort_counts(counts, self.filter.artists)

    @cached_property
    def collections(self) -> dict[str, int]:
        return self._count_categories(self._view.index.collections, "collections")

    @cached_property
    def rights(self) -> dict[Rights, int]:
        mask = self._build_mask(rights=None)
        counts = {
            status: count
            for status, has_status in self._view.snapshot.column_index.rights_masks.items()
            if (count := int(np.count_nonzero(mask & has_status)))
        }
        return _sort_counts(counts, self.filter.rights)

    @cached_property
    def centuries(self) -> dict[int, int]:
        """Keyed by first year, such as 1800. A painting counts in every century it overlaps."""
        index, mask = self._view.index, self._build_mask(from_year=None, to_year=None)
        earliest, latest = index.earliest[mask] // 100, index.latest[mask] // 100
        boundary_centuries = np.unique(np.concatenate([earliest, latest]))
        counts = {
            int(century) * 100: int(np.sum((earliest <= century) & (century <= latest)))
            for century in boundary_centuries[~np.isnan(boundary_centuries)]
        }
        return {century: count for century, count in counts.items() if count}

    @cached_property
    def columns(self) -> dict[str, dict[str, int]]:
        """By heading, the counts of up to `MAX_COLUMN_VALUES` values of each public column."""
        counts_by_heading = {
            column.heading: self._count_column(column)
            for column in self._view.snapshot.column_index.columns.values()
        }
        return {heading: counts for heading, counts in counts_by_heading.items() if counts}

    def _count_categories(self, column: CategoricalColumn, condition: str) -> dict[str, int]:
        # Listing a selected value that only hidden paintings have would confirm that it exists.
        visible_values = column.count_values(self._view.index.is_visible)
        selected_values = filter(visible_values.get, getattr(self.filter, condition) or ())
        counts = column.count_values(self._build_mask(**{condition: None}))
        return _sort_counts(counts, selected_values)

    def _count_column(self, column: PublicColumn) -> dict[str, int]:
        other_columns = dict(self.filter.columns)
        selected_values = other_columns.pop(column.heading, ())
        mask = self._build_mask(columns=other_columns)
        counts = column.count_values(mask, MAX_COLUMN_VALUES)
        counted_keys = set(map(fold_text, counts)) if selected_values else set()
        for value in selected_values:
            if fold_text(value) not in counted_keys:
                counts[value] = int(np.count_nonzero(mask[column.list_rows([value])]))
        return _sort_counts(counts, None)

    def __repr__(self) -> str:
        return f"<Facets of {np.count_nonzero(self._build_mask())} paintings>"

    def _build_mask(self, **conditions: Any) -> Mask:
        return self._scope & self._view.index.build_filter_mask(replace(self.filter, **conditions))


def count_facets(view: CollectionView, request: Listing | Search) -> Facets:
    if isinstance(request, Search):
        return Facets(view, request.filter, build_search_scope(view, request))
    return Facets(view, request.filter, build_listing_scope(view, request, view.index.is_visible))


def _sort_counts[Value](
    counts: dict[Value, int], selected_values: Iterable[Value] | None
) -> dict[Value, int]:
    counts = counts | {value: 0 for value in selected_values or () if value not in counts}
    return dict(sorted(counts.items(), key=lambda item: -item[1]))
