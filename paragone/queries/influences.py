"""Query the influences on and from an artist."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial
from itertools import filterfalse

import numpy as np

from paragone.analysis.chronology import satisfies_time_rule
from paragone.analysis.influence_model import InfluenceModel
from paragone.cancellation import check_cancelled
from paragone.model.ranking import Ranking
from paragone.model.year_range import ALL_YEARS, YearRange
from paragone.queries.pagination import Page, SortKey, sort_and_paginate
from paragone.queries.results import Artist, Influence, Kind
from paragone.queries.view import CollectionView


@dataclass(frozen=True)
class ArtistComparison:
    """A comparison of an artist with one possible influencer."""

    influenced: Artist
    influencer: Artist
    possible: bool
    """Whether the time rule allows the influence."""
    distance: float | None
    """The percentile distance from the influenced artist's works to the influencer's."""
    percentile: float | None
    """The percentage of the links between artists that are no shorter than `distance`."""
    claims: list[Influence]
    ranking: Ranking | None
    """None if the influencer is not a possible source, by their dates or for lack of works."""
    years: YearRange
    """The years of the influenced artist's works that were compared."""


def list_suggested_sources(
    view: CollectionView,
    artist: str,
    lens: str | None = None,
    q: float | None = None,
    struck: bool = False,
    first: int | None = None,
    after: str | None = None,
    years: YearRange = ALL_YEARS,
) -> Page[Influence]:
    """List the suggested influences on `artist`. `lens`, `q` or `years` recomputes the ranking."""
    id = view.get_artist(artist).id
    if years or (lens, q) != (None, None):
        influences = _rank_sources(view, id, years, lens, q)
    else:
        influences = view.influence_graph.list_incoming_edges(id)
    return _paginate_influences(
        (influence for influence in influences if influence.kind is Kind.SUGGESTED),
        struck,
        first,
        after,
    )


def list_suggested_followers(
    view: CollectionView,
    artist: str,
    struck: bool = False,
    first: int | None = None,
    after: str | None = None,
) -> Page[Influence]:
    """List the influences in which `artist` is one of the top suggested sources."""
    return _paginate_influences(
        filterfalse(
            _is_documented_or_confirmed,
            view.influence_graph.list_outgoing_edges(view.get_artist(artist).id),
        ),
        struck,
        first,
        after,
    )


def list_documented_sources(
    view: CollectionView,
    artist: str,
    struck: bool = False,
    first: int | None = None,
    after: str | None = None,
) -> Page[Influence]:
    page = _paginate_influences(
        filter(
            _is_documented_or_confirmed,
            view.influence_graph.list_incoming_edges(view.get_artist(artist).id),
        ),
        struck,
        first,
        after,
    )
    return page.map(partial(measure_influence, view))


def list_documented_followers(
    view: CollectionView,
    artist: str,
    struck: bool = False,
    first: int | None = None,
    after: str | None = None,
) -> Page[Influence]:
    page = _paginate_influences(
        filter(
            _is_documented_or_confirmed,
            view.influence_graph.list_outgoing_edges(view.get_artist(artist).id),
        ),
        struck,
        first,
        after,
    )
    return page.map(partial(measure_influence, view))


def list_open_suggestions(
    view: CollectionView, first: int | None = None, after: str | None = None
) -> Page[Influence]:
    """List the top suggestions that are neither documented nor reviewed."""
    documented_pairs = {
        influence.pair for influence in view.influence_graph.documented_or_confirmed
    }
    influences = (
        influence
        for influence in view.influence_graph.top_suggestions
        if influence.pair not in documented_pairs
    )
    return _paginate_influences(influences, False, first, after)


def list_influences_between(
    view: CollectionView, influenced: str, influencer: str
) -> list[Influence]:
    """List a pair's suggested, documented and confirmed influences, including struck ones."""
    pair = view.get_artist(influenced).id, view.get_artist(influencer).id
    return [
        measure_influence(view, edge) for edge in view.influence_graph.list_edges_between(*pair)
    ]


def measure_influence(view: CollectionView, influence: Influence) -> Influence:
    """Add its measured rank to a documented or confirmed `influence`."""
    if influence.kind is Kind.SUGGESTED:
        return influence
    check_cancelled()
    return _add_ranking(influence, view.snapshot.rank_source(*influence.pair))


def _add_ranking(influence: Influence, ranking: Ranking | None) -> Influence:
    if ranking is None or influence.kind is Kind.SUGGESTED:
        return influence
    return replace(
        influence,
        rank=ranking.rank,
        parts=dict(ranking.parts),
        stability=ranking.stability,
        caveats=ranking.caveats,
    )


def compare_artists(
    view: CollectionView,
    influenced: str,
    influencer: str,
    lens: str | None = None,
    q: float | None = None,
    years: YearRange = ALL_YEARS,
) -> ArtistComparison:
    artist, source = view.get_artist(influenced), view.get_artist(influencer)
    lens = view.snapshot.resolve_lens(lens)
    model = _get_model(view, artist.id, years)
    distance = model.compute_distance(artist.id, source.id, lens=lens, q=q)
    ranking = (model if years else view.snapshot).rank_source(artist.id, source.id)
    links = view.snapshot.link_distributions[lens]
    claims = view.influence_graph.list_edges_between(artist.id, source.id)
    if years:
        claims = [
            *(
                claim
                for claim in _rank_sources(view, artist.id, years)
                if claim.influencer is source
            ),
            *(replace(claim, years=years) for claim in claims if claim.kind is not Kind.SUGGESTED),
        ]
    return ArtistComparison(
        influenced=artist,
        influencer=source,
        possible=artist is not source
        and satisfies_time_rule(source.active_from, artist.active_to)
        and satisfies_time_rule(source.active_from, years.to_year),
        distance=distance,
        percentile=None if distance is None else links.compute_percentile(distance),
        claims=[_add_ranking(claim, ranking) for claim in claims],
        ranking=ranking,
        years=years,
    )


def _get_model(view: CollectionView, artist_id: str, years: YearRange) -> InfluenceModel:
    """Return the model in which the artist has only the works of `years`."""
    model = view.snapshot.influence_model
    if not years:
        return model
    rows, is_selected = model.get_work_rows(artist_id), view.index.build_year_range_mask(years)
    # NaN if a selected work has no upper bound.
    latest_year = view.index.latest[rows[is_selected[rows]]].max(initial=-np.inf)
    last_year = np.fmin(latest_year, np.nan if years.to_year is None else years.to_year)
    return model.restrict_works(artist_id, is_selected, last_year)


def _rank_sources(
    view: CollectionView,
    artist_id: str,
    years: YearRange,
    lens: str | None = None,
    q: float | None = None,
) -> list[Influence]:
    suggestions = _get_model(view, artist_id, years).suggest_influences(
        artist_id, lens=lens and view.snapshot.resolve_lens(lens), q=q
    )
    return [
        replace(influence, years=years)
        for influence in view.influence_graph.convert_suggestions(suggestions)
    ]


def _is_documented_or_confirmed(influence: Influence) -> bool:
    return influence.kind is not Kind.SUGGESTED


def _paginate_influences(
    influences: Iterable[Influence], include_struck: bool, first: int | None, after: str | None
) -> Page[Influence]:
    def get_sort_key(influence: Influence) -> SortKey:
        return -influence.score, influence.rank or 0, *influence.pair, influence.kind

    return sort_and_paginate(
        (influence for influence in influences if include_struck or not influence.struck),
        get_sort_key,
        first,
        after,
    )
