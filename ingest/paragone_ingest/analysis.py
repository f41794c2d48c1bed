"""Analysis stage: compute vectors, links, suggestions and map layout from raw features."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from paragone.analysis.approximate_neighbours import (
    MAX_EXACT_SEARCH_ROWS,
    find_approximate_neighbours,
)
from paragone.analysis.array_types import MISSING_INDEX, IndexArray, LazyFeatures, Mask
from paragone.analysis.copies import COPY_THRESHOLD, find_copies, select_originals
from paragone.analysis.incremental import PreviousAnalysis
from paragone.analysis.influence_model import InfluenceModel
from paragone.analysis.map_layout import NEIGHBOUR_COUNT, compute_layout
from paragone.analysis.nationalities import encode_nationalities
from paragone.analysis.neighbours import build_landmark_mask
from paragone.analysis.partitions import PartitionMapper, split_range, transform_features
from paragone.analysis.projection import Projection
from paragone.analysis.projection_fitting import fit_projection
from paragone.analysis.ranker_training import MIN_TRAINING_PAIRS, train_ranker
from paragone.analysis.resemblance import (
    count_artist_links,
    find_most_linked_edges,
    find_most_similar_edges,
)
from paragone.analysis.result import (
    AnalysisArrays,
    CollectionArrays,
    CopyIndex,
    MapLayout,
    NeighbourSearch,
    TrainedWeights,
)
from paragone.analysis.shortlist import MAX_EXACT_ARTISTS
from paragone.analysis.suggestions import suggest_influences
from paragone.lenses import Preset
from paragone.model.graph import (
    MAX_PATH_STEP_RANK,
    DocumentedInfluence,
    Resemblance,
    ResolvedArtist,
    ResolvedPainting,
    Suggestion,
)
from paragone.parsing.names import fold_text
from paragone.progress import Progress, ignore_progress
from paragone.reviews.state import Pair
from paragone_ingest.sources.cell_values import split_list_cell
from paragone_ingest.workers import map_in_threads

LINKS_PER_PAINTING = 3

_ARTIST_BATCH_SIZE = 128

IdPairs = Iterable[tuple[str, str]]


@dataclass(frozen=True, kw_only=True)
class Analysis:
    """Analysis result. Array rows follow the order of the input paintings and artists."""

    resemblances: list[Resemblance]
    suggestions: list[Suggestion]
    evidence: dict[Pair, list[str]]
    """Ids of the closest painting pair for each top suggestion, influenced artist first."""
    arrays: AnalysisArrays


def run_analysis(
    preset: Preset,
    paintings: Sequence[ResolvedPainting],
    artists: Sequence[ResolvedArtist],
    features: LazyFeatures,
    documented: Sequence[DocumentedInfluence],
    projections: Mapping[str, Projection] | None,
    *,
    previous_analysis: PreviousAnalysis | None = None,
    not_copies: IdPairs = (),
    copies: IdPairs = (),
    progress: Progress = ignore_progress,
    map_partitions: PartitionMapper = map_in_threads,
) -> Analysis:
    """Analyse `paintings`, reusing the given `projections` and fitting the missing ones.

    `features` has rows only for the paintings that `previous_analysis` does not cover.
    `copies` and `not_copies` are reviewed pairs of painting ids. `map_partitions` runs the links
    and suggestions, whose cost grows faster than the collection; the rest runs in local threads.
    """
    previous_analysis = previous_analysis or PreviousAnalysis.create_empty(len(paintings))

    progress("Analysing", 0, 5)
    copy_index = find_copies(preset, features, previous_analysis, map_in_threads)
    collection = _build_collection_arrays(paintings, artists)
    is_counted = _build_counted_mask(collection, copy_index, copies, not_copies)
    collection = replace(collection, is_counted=is_counted)

    progress("Analysing", 1, 5)
    styles = [painting.style for painting in paintings]
    fit_mask = None if preset.as_published else collection.is_distinct
    projections = {
        lens.name: (projections or {}).get(lens.name)
        or fit_projection(lens, features, collection.artists, styles, fit_mask)
        for lens in preset.lenses
    }
    collection = replace(
        collection, vectors=_project_features(projections, features, previous_analysis)
    )

    progress("Analysing", 2, 5)
    links = _compute_links(collection, preset.links, previous_analysis, map_partitions)

    progress("Analysing", 3, 5)
    trained_weights = _train_ranker(InfluenceModel(preset, collection), documented)
    model = InfluenceModel(preset, replace(collection, trained_weights=trained_weights))
    suggestions, evidence = _compute_suggestions(model, map_partitions)

    progress("Analysing", 4, 5)
    layout = _compute_map_layout(model, previous_analysis)
    progress("Analysing", 5, 5)
    return Analysis(
        resemblances=_compute_resemblances(model, links.rows),
        suggestions=suggestions,
        evidence=evidence,
        arrays=AnalysisArrays(
            **vars(model.arrays),
            projections=projections,
            links=links,
            copies=copy_index,
            map=layout,
        ),
    )


def _build_collection_arrays(
    paintings: Sequence[ResolvedPainting], artists: Sequence[ResolvedArtist]
) -> CollectionArrays:
    """Build the columns that need no features. Copies are still counted; there are no vectors."""
    index_by_id: dict[str | None, int] = {artist.id: index for index, artist in enumerate(artists)}
    active_periods = [(artist.born, artist.active_from, artist.active_to) for artist in artists]
    artist_indices = np.array(
        [index_by_id.get(painting.artist_id, MISSING_INDEX) for painting in paintings], np.int32
    )
    duplicate_pairs = [
        (index, index_by_id[id])
        for index, artist in enumerate(artists)
        for id in artist.possible_duplicate_ids
    ]
    is_visible = np.array([not painting.hidden for painting in paintings], bool)
    return CollectionArrays(
        painting_ids=np.array([painting.id for painting in paintings], str),
        artist_ids=np.array([artist.id for artist in artists], str),
        artists=artist_indices,
        is_visible=is_visible,
        is_counted=is_visible & (artist_indices != MISSING_INDEX),
        years=np.array([(p.earliest, p.latest) for p in paintings], np.float32).reshape(-1, 2),
        artist_years=np.array(active_periods, np.float32).reshape(-1, 3),
        vectors={},
        possible_duplicates=np.array(duplicate_pairs, np.int32).reshape(-1, 2),
        nationalities=encode_nationalities(
            map(fold_text, split_list_cell(artist.nationality or "")) for artist in artists
        ),
    )


def _to_index_pairs(pairs: IdPairs, ids: Sequence[str]) -> set[tuple[int, int]]:
    """Map id pairs to index pairs, skipping self-pairs and ids that have been removed."""
    index_by_id = {id: index for index, id in enumerate(ids)}
    return {
        (index_by_id[a], index_by_id[b])
        for a, b in pairs
        if a != b and a in index_by_id and b in index_by_id
    }


def _build_counted_mask(
    arrays: CollectionArrays, copy_index: CopyIndex, copies: IdPairs, not_copies: IdPairs
) -> Mask:
    """Return a mask of the paintings that represent their artist: visible, own work, no copy."""
    ids = arrays.painting_ids.tolist()
    rejected_pairs = {tuple(sorted(pair)) for pair in _to_index_pairs(not_copies, ids)}
    suspected = copy_index.pairs[copy_index.distances <= COPY_THRESHOLD].tolist()
    copy_pairs = set(map(tuple, suspected)) - rejected_pairs | _to_index_pairs(copies, ids)
    pairs = np.array(list(copy_pairs), int).reshape(-1, 2)
    return select_originals(pairs, arrays.is_counted, arrays.years[:, 0])


def _project_features(
    projections: Mapping[str, Projection],
    features: LazyFeatures,
    previous_analysis: PreviousAnalysis,
) -> dict[str, NDArray[np.float32]]:
    """Return every painting's vector under each lens, in one pass over `features`."""
    changed_vectors = transform_features(
        features,
        {name for projection in projections.values() for name in projection.features},
        {lens: projection.transform for lens, projection in projections.items()},
        map_in_threads,
    )

    def merge_vectors(lens: str) -> NDArray[np.float32]:
        return previous_analysis.merge_rows(
            lambda arrays: arrays.vectors[lens], changed_vectors[lens]
        )

    return {lens: merge_vectors(lens) for lens in projections}


