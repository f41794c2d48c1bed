"""Paintings changed or removed since the previous edition, and the arrays that can be reused."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from paragone.analysis.array_types import MISSING_INDEX, IndexArray
from paragone.analysis.incremental import PreviousAnalysis
from paragone.analysis.result import AnalysisArrays
from paragone.model.graph import ResolvedPainting
from paragone.stores.edition_files import RecordTable
from paragone.stores.serialization import to_json_bytes


@dataclass(frozen=True)
class ChangeSet:
    """Compares `paintings` with the files of the previous edition, if there are any."""

    paintings: Sequence[ResolvedPainting]
    previous_arrays: AnalysisArrays | None = None
    previous_records: RecordTable | None = None

    def __bool__(self) -> bool:
        return bool(self.previous_analysis.is_changed.any() or self.removed_ids)

    def iter_records(self) -> Iterator[bytes]:
        """Yield each painting as JSON, copied from `previous_records` if it is unchanged."""
        previous_rows = self.previous_analysis.previous_rows.tolist()
        for painting, row in zip(self.paintings, previous_rows, strict=True):
            if self.previous_records and row != MISSING_INDEX:
                yield self.previous_records.read_json(row)
            else:
                yield to_json_bytes(painting)

    @cached_property
    def removed_ids(self) -> list[str]:
        return sorted(self._previous_row_by_id.keys() - {p.id for p in self.paintings})

    @cached_property
    def previous_analysis(self) -> PreviousAnalysis:
        """The rows of `previous_arrays` that belong to unchanged paintings."""
        if not self.previous_records:
            return PreviousAnalysis.create_empty(len(self.paintings))
        rows: IndexArray = np.full(len(self.paintings), MISSING_INDEX)
        for index, painting in enumerate(self.paintings):
            row = self._previous_row_by_id.get(painting.id)
            if row is not None and self.previous_records.read_json(row) == to_json_bytes(painting):
                rows[index] = row
        return PreviousAnalysis(self.previous_arrays, rows)

    @cached_property
    def _previous_row_by_id(self) -> dict[str, int]:
        ids = self.previous_arrays.painting_ids.tolist() if self.previous_arrays else []
        return {id: row for row, id in enumerate(ids)}
