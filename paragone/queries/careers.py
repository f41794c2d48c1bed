"""Measure how an artist's likeness to each source changes over the career."""

# Keeps `inspect.signature` working although pandas is imported only for type checking.
from __future__ import annotations

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING

import numpy as np

from paragone.analysis.array_types import FloatArray, IndexArray, normalize_rows
from paragone.analysis.career import estimate_period_means, split_into_periods
from paragone.analysis.neighbours import MAX_LANDMARKS
from paragone.errors import LimitError
from paragone.formats.career_chart import render_career_chart
from paragone.model.careers import CareerPeriod
from paragone.queries.arguments import resolve_artist_ids
from paragone.queries.results import Artist, Kind
from paragone.queries.view import CollectionView

if TYPE_CHECKING:
    import pandas

DEFAULT_SOURCE_COUNT = 6
MAX_SOURCES = 25
MAX_DATE_SPAN = 25
"""A work whose possible years span more than this says little about a period, and is omitted."""


@dataclass(frozen=True, slots=True)
class CareerSeries:
    source: Artist
    periods: tuple[CareerPeriod, ...]
    """In chronological order. Every series of one career has the same years."""


@dataclass(frozen=True, slots=True, kw_only=True)
class CareerLikeness:
    """An artist's likeness to each of several sources. A notebook displays it as a chart."""

    artist: Artist
    dated_work_count: int
    """The number of works that are measured. With none, `series` is empty."""
    series: tuple[CareerSeries, ...]

    def to_pandas(self) -> pandas.DataFrame:
        """Return one row for each source and period."""
        import pandas

        return pandas.DataFrame(
            {"source": series.source.name} | asdict(period)
            for series in self.series
            for period in series.periods
        )

    def to_svg(self) -> str:
        """Draw one panel for each source."""
        return render_career_chart(
            self.artist.name, [(series.source.name, series.periods) for series in self.series]
        )

    def _repr_svg_(self) -> str | None:
        return self.to_svg() if self.series else None


def compute_career_likeness(
    view: CollectionView, artist_id: str, source_ids: Iterable[str] | None, lens: str | None
) -> CareerLikeness:
    snapshot, artist = view.snapshot, view.get_artist(artist_id)
    lenses = [snapshot.resolve_lens(lens)] if lens else list(snapshot.preset.influence)
    sources = _select_sources(view, artist, source_ids)
    rows, years = _select_dated_works(view, artist)
    if not len(rows) or not sources:
        return CareerLikeness(artist=artist, dated_work_count=len(rows), series=())

    periods = split_into_periods(years)
    means, margins = estimate_period_means(_compute_likeness(view, rows, sources, lenses), periods)
    # Rows are sorted by id and ids are hashes, so the first rows are an unbiased sample.
    sample_rows = np.flatnonzero(view.index.is_visible)[:MAX_LANDMARKS]
    sample_likeness = _compute_likeness(view, sample_rows, sources, lenses)

    def build_series(column: int, source: Artist) -> CareerSeries:
        is_own_work = view.index.artists.build_mask([source.id])[sample_rows]
        reference = sample_likeness[~is_own_work, column]
        estimates = zip(periods, means[:, column], margins[:, column], strict=True)
        return CareerSeries(
            source,
            tuple(
                _build_period(years[period], float(mean), float(margin), reference)
                for period, mean, margin in estimates
            ),
        )

    series = tuple(build_series(column, source) for column, source in enumerate(sources))
    return CareerLikeness(artist=artist, dated_work_count=len(rows), series=series)


def _select_sources(
    view: CollectionView, artist: Artist, source_ids: Iterable[str] | None
) -> list[Artist]:
    """Return the sources that have works. The default is the documented, then the suggested."""
    if source_ids is None:
        influences = sorted(
            view.influence_graph.list_incoming_edges(artist.id),
            key=lambda influence: influence.kind is Kind.SUGGESTED,
        )
        ids = tuple(influence.influencer.id for influence in influences if not influence.struck)
    elif len(ids := resolve_artist_ids(view, "sources", source_ids)) > MAX_SOURCES:
        raise LimitError(f"`sources` may have at most {MAX_SOURCES} artists; got {len(ids):,}.")
    sources = [view.artists[id] for id in dict.fromkeys(ids) if len(_list_works(view, id))]
    return sources[: DEFAULT_SOURCE_COUNT if source_ids is None else None]


def _list_works(view: CollectionView, artist_id: str) -> IndexArray:
    """Return the rows that count for an artist, unless a review has hidden or reattributed them."""
    index, rows = view.index, view.snapshot.influence_model.get_work_rows(artist_id)
    return np.asarray(rows[(index.is_visible & index.artists.build_mask([artist_id]))[rows]])


def _select_dated_works(view: CollectionView, artist: Artist) -> tuple[IndexArray, FloatArray]:
    """Return the rows of the artist's dated works, and the middle year of each."""
    index, rows = view.index, _list_works(view, artist.id)
    is_precise = index.latest[rows] - index.earliest[rows] <= MAX_DATE_SPAN
    rows = rows[index.has_recorded_years[rows] & is_precise]
    return rows, (index.earliest[rows] + index.latest[rows]) // 2


def _compute_likeness(
    view: CollectionView, rows: IndexArray, sources: list[Artist], lenses: list[str]
) -> FloatArray:
    """Return each row's cosine to each source's centroid, averaged over `lenses`."""
    source_rows, cosines = [_list_works(view, source.id) for source in sources], []
    for vectors in map(view.snapshot.arrays.vectors.__getitem__, lenses):
        centroids = normalize_rows(np.array([vectors[own].mean(axis=0) for own in source_rows]))
        cosines.append(normalize_rows(vectors[rows]) @ centroids.T)
    return np.asarray(np.mean(cosines, axis=0))


def _build_period(
    years: FloatArray, likeness: float, margin: float, reference: FloatArray
) -> CareerPeriod:
    has_interval = not np.isnan(margin)
    return CareerPeriod(
        from_year=int(years.min()),
        to_year=int(years.max()),
        mean_year=float(years.mean()),
        work_count=len(years),
        likeness=likeness,
        lower=max(likeness - margin, -1.0) if has_interval else None,
        upper=min(likeness + margin, 1.0) if has_interval else None,
        percentile=100 * int((reference < likeness).sum()) / max(len(reference), 1),
    )
