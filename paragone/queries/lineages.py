"""Find a chronological lineage of similar paintings from one work to another."""

import math
from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from paragone.analysis.array_types import Mask
from paragone.analysis.lineage import ChainSearch
from paragone.errors import InputError
from paragone.model.records import Attribution
from paragone.queries.copies import group_copies
from paragone.queries.pagination import Page
from paragone.queries.painting_index import PaintingOrder
from paragone.queries.paths import validate_max_steps
from paragone.queries.results import Painting
from paragone.queries.view import CollectionView


@dataclass(frozen=True, slots=True)
class LineageStep:
    source: Painting
    painting: Painting
    """Certainly later than `source`."""
    distance: float
    percentile: float | None
    """The percentage of the links between artists that are no shorter than `distance`."""


@dataclass(frozen=True, slots=True)
class Lineage:
    """A chain of paintings, each similar to the next and earlier. It is no proof of descent."""

    steps: Page[LineageStep]
    direct: LineageStep
    """The single step from the first painting to the last, for comparison."""

    @property
    def paintings(self) -> Page[Painting]:
        return Page.from_items([self.direct.source, *(step.painting for step in self.steps)])

    def _repr_html_(self) -> str | None:
        return self.paintings._repr_html_()


def find_lineage(
    view: CollectionView, start_id: str, end_id: str, max_steps: int, lens: str | None
) -> Lineage:
    snapshot, index = view.snapshot, view.index
    lens, max_steps = snapshot.resolve_lens(lens), validate_max_steps(max_steps)
    start, end = (snapshot.row_by_id[view.get_summary(id).id] for id in (start_id, end_id))
    _validate_order(view, start_id, end_id)
    vectors, years = snapshot.arrays.vectors[lens], np.column_stack([index.earliest, index.latest])
    search = ChainSearch(vectors, years, index.artists.codes - 1, start, end, max_steps)
    is_eligible = _build_eligible_mask(view, {start_id, end_id})
    while True:
        rows = search.find_chain(np.flatnonzero(is_eligible))
        by_id = view.load_paintings(index.summaries[row].id for row in rows)
        paintings = {row: by_id[index.summaries[row].id] for row in rows}
        # Only a full record has the attribution, so a copy is excluded once it has been chosen.
        if not (copy_rows := [row for row in rows[1:-1] if _is_catalogued_copy(paintings[row])]):
            break
        is_eligible[copy_rows] = False

    def build_step(source: int, row: int) -> LineageStep:
        distance = float(np.linalg.norm(vectors[source] - vectors[row]))
        percentile = snapshot.link_distributions[lens].compute_percentile(distance)
        return LineageStep(paintings[source], paintings[row], distance, percentile)

    steps = Page.from_items(build_step(*pair) for pair in pairwise(rows))
    return Lineage(steps, build_step(start, end))


def _validate_order(view: CollectionView, start_id: str, end_id: str) -> None:
    if start_id == end_id:
        raise InputError(f"Both ends are the painting {start_id}. Choose another for one of them.")
    start, end = view.get_summary(start_id), view.get_summary(end_id)
    start_title, end_title = (f"“{summary.title or summary.id}”" for summary in (start, end))
    if start.latest is None or end.earliest is None:
        raise InputError(
            f"{start_title if start.latest is None else end_title} has no date that puts the two "
            "in order. Choose a dated painting, or correct its date in a review."
        )
    if start.latest >= end.earliest:
        is_reversed = (start.earliest or -math.inf) > (end.latest or math.inf)
        raise InputError(
            f"A lineage runs forward in time, but {start_title} may be as late as {start.latest} "
            f"and {end_title} as early as {end.earliest}. "
            + ("Swap them." if is_reversed else "Choose paintings whose dates do not overlap.")
        )


def _build_eligible_mask(view: CollectionView, end_ids: set[str]) -> Mask:
    """Select the dated works, without copies of an end, and only the earliest of other copies."""
    index, row_by_id = view.index, view.snapshot.row_by_id
    is_eligible = index.is_visible & index.has_recorded_years
    groups = defaultdict(list)
    for id, group_id in group_copies(view).items():
        groups[group_id].append(id)
    get_date_key = index.make_sort_key(PaintingOrder.DATE)
    for ids in groups.values():
        rows = sorted(map(row_by_id.__getitem__, ids), key=get_date_key)
        is_eligible[rows[1:] if end_ids.isdisjoint(ids) else rows] = False
    return is_eligible


def _is_catalogued_copy(painting: Painting) -> bool:
    return any(maker.attribution is Attribution.AFTER for maker in painting.makers)
