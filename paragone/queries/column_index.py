"""An inverted index of an edition's public columns and rights, for filtering and counting."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import chain
from typing import Self

import numpy as np

from paragone.analysis.array_types import Mask
from paragone.model.filters import Filter
from paragone.model.rights import Rights
from paragone.parsing.column_values import split_cell
from paragone.parsing.names import fold_text
from paragone.visibility import PublicFields


class PublicColumn:
    """One column of all sources. A cell may have several values, compared by `fold_text`."""

    def __init__(
        self, heading: str, labels: dict[str, str], rows_by_key: dict[str, list[int]]
    ) -> None:
        self.heading = heading
        self.labels = labels
        """The spelling of each value in its most frequent cell, by folded value."""
        self.rows_by_key = rows_by_key
        row_lists = [self.rows_by_key[key] for key in self.labels]
        self._label_list = list(self.labels.values())
        self._rows = np.fromiter(chain.from_iterable(row_lists), np.intp)
        self._codes = np.repeat(np.arange(len(row_lists)), list(map(len, row_lists)))

    @classmethod
    def from_cells(cls, heading: str, rows_by_cell: dict[str, list[int]]) -> Self:
        labels: dict[str, str] = {}
        rows_by_key: dict[str, list[int]] = defaultdict(list)
        for cell, rows in sorted(rows_by_cell.items(), key=lambda item: -len(item[1])):
            cell_labels = {fold_text(value): value for value in split_cell(cell)}
            for key in {fold_text(cell), *cell_labels}:
                rows_by_key[key] += rows
            for key, label in cell_labels.items():
                labels.setdefault(key, label)
        return cls(heading, labels, rows_by_key)

    def list_rows(self, values: Collection[str]) -> list[int]:
        keys = set(map(fold_text, values))
        return [row for key in keys for row in self.rows_by_key.get(key, ())]

    def has_values(self, mask: Mask) -> bool:
        return bool(mask[self._rows].any())

    def count_values(self, mask: Mask, limit: int) -> dict[str, int]:
        """Count the `limit` most frequent values among the rows of `mask`."""
        counts = np.bincount(self._codes[mask[self._rows]], minlength=len(self.labels))
        codes = np.argsort(-counts, kind="stable")[: min(limit, np.count_nonzero(counts))]
        return {self._label_list[code]: int(counts[code]) for code in codes}


class ColumnIndex:
    """Built only from `PublicFields`, so a private column cannot be searched or counted."""

    def __init__(self, columns: Iterable[PublicColumn], rights: Sequence[str]) -> None:
        self.columns = {fold_text(column.heading): column for column in columns}
        """Keyed by folded heading."""
        self._rights = np.array(rights, str)
        self.rights_masks: dict[Rights, Mask] = {
            status: self._rights == status.value for status in Rights
        }

    @classmethod
    def from_fields(cls, paintings: Sequence[PublicFields]) -> Self:
        headings: dict[str, str] = {}
        cells: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
        for row, painting in enumerate(paintings):
            for heading, cell in painting.columns.items():
                headings.setdefault(key := fold_text(heading), heading)
                cells[key][cell].append(row)
        columns = (PublicColumn.from_cells(headings[key], cells[key]) for key in sorted(cells))
        return cls(columns, [painting.rights.value for painting in paintings])

    @classmethod
    def deserialize(cls, data: bytes) -> Self:
        columns, rights = json.loads(data)
        return cls((PublicColumn(*arguments) for arguments in columns), rights)

    def serialize(self) -> bytes:
        columns = [
            (column.heading, column.labels, column.rows_by_key) for column in self.columns.values()
        ]
        return json.dumps([columns, self._rights.tolist()], separators=(",", ":")).encode()

    def build_mask(self, filter: Filter) -> Mask:
        """Apply `filter.columns` and `filter.rights`."""
        statuses = list(Rights) if filter.rights is None else filter.rights
        mask = np.zeros(len(self._rights), bool)
        for status in statuses:
            mask |= self.rights_masks[status]
        for heading, values in filter.columns.items():
            has_value = np.zeros_like(mask)
            has_value[self.columns[fold_text(heading)].list_rows(values)] = True
            mask &= has_value
        return mask
