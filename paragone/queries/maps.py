"""The two-dimensional map of paintings, in which similar paintings are close together."""

from dataclasses import dataclass

import numpy as np

from paragone.model.filters import Filter
from paragone.queries.arguments import normalize_filter
from paragone.queries.pagination import Page, paginate_items
from paragone.queries.view import CollectionView


@dataclass(frozen=True)
class PaintingMap:
    """Parallel columns with one entry per painting. `x` and `y` are in [0, 1]."""

    ids: Page[str]
    x: list[float]
    y: list[float]
    artists: list[str | None]
    styles: list[str | None]
    years: list[int | None]


def get_painting_map(
    view: CollectionView,
    filter: Filter | None = None,
    first: int | None = None,
    after: str | None = None,
) -> PaintingMap:
    all_summaries = view.index.summaries
    rows = np.flatnonzero(
        view.index.build_filter_mask(normalize_filter(view, filter or Filter()))
    ).tolist()
    page = paginate_items(rows, lambda row: (all_summaries[row].id,), first, after)
    summaries = page.map(all_summaries.__getitem__)
    x, y = view.snapshot.arrays.map.painting_points[page].astype(float).round(5).T.tolist()
    return PaintingMap(
        ids=summaries.map(lambda summary: summary.id),
        x=x,
        y=y,
        artists=[summary.artist for summary in summaries],
        styles=[summary.style for summary in summaries],
        years=[summary.earliest for summary in summaries],
    )
