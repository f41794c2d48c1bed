"""A columnar index of painting summaries, for filtering, sorting and counting."""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from enum import StrEnum

import numpy as np
from numpy.typing import NDArray

from paragone.model.filters import Filter
from paragone.model.painting_summary import PaintingSummary
from paragone.model.year_range import YearRange
from paragone.parsing.names import fold_text
from paragone.queries.column_index import ColumnIndex
from paragone.queries.locked_property import locked_cached_property
from paragone.queries.pagination import SortKey

Mask = NDArray[np.bool_]


class PaintingOrder(StrEnum):
    RELEVANCE = "relevance"
    """The best match for the text first. Without a text, the same as `ID`."""
    ID = "id"
    """Ids are hashes, so this order is pseudorandom but stable."""
    DATE = "date"
    TITLE = "title"


class CategoricalColumn:
    """A dictionary-encoded column. `codes` has a 1-based category code per row, 0 for no value."""

    def __init__(self, values: Sequence[str | None]) -> None:
        self.categories = sorted({value for value in values if value})
        self._code_by_category = {name: code for code, name in enumerate(self.categories, 1)}
        self.codes = np.array(
            [self._code_by_category.get(value or "", 0) for value in values], np.int32
        )

    def with_values(self, value_by_row: Mapping[int, str | None]) -> CategoricalColumn:
        """Return a copy with the values of some rows replaced."""
        column = CategoricalColumn([*self.categories, *value_by_row.values()])
        # `column.codes` now maps each old category, and then each new value, to its new code.
        old_codes, new_codes = np.split(column.codes, [len(self.categories)])
        column.codes = np.insert(old_codes, 0, 0)[self.codes]
        column.codes[list(value_by_row)] = new_codes
        return column

    def build_mask(self, names: Collection[str]) -> Mask:
        requested_codes = [
            self._code_by_category[name] for name in names if name in self._code_by_category
        ]
        return (
            np.asarray(self.codes == requested_codes[0])
            if len(requested_codes) == 1
            else np.isin(self.codes, requested_codes)
        )

    def count_values(self, mask: Mask) -> dict[str, int]:
        counts = np.bincount(self.codes[mask], minlength=len(self.categories) + 1)[1:].tolist()
        return {name: count for name, count in zip(self.categories, counts, strict=True) if count}

    def normalize_values(self, names: Collection[str]) -> tuple[str, ...]:
        """Return the categories that equal one of `names`, ignoring case and accents."""
        folded_names = set(map(fold_text, names))
        return tuple(name for name in self.categories if fold_text(name) in folded_names)


