"""A conditional logit: each row chooses one option, with logits that are linear in its terms."""

import numpy as np

from paragone.analysis.array_types import FloatArray, IndexArray, Mask


def compute_log_probabilities(logits: FloatArray) -> FloatArray:
    """Normalize each row of `logits`, which needs at least one finite value."""
    log_probabilities: FloatArray = logits - np.logaddexp.reduce(logits, axis=1, keepdims=True)
    return log_probabilities


def fit_logit(
    terms: FloatArray,
    is_option: Mask,
    choices: IndexArray,
    row_weights: FloatArray,
    prior: FloatArray,
) -> FloatArray:
    """Return the most probable weights, given each row's chosen option in `choices`.

    `terms` has shape (row_count, option_count, term_count). `prior` has one row per term: the mean
    and standard deviation of a Gaussian.
    """
    from scipy.optimize import minimize

    means, deviations = prior.T
    # Optimize the offsets from the prior in standard deviations, which have similar scales.
    prior_logits = np.where(is_option, terms @ means, -np.inf)
    scaled_terms = terms * deviations
    is_chosen = np.arange(is_option.shape[1]) == choices[:, None]

    def compute_loss(offsets: FloatArray) -> tuple[float, FloatArray]:
        log_probabilities = compute_log_probabilities(prior_logits + scaled_terms @ offsets)
        residuals = (np.exp(log_probabilities) - is_chosen) * row_weights[:, None]
        loss = offsets @ offsets / 2 - row_weights @ log_probabilities[is_chosen]
        return loss, offsets + np.tensordot(residuals, scaled_terms)

    weights: FloatArray = means + deviations * minimize(compute_loss, 0 * means, jac=True).x
    return weights
