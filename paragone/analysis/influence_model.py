"""Influence and evidence queries over the arrays of one analysis."""

import copy
from dataclasses import replace
from itertools import islice

import numpy as np

from paragone.analysis.array_types import MISSING_INDEX, IndexArray, Mask
from paragone.analysis.artist_embeddings import ArtistEmbeddings
from paragone.analysis.chronology import ActivePeriods
from paragone.analysis.citation_features import CitationFeatures
from paragone.analysis.distances import compute_percentile_distances
from paragone.analysis.evidence import iter_evidence_pairs
from paragone.analysis.rankers import PublishedRanker, Ranker
from paragone.analysis.result import CollectionArrays
from paragone.analysis.suggestions import MAX_SUGGESTIONS, rank_source, suggest_influences
from paragone.errors import InputError, NotFoundError
from paragone.lenses import Preset
from paragone.model.graph import DateOrder, EvidencePair, Suggestion
from paragone.model.ranking import Ranking


class InfluenceModel:
    """Inexpensive to construct and thread-safe. `arrays` may be memory-mapped."""

    def __init__(self, preset: Preset, arrays: CollectionArrays) -> None:
        self.preset = preset
        self.arrays = arrays
        self.artist_ids: list[str] = arrays.artist_ids.tolist()
        self._artist_indices = {artist: index for index, artist in enumerate(self.artist_ids)}
        artists = np.where(arrays.is_counted, arrays.artists, MISSING_INDEX)
        self._embeddings_by_lens = {
            lens.name: ArtistEmbeddings(arrays.vectors[lens.name], artists, len(self.artist_ids))
            for lens in preset.lenses
        }
        self.ranker = (PublishedRanker if preset.as_published else Ranker)(
            active_periods=ActivePeriods.from_years(arrays.artist_years, artists, arrays.years),
            embeddings_by_lens={lens: self._embeddings_by_lens[lens] for lens in preset.influence},
            q=preset.q,
            nationalities=arrays.nationalities,
            excluded_pairs=arrays.possible_duplicates,
        )
        if trained := arrays.trained_weights:
            self.ranker = replace(
                self.ranker,
                citation_features=CitationFeatures(trained.pairs, len(self.artist_ids)),
                weights=trained.weights,
            )

    def get_embeddings(self, lens: str | None = None) -> ArtistEmbeddings:
        try:
            return self._embeddings_by_lens[lens or self.preset.links]
        except KeyError:
            choices = ", ".join(self._embeddings_by_lens)
            raise InputError(
                f"This collection has no lens called {lens!r}. Choose from: {choices}."
            ) from None

    def get_work_rows(self, artist: str) -> IndexArray:
        """Return the rows of the works that count for `artist`."""
        return self.get_embeddings().get_work_rows(self._get_artist_index(artist))

    def restrict_works(self, artist: str, is_selected: Mask, last_year: float) -> InfluenceModel:
        """Return a model in which `artist` painted only the selected rows, up to `last_year`.

        It answers only for `artist` as the influenced one. `last_year` may be NaN.
        """
        index, model = self._get_artist_index(artist), copy.copy(self)
        model._embeddings_by_lens = {
            lens: embeddings.restrict_works(index, is_selected)
            for lens, embeddings in self._embeddings_by_lens.items()
        }
        model.ranker = replace(
            self.ranker,
            active_periods=self.ranker.active_periods.end_career(index, last_year),
            embeddings_by_lens={lens: model.get_embeddings(lens) for lens in self.preset.influence},
        )
        return model

    def find_evidence(
        self, influenced: str, influencer: str, *, limit: int = 3
    ) -> list[EvidencePair]:
        """Return up to `limit` nearest painting pairs, excluding sources dated after the work."""
        embeddings, ids = self.get_embeddings(), self.arrays.painting_ids
        works, sources = map(self.get_work_rows, (influenced, influencer))
        years = self.arrays.years
        earliest, latest = years.T
        return [
            EvidencePair(
                str(ids[work]),
                str(ids[source]),
                float(np.linalg.norm(embeddings.vectors[work] - embeddings.vectors[source])),
                DateOrder.SOURCE_EARLIER if latest[source] < earliest[work] else DateOrder.UNKNOWN,
            )
            for work, source in islice(
                iter_evidence_pairs(embeddings.vectors, years, works, sources), limit
            )
        ]

    def compute_distance(
        self, artist: str, other: str, *, lens: str | None = None, q: float | None = None
    ) -> float | None:
        """Return the percentile distance from `artist` to `other`; None if either has no works."""
        artist_indices, other_indices = (
            np.array([self._get_artist_index(id)]) for id in (artist, other)
        )
        distance = compute_percentile_distances(
            self.get_embeddings(lens), self._resolve_percentile(q), artist_indices, other_indices
        ).item()
        return None if np.isnan(distance) else distance

    def suggest_influences(
        self,
        artist: str,
        *,
        lens: str | None = None,
        q: float | None = None,
        limit: int = MAX_SUGGESTIONS,
    ) -> list[Suggestion]:
        """Rank the sources of `artist`, optionally overriding the preset's `lens` or `q`."""
        ranker = replace(self.ranker, q=self._resolve_percentile(q))
        if lens:
            ranker = ranker.restrict_to_lens(lens, self.get_embeddings(lens))
        return list(
            suggest_influences(ranker, np.array([self._get_artist_index(artist)]), self.artist_ids)
        )[:limit]

    def rank_source(self, influenced: str, influencer: str) -> Ranking | None:
        """Rank a pair without the learned terms and weights, which its documentation affects."""
        ranker = replace(self.ranker, citation_features=None, weights={})
        artist, source = map(self._get_artist_index, (influenced, influencer))
        return rank_source(ranker, artist, source, self.artist_ids)

    def _get_artist_index(self, artist: str) -> int:
        if artist not in self._artist_indices:
            raise NotFoundError(f"No artist has the id {artist!r}.")
        return self._artist_indices[artist]

    def _resolve_percentile(self, q: float | None) -> float:
        if q is not None and not 0 <= q <= 100:
            raise InputError(f"`q` must be a percentile from 0 to 100; got {q}.")
        return self.preset.q if q is None else q
