"""Find suspected copies within the collection, or of an external image."""

from enum import StrEnum
from operator import itemgetter
from pathlib import Path

from paragone.analysis.copies import COPY_THRESHOLD, MAX_COPY_THRESHOLD, find_image_copies
from paragone.errors import LimitError
from paragone.queries.detail_copies import find_indexed_copies, list_indexed_copies
from paragone.queries.pagination import Page, sort_and_paginate
from paragone.queries.results import Match, SuspectedCopy
from paragone.queries.view import CollectionView
from paragone.reviews.state import Pair
from paragone.vision.encoding import ENCODING_SIDE, encode_images
from paragone.vision.image_loading import open_image


class Scope(StrEnum):
    ALL = "all"
    WITHIN_ARTISTS = "within artists"
    ACROSS_ARTISTS = "across artists"


def list_suspected_copies(
    view: CollectionView,
    threshold: float | None = None,
    scope: Scope = Scope.ALL,
    unreviewed: bool = False,
    first: int | None = None,
    after: str | None = None,
) -> Page[SuspectedCopy]:
    """List the pairs whose distance is at most `threshold`, closest first."""
    verdicts, pairs = view.review_state.copies, []
    for pair, distance in _find_suspected_pairs(view, _resolve_threshold(threshold)).items():
        artist, other_artist = (view.get_summary(id).artist for id in pair)
        is_same_artist = artist is not None and artist == other_artist
        is_in_scope = scope in (
            Scope.ALL,
            Scope.WITHIN_ARTISTS if is_same_artist else Scope.ACROSS_ARTISTS,
        )
        if is_in_scope and not (unreviewed and pair in verdicts):
            pairs.append((distance, *pair))
    page = sort_and_paginate(pairs, lambda pair: pair, first, after)
    paintings = view.load_paintings(id for pair in page for id in pair[1:])
    return page.map(
        lambda pair: SuspectedCopy(
            paintings[pair[1]], paintings[pair[2]], pair[0], verdicts.get(pair[1:])
        )
    )


def find_copies_of_image(
    view: CollectionView,
    picture: Path | bytes,
    threshold: float | None = None,
    first: int | None = None,
    after: str | None = None,
) -> Page[Match]:
    """Find the paintings that the image `picture` may be a copy of, closest first."""
    snapshot, max_distance = view.snapshot, _resolve_threshold(threshold)
    image = open_image(picture, min_side=ENCODING_SIDE)
    features = encode_images([image], snapshot.preset.copy_features, snapshot.settings)
    matches = find_image_copies(snapshot.preset, features, snapshot.arrays.copies, max_distance)
    candidates = [(distance, snapshot.summaries[row].id) for row, distance in matches]
    distances = _select_smallest_distances(
        candidates + find_indexed_copies(view, picture), max_distance
    )
    visible_matches = (
        (distance, id) for id, distance in distances.items() if id not in view.review_state.hidden
    )
    page = sort_and_paginate(visible_matches, lambda match: match, first, after)
    paintings = view.load_paintings(id for _, id in page)
    return page.map(lambda match: Match(paintings[match[1]], match[0]))


def group_copies(view: CollectionView, threshold: float = COPY_THRESHOLD) -> dict[str, str]:
    """Map each visible painting that has a copy to a group id. Verdicts override suspicions."""
    verdicts = dict.fromkeys(_find_suspected_pairs(view, threshold), True) | {
        pair: is_copy for pair, is_copy in view.review_state.copies.items() if is_copy is not None
    }
    rows, is_visible = view.snapshot.row_by_id, view.index.is_visible
    groups: dict[str, list[str]] = {}
    for pair, is_copy in verdicts.items():
        if is_copy and all(id in rows and is_visible[rows[id]] for id in pair):
            smaller, larger = sorted((groups.setdefault(id, [id]) for id in pair), key=len)
            if smaller is not larger:
                larger += smaller
                groups |= dict.fromkeys(smaller, larger)
    return {id: group[0] for id, group in groups.items()}


def _find_suspected_pairs(view: CollectionView, max_distance: float) -> dict[Pair, float]:
    """Return the distance of each pair of visible paintings that either copy check suspects."""
    copies, ids = view.snapshot.arrays.copies, view.snapshot.arrays.painting_ids
    is_close = copies.distances <= max_distance
    pairs = [(min(pair), max(pair)) for pair in ids[copies.pairs[is_close]].tolist()]
    candidates = [*zip(copies.distances[is_close].tolist(), pairs, strict=True)]
    distances = _select_smallest_distances(candidates + list_indexed_copies(view), max_distance)
    hidden_ids = view.review_state.hidden
    return {pair: distance for pair, distance in distances.items() if hidden_ids.isdisjoint(pair)}


def _select_smallest_distances[Key](
    candidates: list[tuple[float, Key]], max_distance: float
) -> dict[Key, float]:
    by_descending_distance = sorted(candidates, key=itemgetter(0), reverse=True)
    return {key: distance for distance, key in by_descending_distance if distance <= max_distance}


def _resolve_threshold(threshold: float | None) -> float:
    if threshold is not None and not 0 <= threshold <= MAX_COPY_THRESHOLD:
        raise LimitError(f"`threshold` must be from 0 to {MAX_COPY_THRESHOLD}; got {threshold}.")
    return COPY_THRESHOLD if threshold is None else threshold
