"""Look up and list artists."""

from collections.abc import Iterable
from enum import StrEnum

from paragone.errors import InputError, NotFoundError
from paragone.parsing.authorities import parse_entity_uri
from paragone.parsing.names import fold_text
from paragone.queries.arguments import require_list
from paragone.queries.pagination import Page, SortKey, sort_and_paginate
from paragone.queries.results import Artist
from paragone.queries.view import CollectionView


class ArtistOrder(StrEnum):
    """`NAME` and `BORN` sort in ascending order; the others in descending order."""

    RELEVANCE = "relevance"
    """The best match for the text first, then by works. Without a text, the same as `NAME`."""
    NAME = "name"
    BORN = "born"
    WORKS = "works"
    DEGREE = "degree"
    CLOSENESS = "closeness"
    BETWEENNESS = "betweenness"
    PAGE_RANK = "page_rank"


def list_artists(
    view: CollectionView,
    text: str | None = None,
    order: ArtistOrder = ArtistOrder.RELEVANCE,
    first: int | None = None,
    after: str | None = None,
) -> Page[Artist]:
    """List the artists whose names match `text`."""
    scores = _score_artists(view, text or "")

    def get_sort_key(artist: Artist) -> SortKey:
        match order:
            case ArtistOrder.RELEVANCE if scores[artist.id]:
                return -scores[artist.id], -artist.works, artist.id
            case ArtistOrder.NAME | ArtistOrder.RELEVANCE:
                return fold_text(artist.name), artist.id
            case ArtistOrder.BORN:
                return artist.born is None, artist.born or 0, artist.id
            case measure:
                return -getattr(artist, measure), artist.id

    return sort_and_paginate(map(view.artists.__getitem__, scores), get_sort_key, first, after)


def get_artists_by_id(view: CollectionView, ids: Iterable[str]) -> list[Artist | None]:
    """Return the artist for each id, or None for an unknown id."""
    return [view.artists.get(view.merged_ids.get(id, id)) for id in require_list("ids", ids)]


def find_artist(view: CollectionView, who: str) -> Artist:
    """Find the one artist whose id, URI or name is `who`, or whose name contains its words."""
    if who in view.artists or who in view.merged_ids:
        return view.get_artist(who)
    uri, words = parse_entity_uri(who) or who, set(fold_text(who).split())
    ids_by_name = view.artists_by_name
    ids = (
        ids_by_name.get(fold_text(who))
        or [artist.id for artist in view.artists.values() if uri in artist.uris]
        or sorted(
            {
                id
                for name in ids_by_name
                if words and words <= {*name.split()}
                for id in ids_by_name[name]
            }
        )
    )
    if not ids:
        similar_names = ", ".join(artist.name for artist in list_artists(view, who, first=5))
        raise NotFoundError(
            f"No artist matches {who!r}." + (similar_names and f" Similar names: {similar_names}.")
        )
    if len(ids) > 1:
        raise InputError(
            f"{len(ids)} artists match {who!r}. Pass one of these ids: {', '.join(ids[:10])}."
        )
    return view.artists[ids[0]]


def _score_artists(view: CollectionView, text: str) -> dict[str, float]:
    """Return the score of each artist that matches `text`, by id. A blank text matches all."""
    if not text.strip():
        return dict.fromkeys(view.listed_artists, 0)
    scores = view.snapshot.artist_search.find_matches(text).scores
    artists = view.snapshot.graph.artists
    # Use integer scores, so that a name's length does not affect the ranking.
    return {
        artists[row].id: int(scores[row])
        for row in scores.nonzero()[0]
        if artists[row].id not in view.unlisted_ids
    }
