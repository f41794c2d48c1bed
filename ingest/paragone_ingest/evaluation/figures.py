"""Compute the data of the report's figures, which the templates render."""

import warnings
from collections import Counter, defaultdict
from dataclasses import dataclass

import numpy as np
from sklearn.manifold import Isomap

from paragone.analysis.array_types import MISSING_INDEX, FloatArray
from paragone.analysis.distances import compute_percentile_distances
from paragone.analysis.neighbours import find_nearest_neighbours
from paragone.queries.results import Painting
from paragone.queries.view import CollectionView
from paragone_ingest.evaluation import influence
from paragone_ingest.evaluation.influence import InfluenceScores, RankerSpec

# Paul Tol's "muted" and "vibrant" schemes, which readers with colour blindness can tell apart.
COLOURS = (
    *("#332288", "#cc6677", "#117733", "#ddaa33", "#33bbee", "#882255"),
    *("#44aa99", "#ee7733", "#999933", "#aa4499", "#0077bb", "#cc3311"),
)
GREY = "#999999"
MAP_SIZE = 900, 600
CHARACTER_SIZE = 6.4, 14
"""Width and height of one character of a map label."""
MAX_MAP_ARTISTS = 1000
MAX_CLOSEST_PAIRS = 12


@dataclass(frozen=True)
class Curve:
    name: str
    colour: str
    dashed: bool
    recall: dict[int, float]


@dataclass(frozen=True)
class MapPoint:
    name: str
    style: str | None
    x: float
    y: float
    labelled: bool


@dataclass(frozen=True)
class ArtistMap:
    points: list[MapPoint]
    colours: dict[str, str]
    """Colour of each of the most frequent styles."""


@dataclass(frozen=True)
class ClosePair:
    first: Painting
    second: Painting
    distance: float


def build_recall_curves(scores: InfluenceScores) -> dict[str, list[Curve]]:
    """Return the curves of two charts, each with the chance and dates-only baselines."""
    recalls = {
        r.ranker: {k: estimate.value for k, estimate in r.at.items()} for r in scores.recalls
    }
    baselines = {RankerSpec(influence.CHANCE): GREY, RankerSpec(influence.DATES): "#222222"}
    charts = {
        "Rankers": [r for r in recalls if r.lens is None and r not in baselines],
        "Lenses, by distance alone": [
            r for r in recalls if (r.method, r.q) == (influence.DISTANCE, scores.q)
        ],
    }
    return {
        title: [
            *(
                Curve(str(ranker), COLOURS[index % len(COLOURS)], False, recalls[ranker])
                for index, ranker in enumerate(rankers)
            ),
            *(Curve(str(r), colour, True, recalls[r]) for r, colour in baselines.items()),
        ]
        for title, rankers in charts.items()
    }


def build_artist_map(view: CollectionView) -> ArtistMap | None:
    """Build Saleh et al.'s map: Isomap of the symmetrized percentile distance."""
    model = view.snapshot.influence_model
    sizes = model.get_embeddings().work_counts
    artist_indices = np.argsort(-sizes, kind="stable")[
        : min(np.count_nonzero(sizes), MAX_MAP_ARTISTS)
    ]
    if len(artist_indices) < 4:
        return None
    distances = compute_percentile_distances(
        model.get_embeddings(), model.preset.q, artist_indices, artist_indices
    )
    coordinates = _compute_isomap_layout((distances + distances.T) / 2)

    styles = defaultdict[str | None, Counter[str]](Counter)
    for summary in view.index.summaries:
        if summary.style:
            styles[summary.artist][summary.style] += 1
    map_points: list[MapPoint] = []
    for artist, (x, y) in zip(artist_indices, coordinates.tolist(), strict=True):
        id = model.artist_ids[artist]
        name = view.artists[id].name
        style = max(styles[id], key=styles[id].__getitem__, default=None)
        map_points.append(MapPoint(name, style, x, y, _can_place_label(name, x, y, map_points)))
    style_counts = Counter(point.style for point in map_points if point.style).most_common()
    return ArtistMap(
        map_points, {style: c for (style, _), c in zip(style_counts, COLOURS, strict=False)}
    )


def find_closest_cross_style_pairs(view: CollectionView) -> list[ClosePair]:
    """Return the nearest pairs of works of different styles, without copies or repeated artists."""
    arrays, index = view.snapshot.arrays, view.index
    rows = np.flatnonzero(arrays.is_counted & index.is_visible & (index.styles.codes > 0))
    vectors = arrays.vectors[view.snapshot.preset.links][rows]
    neighbours, distances = find_nearest_neighbours(vectors, 1, artists=index.styles.codes[rows])
    chosen: list[tuple[str, str, float]] = []
    seen_artists: set[str | None] = set()
    for row in np.argsort(distances[:, 0], kind="stable"):
        if neighbours[row, 0] == MISSING_INDEX or len(chosen) == MAX_CLOSEST_PAIRS:
            break
        first, second = index.summaries[rows[row]], index.summaries[rows[neighbours[row, 0]]]
        if len({first.artist, second.artist} - seen_artists) == 2:
            seen_artists |= {first.artist, second.artist}
            chosen.append((first.id, second.id, float(distances[row, 0])))
    paintings = view.load_paintings(id for pair in chosen for id in pair[:2])
    return [
        ClosePair(paintings[first], paintings[second], distance)
        for first, second, distance in chosen
    ]


def _compute_isomap_layout(distances: FloatArray) -> FloatArray:
    """Embed the `distances` matrix in 2D, scaled to MAP_SIZE."""
    np.fill_diagonal(distances, 0)
    neighbour_count = min(10, len(distances) - 1)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # Isomap warns when it joins disconnected components.
        isomap = Isomap(n_neighbors=neighbour_count, metric="precomputed", eigen_solver="dense")
        points = isomap.fit_transform(distances.astype(float))
    scaled: FloatArray = (
        (points - points.min(axis=0)) / np.ptp(points, axis=0).clip(1e-9) * MAP_SIZE
    )
    return scaled


def _can_place_label(name: str, x: float, y: float, map_points: list[MapPoint]) -> bool:
    """Return whether a label centred above (x, y) would overlap no existing label."""
    character_width, line_height = CHARACTER_SIZE
    return not any(
        abs(point.y - y) < line_height
        and abs(point.x - x) < character_width * (len(name) + len(point.name) + 2) / 2
        for point in map_points
        if point.labelled
    )
