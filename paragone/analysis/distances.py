"""Percentile distance between artists (Saleh, Abe and Elgammal)."""

from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from paragone.analysis.array_types import FloatArray, IndexArray
from paragone.analysis.artist_embeddings import (
    ArtistEmbeddings,
    compute_percentile,
    draw_bootstrap_indices,
)
from paragone.analysis.neighbours import augment_queries, augment_targets

_BATCH_SIZE = 1024


class _Batch(NamedTuple):
    """Concatenated vectors of several artists, with a row slice per index in the artist list."""

    vectors: FloatArray
    slices: dict[int, slice]


def compute_percentile_distances(
    embeddings: ArtistEmbeddings,
    q: float,
    artists: IndexArray | None = None,
    sources: IndexArray | None = None,
) -> FloatArray:
    """Saleh et al., eq. 2: the `q`-th percentile of distances to the source's nearest work.

    The result has shape (len(artists), len(sources)); both default to all artists. An entry is
    NaN if either artist has no works.
    """
    all_artists = np.arange(len(embeddings.work_counts))
    artists = all_artists if artists is None else artists
    sources = all_artists if sources is None else sources
    targets = _build_target_batches(embeddings, sources)
    distances = np.full((len(artists), len(sources)), np.nan, np.float32)
    for works, slices in _iter_batches(embeddings, artists):
        nearest_distances = _compute_nearest_distances(works, targets, len(sources))
        for row, artist_slice in slices.items():
            distances[row] = compute_percentile(nearest_distances[:, artist_slice], q)
    return distances


def bootstrap_distances(
    embeddings: ArtistEmbeddings, q: float, artist: int, sources: IndexArray
) -> FloatArray:
    """Bootstrap the works of `artist`. Return shape (BOOTSTRAP_SAMPLES, len(sources))."""
    works = embeddings.vectors[embeddings.get_work_rows(artist)]
    nearest_distances = _compute_nearest_distances(
        works, _build_target_batches(embeddings, sources), len(sources)
    )
    return compute_percentile(nearest_distances[:, draw_bootstrap_indices(len(works))], q).T


def _compute_nearest_distances(
    works: FloatArray, targets: list[_Batch], source_count: int
) -> FloatArray:
    """Return distances to each source's nearest work, with shape (source_count, len(works))."""
    nearest_distances = np.full((source_count, len(works)), np.nan, np.float32)
    for start in range(0, len(works), _BATCH_SIZE):
        columns = slice(start, start + _BATCH_SIZE)
        queries = augment_queries(works[columns])
        for vectors, slices in targets:
            squared_distances = vectors @ queries.T
            for row, artist_slice in slices.items():
                np.minimum.reduce(
                    squared_distances[artist_slice], axis=0, out=nearest_distances[row, columns]
                )
    return np.sqrt(nearest_distances.clip(min=0, out=nearest_distances), out=nearest_distances)


def _build_target_batches(embeddings: ArtistEmbeddings, sources: IndexArray) -> list[_Batch]:
    return [
        _Batch(augment_targets(vectors), slices)
        for vectors, slices in _iter_batches(embeddings, sources)
    ]


def _iter_batches(embeddings: ArtistEmbeddings, artists: IndexArray) -> Iterator[_Batch]:
    """Batch whole artists up to about _BATCH_SIZE rows, for efficient matrix multiplication."""

    def build_batch(works: dict[int, IndexArray]) -> _Batch:
        bounds = pairwise(accumulate(map(len, works.values()), initial=0))
        slices = {
            index: slice(*artist_slice) for index, artist_slice in zip(works, bounds, strict=True)
        }
        return _Batch(embeddings.vectors[np.concatenate(list(works.values()))], slices)

    pending: dict[int, IndexArray] = {}
    pending_count = 0
    for index in np.flatnonzero(embeddings.work_counts[artists]).tolist():
        works = embeddings.get_work_rows(artists[index])
        if pending and pending_count + len(works) > _BATCH_SIZE:
            yield build_batch(pending)
            pending, pending_count = {}, 0
        pending[index] = works
        pending_count += len(works)
    if pending:
        yield build_batch(pending)
