"""Probabilities of artists: whether any candidate painted a work, and if so which."""

from dataclasses import dataclass

import numpy as np

from paragone.analysis.array_types import MISSING_INDEX, FloatArray, IndexArray
from paragone.analysis.origin.candidates import Candidates
from paragone.analysis.origin.logit import compute_log_probabilities, fit_logit

ABSENT_ARTIST_PRIOR = 1 / 12
"""The assumed share of works by absent artists, besides the share of artists' only works."""

# (mean, standard deviation) per weight. They matter only in a collection of few works.
_CHOICE_PRIOR = np.array([(10, 5), (5, 5), (-5, 5), (0, 0.3), (3, 3), (0, 1)])
_PRESENCE_PRIOR = np.array(
    [(8, 5), (4, 5), (-4, 5), (0, 0.3), (3, 3), (0, 10), (-0.3, 0.3), (-1, 3)]
)


@dataclass(frozen=True)
class ArtistModel:
    choice_weights: FloatArray
    presence_weights: FloatArray

    @classmethod
    def fit(cls, present: Candidates, absent: Candidates, true_artists: IndexArray) -> ArtistModel:
        """Fit to held-out works, compared with (`present`) and without the rest of their oeuvre."""
        is_correct = present.artists == true_artists[:, None]
        is_found = is_correct.any(axis=1)
        choice_weights = fit_logit(
            present.terms[is_found],
            present.artists[is_found] != MISSING_INDEX,
            is_correct[is_found].argmax(axis=1),
            np.ones(is_found.sum()),
            _CHOICE_PRIOR,
        )
        terms = _build_presence_terms(Candidates.concatenate([present, absent]), choice_weights)
        presence_weights = fit_logit(
            terms,
            np.ones(terms.shape[:2], bool),
            np.concatenate([is_found, np.zeros_like(is_found)]).astype(int),
            np.repeat([1 - ABSENT_ARTIST_PRIOR, ABSENT_ARTIST_PRIOR], len(true_artists)),
            _PRESENCE_PRIOR,
        )
        return cls(choice_weights, presence_weights)

    def compute_probabilities(self, candidates: Candidates) -> FloatArray:
        """Return each candidate's probability. The rest of a row belongs to other artists."""
        terms = _build_presence_terms(candidates, self.choice_weights)
        log_presence = compute_log_probabilities(terms @ self.presence_weights)[:, 1:]
        log_choices = compute_log_probabilities(_compute_logits(candidates, self.choice_weights))
        probabilities: FloatArray = np.exp(log_presence + log_choices)
        return probabilities


def _compute_logits(candidates: Candidates, choice_weights: FloatArray) -> FloatArray:
    return np.where(candidates.artists == MISSING_INDEX, -np.inf, candidates.terms @ choice_weights)


def _build_presence_terms(candidates: Candidates, choice_weights: FloatArray) -> FloatArray:
    """Return terms for two options: zeros for "another artist", then those of "a candidate".

    The latter are the best candidate's terms, the pooled logit of its rivals, and a constant.
    """
    logits = _compute_logits(candidates, choice_weights)
    best = np.arange(len(logits)), logits.argmax(axis=1)
    logits[best] = -np.inf
    rival_logits = np.nan_to_num(np.logaddexp.reduce(logits, axis=1), neginf=0)
    terms = np.column_stack([candidates.terms[best], rival_logits, np.ones(len(logits))])
    return np.stack([np.zeros_like(terms), terms], axis=1)
