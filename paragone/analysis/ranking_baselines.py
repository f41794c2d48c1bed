"""Full ranking matrices and baselines, for evaluation against documented influences."""

from dataclasses import replace

import numpy as np

from paragone.analysis.array_types import FloatArray, IndexArray
from paragone.analysis.chronology import compute_birth_gap_cost
from paragone.analysis.distances import compute_percentile_distances
from paragone.analysis.influence_model import InfluenceModel
from paragone.analysis.ranker_training import train_ranker
from paragone.analysis.rankers import (
    Ranker,
    compute_recency,
    compute_seniority,
    compute_z_scores,
    sum_score_parts,
)

FOLD_COUNT = 10


class Rankings:
    """Builds score matrices, ignoring the collection's learned weights.

    Entry [a, b] increases with the likelihood that b influenced a; -inf if b is not a candidate.
    """

    def __init__(self, model: InfluenceModel) -> None:
        self._model = model
        self._ranker = replace(model.ranker, citation_features=None, weights={})
        self._all_artists = np.arange(len(model.artist_ids))
        has_works = model.get_embeddings().work_counts > 0
        self.allowed = (
            self._ranker.active_periods.build_time_rule_mask(self._all_artists)
            & has_works
            & has_works[:, None]
        )
        self._candidate_mask = self._ranker.build_candidate_mask(self._all_artists)

    def rank_with_preset(self) -> FloatArray:
        """Return the scores of the preset's ranker."""
        return self._compute_ranker_scores(self._ranker)

    def rank_by_distance(self, lens: str, q: float) -> FloatArray:
        return self._mask_ineligible_sources(
            -compute_percentile_distances(self._model.get_embeddings(lens), q)
        )

    def rank_by_dates(self) -> FloatArray:
        return self._mask_ineligible_sources(
            -compute_birth_gap_cost(
                self._ranker.active_periods.compute_birth_gaps(self._all_artists)
            )
        )

    def rank_by_date_terms(self) -> FloatArray:
        """Rank by seniority and recency. Seniority alone would put the oldest source first."""
        birth_gaps = self._ranker.active_periods.compute_birth_gaps(self._all_artists)
        scores = compute_seniority(birth_gaps) + compute_recency(birth_gaps)
        return np.where(self._candidate_mask, scores, -np.inf)

    def rank_by_distance_and_dates(self, lens: str, q: float) -> FloatArray:
        distances = compute_percentile_distances(self._model.get_embeddings(lens), q)
        return self._mask_ineligible_sources(
            self.rank_by_dates() - compute_z_scores(distances, self._all_artists)
        )

    def rank_shuffled(self, seed: int) -> FloatArray:
        """Return the preset's scores after randomly permuting the artists' sets of works."""
        artists_with_works = np.flatnonzero(self._model.get_embeddings().work_counts)
        artist_mapping = self._all_artists.copy()
        artist_mapping[artists_with_works] = np.random.default_rng(seed).permutation(
            artists_with_works
        )
        lenses = {
            lens: embeddings.reassign_artists(artist_mapping)
            for lens, embeddings in self._ranker.embeddings_by_lens.items()
        }
        return self._compute_ranker_scores(replace(self._ranker, embeddings_by_lens=lenses))

    def rank_held_out(self, pairs: IndexArray, use_images: bool = True) -> FloatArray:
        """Return cross-validated scores: each artist's model is trained without their `pairs`."""
        lenses = self._ranker.embeddings_by_lens if use_images else {}
        ranker = Ranker(
            active_periods=self._ranker.active_periods,
            embeddings_by_lens=lenses,
            q=self._ranker.q,
            nationalities=self._ranker.nationalities,
        )
        pairs = np.unique(pairs, axis=0)
        # Stratify the folds by sorting artists with documented sources first.
        shuffled = np.random.default_rng(0).permutation(self._all_artists)
        fold_order = shuffled[np.argsort(~np.isin(shuffled, pairs[:, 0]), kind="stable")]
        scores = np.zeros(self.allowed.shape, np.float32)
        for fold in range(FOLD_COUNT):
            test_artists = fold_order[fold::FOLD_COUNT]
            scores[test_artists] = sum_score_parts(
                train_ranker(
                    ranker, pairs[~np.isin(pairs[:, 0], test_artists)]
                ).compute_score_parts(test_artists)
            )
        return np.where(self._candidate_mask, scores, -np.inf)

    def _compute_ranker_scores(self, ranker: Ranker) -> FloatArray:
        return np.where(
            self._candidate_mask,
            sum_score_parts(ranker.compute_score_parts(self._all_artists)),
            -np.inf,
        )

    def _mask_ineligible_sources(self, scores: FloatArray) -> FloatArray:
        return np.where(self.allowed, scores, -np.inf)
