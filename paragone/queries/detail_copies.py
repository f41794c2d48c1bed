"""Mirrored and cropped copies, which only the detail index can find."""

from pathlib import Path

from paragone.analysis.copies import COPY_THRESHOLD
from paragone.analysis.details import REPRODUCTION_SCORE, MatchKind, compare_grids, search_detail
from paragone.model.filters import Filter
from paragone.queries.detail_inputs import load_grids
from paragone.queries.detail_scope import build_grid_index
from paragone.queries.view import CollectionView

_VERIFIED_HIT_COUNT = 8


def list_indexed_copies(view: CollectionView) -> list[tuple[float, tuple[str, str]]]:
    """Return (copy distance, sorted ids) for each discovered pair, hidden ones included."""
    index = view.snapshot.details.load_index()
    copies = index.graph.copies if index else []
    return [(_to_copy_distance(copy.score), (copy.one, copy.other)) for copy in copies]


def find_indexed_copies(view: CollectionView, picture: Path | bytes) -> list[tuple[float, str]]:
    """Return (copy distance, id) for visible paintings that contain `picture` or are in it."""
    if not (index := build_grid_index(view, Filter())):
        return []
    grids = load_grids(view, picture)
    return [
        (_to_copy_distance(match.score), hit.key)
        for hit in search_detail(grids, None, index, limit=_VERIFIED_HIT_COUNT)
        for match in compare_grids(grids, [index.get_grid(hit.key)])
        if match.kind is MatchKind.COPY
    ]


def _to_copy_distance(score: float) -> float:
    """Map a score linearly, so that the default threshold admits reproductions of one image."""
    return COPY_THRESHOLD * (1 - score) / (1 - REPRODUCTION_SCORE)
