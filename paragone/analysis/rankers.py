"""Influence rankers, which score every source (column) for the influenced artists (rows).

A score is a sum of named parts. Parts named after a lens are negative for a weak match.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from paragone.analysis.array_types import FloatArray, IndexArray, Mask
from paragone.analysis.artist_embeddings import ArtistEmbeddings
from paragone.analysis.chronology import ActivePeriods
from paragone.analysis.citation_features import CitationFeatures
from paragone.analysis.distances import bootstrap_distances, compute_percentile_distances
from paragone.analysis.nationalities import compute_shared_rarity

RANKER_VERSION = 2
"""Increment when the same vectors would give other suggestions, so that an ingest ranks again."""
LEARNED_TERMS = frozenset({"recency", "followers", "teachers", "peers", "documented"})
"""Terms that count only with a learned weight."""
VISUAL_WEIGHT = 8
NATIONALITY_WEIGHT = 1 / 3
WEAK_SIMILARITY_THRESHOLD = 0.1
SENIORITY_YEARS = 5
RECENCY_YEARS = 100

ScoreParts = dict[str, FloatArray]
Similarities = Mapping[str, FloatArray]
"""Each lens's `compute_cosine_similarity`, or an estimate of it."""


@dataclass(frozen=True, kw_only=True)
class Ranker:
    """Scores by per-lens similarity, seniority, nationality and, after training, citations."""

    active_periods: ActivePeriods
    embeddings_by_lens: Mapping[str, ArtistEmbeddings]
    q: float
    citation_features: CitationFeatures | None = None
    weights: Mapping[str, float] = field(default_factory=dict)
    """Learned weight per term name. A missing term has weight 1, or 0 if in LEARNED_TERMS."""
    nationalities: IndexArray = field(default_factory=lambda: np.empty((0, 2), np.int32))
    """(artist index, nationality code) rows."""
    excluded_pairs: IndexArray = field(default_factory=lambda: np.empty((0, 2), np.int32))
    """(influenced, source) artist indices that are never suggested."""

    def build_candidate_mask(self, artists: IndexArray) -> Mask:
        """Return a mask of sources that satisfy the time rule and have an evidence pair."""
        allowed = self.active_periods.build_time_rule_mask(
            artists
        ) & self.active_periods.build_evidence_mask(artists)
        for embeddings in self.embeddings_by_lens.values():
            allowed &= (embeddings.work_counts > 0) & (embeddings.work_counts[artists, None] > 0)
        for influenced, source in self.excluded_pairs[np.isin(self.excluded_pairs[:, 0], artists)]:
            allowed[artists == influenced, source] = False
        return allowed

    def get_weight(self, name: str) -> float:
        """Return the learned weight of the term `name`, or else its default."""
        return self.weights.get(name, float(name not in LEARNED_TERMS))

    def compute_score_parts(
        self, artists: IndexArray, similarities: Similarities | None = None
    ) -> ScoreParts:
        return {
            name: self.get_weight(name) * term
            for name, term in self.compute_terms(artists, similarities).items()
            if name in self.weights or name not in LEARNED_TERMS
        }

    def compute_terms(
        self, artists: IndexArray, similarities: Similarities | None = None
    ) -> ScoreParts:
        """Return every term before its weight, computing `similarities` unless they are given."""
        similarities = similarities or {
            lens: embeddings.compute_cosine_similarity(self.q, artists)
            for lens, embeddings in self.embeddings_by_lens.items()
        }
        visual_terms = {lens: self._scale_similarity(s) for lens, s in similarities.items()}
        periods = self.active_periods
        terms = visual_terms | {"seniority": periods.map_birth_gaps(compute_seniority, artists)}
        if len(self.nationalities):
            terms["nationality"] = NATIONALITY_WEIGHT * compute_shared_rarity(
                self.nationalities, artists, len(periods.born)
            )
        if self.citation_features:
            birth_gaps = periods.compute_birth_gaps(artists)
            terms["recency"] = periods.map_birth_gaps(compute_recency, artists)
            terms |= self.citation_features.compute_terms(
                artists, sum(visual_terms.values(), np.zeros_like(birth_gaps)), birth_gaps
            )
        return terms

    def bootstrap_scores(self, artist: int, sources: IndexArray, parts: ScoreParts) -> FloatArray:
        """Return one row of scores for `sources` per bootstrap sample, given their `parts`."""
        resampled_parts = {
            lens: self.get_weight(lens)
            * self._scale_similarity(
                embeddings.bootstrap_cosine_similarity(self.q, artist, sources)
            )
            for lens, embeddings in self.embeddings_by_lens.items()
        }
        return sum_score_parts(parts | resampled_parts)

    def restrict_to_lens(self, lens: str, embeddings: ArtistEmbeddings) -> Ranker:
        """Return a copy of this ranker that assigns all visual weight to `lens`."""
        weight = float(np.mean([self.get_weight(name) for name in self.embeddings_by_lens]))
        return replace(
            self, embeddings_by_lens={lens: embeddings}, weights={**self.weights, lens: weight}
        )

    def _scale_similarity(self, cosine_similarity: FloatArray) -> FloatArray:
        return (cosine_similarity - WEAK_SIMILARITY_THRESHOLD) * (
            VISUAL_WEIGHT / len(self.embeddings_by_lens)
        )


class PublishedRanker(Ranker):
    """Saleh et al.: ranks only by percentile distance under a single lens."""

    def compute_score_parts(
        self, artists: IndexArray, similarities: Similarities | None = None
    ) -> ScoreParts:
        ((lens, embeddings),) = self.embeddings_by_lens.items()
        # A match is weak unless its distance is one standard deviation below the mean.
        return {
            lens: -compute_z_scores(
                compute_percentile_distances(embeddings, self.q, artists), artists
            )
            - 1
        }

    def bootstrap_scores(self, artist: int, sources: IndexArray, parts: ScoreParts) -> FloatArray:
        (embeddings,) = self.embeddings_by_lens.values()
        return -bootstrap_distances(embeddings, self.q, artist, sources)


def compute_seniority(birth_gaps: FloatArray) -> FloatArray:
    """Return the log of a logistic step at SENIORITY_YEARS. An unknown gap gets its midpoint."""
    filled_gaps = np.nan_to_num(birth_gaps, nan=SENIORITY_YEARS)
    seniority: FloatArray = -np.logaddexp(0, 1 - filled_gaps / SENIORITY_YEARS)
    return seniority


def compute_recency(birth_gaps: FloatArray) -> FloatArray:
    """Return a penalty that grows slowly with the gap. An unknown gap has none."""
    recency: FloatArray = -np.log1p(np.nan_to_num(birth_gaps).clip(min=0) / RECENCY_YEARS)
    return recency


def sum_score_parts(parts: ScoreParts) -> FloatArray:
    return sum(parts.values(), np.zeros((), np.float32))


def compute_z_scores(distances: FloatArray, artists: IndexArray) -> FloatArray:
    """Standardize each row of `distances`, excluding the artist's own column and NaN entries."""
    is_other = ~np.isnan(distances)
    is_other[np.arange(len(artists)), artists] = False
    count = is_other.sum(axis=1, keepdims=True).clip(min=1)
    offsets = distances - distances.sum(axis=1, keepdims=True, where=is_other) / count
    deviation = np.sqrt((offsets**2).sum(axis=1, keepdims=True, where=is_other) / count)
    scores: FloatArray = offsets / deviation.clip(min=1e-6)
    return scores