class PaintingIndex:
    def __init__(
        self,
        summaries: Sequence[PaintingSummary],
        hidden_ids: Collection[str],
        get_column_index: Callable[[], ColumnIndex],
    ) -> None:
        """`get_column_index` is called only when needed: its first call loads the index."""
        self._get_column_index = get_column_index
        self.summaries = summaries
        self.is_visible = np.array([summary.id not in hidden_ids for summary in summaries], bool)
        self.artists = CategoricalColumn([summary.artist for summary in summaries])
        self.styles = CategoricalColumn([summary.style for summary in summaries])
        self.collections = CategoricalColumn([summary.collection for summary in summaries])
        self.earliest = np.array([summary.earliest for summary in summaries], float)
        self.latest = np.array([summary.latest for summary in summaries], float)
        self.has_recorded_years = np.array([not item.years_inferred for item in summaries], bool)
        self._rows_by_order = dict.fromkeys(
            (PaintingOrder.ID, PaintingOrder.RELEVANCE), np.arange(len(summaries))
        )

    def with_changes(
        self, summary_by_row: Mapping[int, PaintingSummary], hidden_rows: Sequence[int]
    ) -> PaintingIndex:
        """Return a copy with some summaries replaced, in which only `hidden_rows` are hidden."""
        index = PaintingIndex([*summary_by_row.values()], (), self._get_column_index)
        rows, summaries = list(summary_by_row), list(self.summaries)
        for name in ("earliest", "latest", "has_recorded_years"):
            array = getattr(self, name).copy()
            array[rows] = getattr(index, name)
            setattr(index, name, array)
        for name, key in (
            ("artists", "artist"),
            ("styles", "style"),
            ("collections", "collection"),
        ):
            values = {row: getattr(summary, key) for row, summary in summary_by_row.items()}
            setattr(index, name, getattr(self, name).with_values(values))
        for row, summary in summary_by_row.items():
            summaries[row] = summary
        index.summaries, index.is_visible = summaries, np.ones(len(summaries), bool)
        index.is_visible[hidden_rows] = False
        index._rows_by_order = {
            order: sorted_rows
            for order, sorted_rows in self._rows_by_order.copy().items()
            if not rows or order in (PaintingOrder.ID, PaintingOrder.RELEVANCE)
        }
        return index

    def find_hidden_artists(self) -> set[str]:
        """Return the ids of the artists who are credited with hidden paintings only."""
        hidden = map(self.summaries.__getitem__, np.flatnonzero(~self.is_visible).tolist())
        ids = {id for item in hidden for id in (item.artist, *item.other_artist_ids) if id}
        if ids:
            ids -= self.artists.count_values(self.is_visible).keys()
        return {
            id for id in ids if not self.is_visible[self.rows_by_credited_artist.get(id, [])].any()
        }

    def build_filter_mask(self, filter: Filter) -> Mask:
        """Apply `filter` as Qdrant does. An unknown year is NaN and fails every year condition."""
        mask = self.is_visible.copy()
        for column, allowed_values in (
            (self.artists, filter.artists),
            (self.styles, filter.styles),
            (self.collections, filter.collections),
        ):
            if allowed_values is not None:
                mask &= column.build_mask(allowed_values)
        if filter.without_artists:
            mask &= ~self.artists.build_mask(filter.without_artists)
        if filter.from_year is not None:
            mask &= self.latest >= filter.from_year
        if filter.to_year is not None:
            mask &= self.earliest <= filter.to_year
        if filter.made_before is not None:
            mask &= self.latest < filter.made_before
        if filter.made_after is not None:
            mask &= self.earliest > filter.made_after
        if filter.columns or filter.rights is not None:
            mask &= self._get_column_index().build_mask(filter)
        return mask

    def build_year_range_mask(self, years: YearRange) -> Mask:
        """Select the visible paintings whose date overlaps `years`.

        An undated painting is selected only if all of its artist's active years are in `years`.
        Otherwise it would count in every part of the career.
        """
        mask, is_dated = self.is_visible.copy(), self.has_recorded_years
        if years.from_year is not None:
            mask &= np.where(is_dated, self.latest, self.earliest) >= years.from_year
        if years.to_year is not None:
            mask &= np.where(is_dated, self.earliest, self.latest) <= years.to_year
        return mask

    def get_sorted_rows(self, order: PaintingOrder) -> NDArray[np.intp]:
        if order not in self._rows_by_order:
            rows = sorted(range(len(self.summaries)), key=self.make_sort_key(order))
            self._rows_by_order[order] = np.array(rows, np.intp)
        return self._rows_by_order[order]

    def make_sort_key(self, order: PaintingOrder) -> Callable[[int], SortKey]:
        """Return a key function over row indices. A missing date or title sorts last."""
        summaries = self.summaries

        def get_date_key(row: int) -> SortKey:
            summary = summaries[row]
            years = (year for year in (summary.earliest, summary.latest) if year is not None)
            return summary.years_inferred, next(years, math.inf), summary.id

        def get_title_key(row: int) -> SortKey:
            return not summaries[row].title, self.folded_titles[row], summaries[row].id

        key_by_order = {PaintingOrder.DATE: get_date_key, PaintingOrder.TITLE: get_title_key}
        return key_by_order.get(order, lambda row: (summaries[row].id,))

    def compute_main_styles(self) -> dict[str, str]:
        """Return the most frequent style among each artist's visible paintings.

        In a tie, the style of the earlier row wins.
        """
        artists, styles = self.artists, self.styles
        mask = self.is_visible & (artists.codes > 0) & (styles.codes > 0)
        shape = len(artists.categories) + 1, len(styles.categories) + 1
        pairs, first_rows, counts = np.unique(
            np.ravel_multi_index((artists.codes[mask], styles.codes[mask]), shape),
            return_index=True,
            return_counts=True,
        )
        # The best pair of each artist comes last, and so replaces the others.
        codes = np.column_stack(np.unravel_index(pairs[np.lexsort((-first_rows, counts))], shape))
        return {
            artists.categories[artist - 1]: styles.categories[style - 1]
            for artist, style in codes.tolist()
        }

    @locked_cached_property
    def folded_titles(self) -> list[str]:
        return [fold_text(summary.title or "") for summary in self.summaries]

    @locked_cached_property
    def ids_by_identifier(self) -> dict[str, list[str]]:
        painting_ids = defaultdict(list)
        for summary in self.summaries:
            for identifier in summary.identifiers:
                painting_ids[identifier.casefold()].append(summary.id)
        return dict(painting_ids)

    @locked_cached_property
    def rows_by_credited_artist(self) -> dict[str, list[int]]:
        rows = defaultdict(list)
        for row, summary in enumerate(self.summaries):
            for artist in summary.other_artist_ids:
                rows[artist].append(row)
        return dict(rows)
