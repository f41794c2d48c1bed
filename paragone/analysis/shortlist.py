"""Score only the most promising sources exactly, when there are thousands of artists.

A similarity compares each work of an artist with a source, so its cost is paintings times artists.
An estimate from the mean of the works costs artists times artists, and selects the shortlist.
"""

import numpy as np

from paragone.analysis.array_types import IndexArray, Mask
from paragone.analysis.rankers import Ranker, ScoreParts, sum_score_parts

MAX_EXACT_ARTISTS = 2000
SHORTLIST_SIZE = 200


def score_shortlist(
    ranker: Ranker, artists: IndexArray, candidates: Mask
) -> tuple[ScoreParts, Mask]:
    """Return `ranker.compute_score_parts(artists)`, and the `candidates` for which it is exact.

    Only the similarities are estimated, so the shortlist takes every other part into account.
    """
    estimates = {
        lens: embeddings.estimate_cosine_similarity(artists)
        for lens, embeddings in ranker.embeddings_by_lens.items()
    }
    scores = sum_score_parts(ranker.compute_score_parts(artists, estimates))
    costs = np.where(candidates, -scores, np.inf)
    last_rank = min(SHORTLIST_SIZE, costs.shape[1]) - 1
    shortlist = candidates & (costs <= np.partition(costs, last_rank)[:, last_rank, None])

    is_needed = shortlist.copy()
    if ranker.citation_features:
        # The score of any source depends on the similarity to each artist with documented sources.
        is_needed[:, ranker.citation_features.documented_artists] = True
    similarities = {
        lens: np.where(
            is_needed,
            embeddings.compute_cosine_similarity(ranker.q, artists, is_needed),
            estimates[lens],
        )
        for lens, embeddings in ranker.embeddings_by_lens.items()
    }
    return ranker.compute_score_parts(artists, similarities), shortlist