def _compute_links(
    collection: CollectionArrays,
    lens: str,
    previous_analysis: PreviousAnalysis,
    map_partitions: PartitionMapper,
) -> NeighbourSearch:
    vectors = collection.vectors[lens]
    artists = collection.artists
    is_visible = collection.is_visible
    if len(vectors) <= MAX_EXACT_SEARCH_ROWS:
        return previous_analysis.update_neighbours(
            lambda arrays: arrays.links,
            vectors,
            LINKS_PER_PAINTING,
            is_visible,
            artists,
            map_partitions,
        )
    return NeighbourSearch(
        *find_approximate_neighbours(
            vectors, LINKS_PER_PAINTING, artists, is_visible, map_partitions
        )
    )


def _train_ranker(
    model: InfluenceModel, influences: Sequence[DocumentedInfluence]
) -> TrainedWeights | None:
    """Fit ranker weights to documented pairs, excluding confirmed suggestions (feedback loop)."""
    documented = ((i.influenced, i.influencer) for i in influences if i.origin == "documented")
    pairs = np.array(sorted(_to_index_pairs(documented, model.artist_ids)))
    if model.preset.as_published or len(pairs) < MIN_TRAINING_PAIRS:
        return None
    return TrainedWeights(pairs, dict(train_ranker(model.ranker, pairs).weights))


