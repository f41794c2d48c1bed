"""Find influence paths between artists."""

from itertools import islice

from paragone.errors import InputError, LimitError
from paragone.queries.pagination import Page, sort_and_paginate
from paragone.queries.results import InfluencePath, Via
from paragone.queries.view import CollectionView

DEFAULT_MAX_STEPS = 4
MAX_STEPS = 6


def find_paths(
    view: CollectionView,
    start: str,
    end: str,
    first: int = 3,
    via: Via = Via.BOTH,
    max_steps: int = DEFAULT_MAX_STEPS,
) -> Page[InfluencePath]:
    """Find the best paths from `start` to `end`. If they are equal, the path has no steps."""
    if first < 0:
        raise InputError(f"`first` must be at least 0; got {first}.")
    endpoint_ids = view.get_artist(start).id, view.get_artist(end).id
    id_paths = view.influence_graph.get_path_finder(via).iter_paths(
        *endpoint_ids, validate_max_steps(max_steps)
    )
    return Page.from_items(
        view.influence_graph.build_path(ids, via) for ids in islice(id_paths, first)
    )


def find_best_path(
    view: CollectionView, one: str, other: str, via: Via = Via.BOTH
) -> InfluencePath | None:
    """Find the best path between two artists, in either direction."""
    paths = [*find_paths(view, one, other, 1, via), *find_paths(view, other, one, 1, via)]
    return min(paths, key=lambda path: (-path.score, len(path.steps), str(path)), default=None)


def list_ancestors(
    view: CollectionView,
    artist: str,
    via: Via = Via.BOTH,
    max_steps: int = DEFAULT_MAX_STEPS,
    first: int | None = None,
    after: str | None = None,
) -> Page[InfluencePath]:
    """List the best path from each direct or indirect influencer of `artist`, shortest first."""
    id_paths = view.influence_graph.get_path_finder(via).find_ancestors(
        view.get_artist(artist).id, validate_max_steps(max_steps)
    )
    paths = (view.influence_graph.build_path(ids, via) for ids in id_paths)
    return sort_and_paginate(
        paths, lambda path: (len(path.steps), -path.score, path.artists[0].id), first, after
    )


def list_descendants(
    view: CollectionView,
    artist: str,
    via: Via = Via.BOTH,
    max_steps: int = DEFAULT_MAX_STEPS,
    first: int | None = None,
    after: str | None = None,
) -> Page[InfluencePath]:
    """List the best path to each direct or indirect follower of `artist`, shortest first."""
    id_paths = view.influence_graph.get_path_finder(via).find_descendants(
        view.get_artist(artist).id, validate_max_steps(max_steps)
    )
    paths = (view.influence_graph.build_path(ids, via) for ids in id_paths)
    return sort_and_paginate(
        paths, lambda path: (len(path.steps), -path.score, path.artists[-1].id), first, after
    )


def find_featured_path(view: CollectionView) -> InfluencePath | None:
    """Find a path to show by default: the highest-scoring of the longest, up to 3 steps."""
    paths = (path for artist in view.artists for path in list_ancestors(view, artist, max_steps=3))
    return max(paths, key=lambda path: (len(path.steps), path.score), default=None)


def validate_max_steps(max_steps: int) -> int:
    if not 1 <= max_steps <= MAX_STEPS:
        raise LimitError(f"The number of steps must be from 1 to {MAX_STEPS}; got {max_steps}.")
    return max_steps
