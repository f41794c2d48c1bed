"""Train a ranker's term weights on documented influences."""

from dataclasses import replace

import numpy as np

from paragone.analysis.array_types import FloatArray, IndexArray
from paragone.analysis.citation_features import CitationFeatures
from paragone.analysis.rankers import Ranker

MIN_TRAINING_PAIRS = 20
MAX_TRAINING_ARTISTS = 500


def train_ranker(ranker: Ranker, pairs: IndexArray) -> Ranker:
    """Fit a conditional logit that predicts the documented `pairs` among each artist's candidates.

    A unit Gaussian prior centred on the default weights limits overfitting when `pairs` is small.
    """
    from scipy.optimize import minimize
    from scipy.special import log_softmax

    citation_features = CitationFeatures(pairs, len(ranker.active_periods.born))
    artists = np.random.default_rng(0).permutation(citation_features.documented_artists)[
        :MAX_TRAINING_ARTISTS
    ]
    artists = artists[ranker.build_candidate_mask(artists).any(axis=1)]
    candidate_mask = ranker.build_candidate_mask(artists)
    documented = citation_features.build_source_matrix(artists) * candidate_mask
    ranker = replace(ranker, citation_features=citation_features, weights={})
    parts = ranker.compute_terms(artists)
    terms = np.nan_to_num(np.stack(list(parts.values()), dtype=np.float64))
    prior = np.array([ranker.get_weight(name) for name in parts])

    def compute_loss(weights: FloatArray) -> tuple[float, FloatArray]:
        log_probabilities = log_softmax(
            np.where(candidate_mask, np.tensordot(weights, terms, 1), -1e9), axis=1
        )
        residuals = np.exp(log_probabilities) * documented.sum(axis=1, keepdims=True) - documented
        prior_offset = weights - prior
        loss = prior_offset @ prior_offset / 2 - (documented * log_probabilities).sum()
        return loss, prior_offset + np.tensordot(terms, residuals, 2)

    # Weights are non-negative: higher similarity or more followers must never lower a score.
    result = minimize(compute_loss, prior, jac=True, bounds=[(0, None)] * len(prior))
    return replace(ranker, weights=dict(zip(parts, result.x.round(3).tolist(), strict=True)))