def _compute_suggestions(
    model: InfluenceModel, map_partitions: PartitionMapper
) -> tuple[list[Suggestion], dict[Pair, list[str]]]:
    artists = np.arange(len(model.artist_ids))
    use_shortlist = len(artists) > MAX_EXACT_ARTISTS and not model.preset.as_published
    for embeddings in model.ranker.embeddings_by_lens.values():
        _ = embeddings.centroids  # Cache them before the model is sent to the workers.

    def suggest_for_batch(batch: slice) -> tuple[list[Suggestion], dict[Pair, list[str]]]:
        suggestions = list(
            suggest_influences(
                model.ranker, artists[batch], model.artist_ids, use_shortlist=use_shortlist
            )
        )
        top_pairs = (
            (suggestion.influenced, suggestion.influencer)
            for suggestion in suggestions
            if suggestion.rank <= MAX_PATH_STEP_RANK
        )
        return suggestions, {
            pair: [closest.painting, closest.source]
            for pair in top_pairs
            for closest in model.find_evidence(*pair, limit=1)
        }

    batches = split_range(len(artists), _ARTIST_BATCH_SIZE)
    suggestions, evidence = zip(*map_partitions(suggest_for_batch, batches), strict=True)
    return list(chain(*suggestions)), dict(chain(*map(dict.items, evidence)))


def _compute_resemblances(model: InfluenceModel, links: IndexArray) -> list[Resemblance]:
    arrays, ids, as_published = model.arrays, model.artist_ids, model.preset.as_published
    is_included = arrays.is_visible if as_published else arrays.is_counted
    artists = np.where(is_included, arrays.artists, MISSING_INDEX)
    counts, centroids = count_artist_links(links, artists), model.get_embeddings().centroids
    edges = (
        find_most_linked_edges(links, artists)
        if as_published
        else find_most_similar_edges(counts, centroids)
    )
    return [
        Resemblance(
            ids[a],
            ids[b],
            counts[a, b] + counts[b, a],
            similarity=round((1 + float(centroids[a] @ centroids[b])) / 2, 4),
        )
        for a, b in sorted(edges)
    ]


def _compute_map_layout(model: InfluenceModel, previous_analysis: PreviousAnalysis) -> MapLayout:
    """Compute 2D positions for paintings, and place each artist at the median of their works."""
    embeddings = model.get_embeddings()
    landmark_mask = build_landmark_mask(len(embeddings.vectors))
    landmarks = previous_analysis.update_neighbours(
        lambda arrays: arrays.map.landmarks,
        embeddings.vectors,
        NEIGHBOUR_COUNT,
        landmark_mask,
        map_partitions=map_in_threads,
    )
    painting_points = compute_layout(embeddings.vectors, landmarks.rows)
    artist_points = np.full((len(embeddings.work_counts), 2), np.nan, np.float32)
    for artist in np.flatnonzero(embeddings.work_counts).tolist():
        artist_points[artist] = np.median(painting_points[embeddings.get_work_rows(artist)], axis=0)
    return MapLayout(
        painting_points=painting_points, artist_points=artist_points, landmarks=landmarks
    )
