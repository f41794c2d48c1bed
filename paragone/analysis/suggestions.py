"""Build each artist's top influence suggestions, with score parts, stability and caveats."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from itertools import compress

import numpy as np

from paragone.analysis.array_types import IndexArray
from paragone.analysis.rankers import Ranker, ScoreParts, sum_score_parts
from paragone.analysis.shortlist import score_shortlist
from paragone.model.graph import Caveat, Suggestion
from paragone.model.ranking import Ranking

MAX_SUGGESTIONS = 25
FEW_WORKS_THRESHOLD = 5
STABILITY_TOP_K = 5


def suggest_influences(
    ranker: Ranker, artists: IndexArray, artist_ids: Sequence[str], *, use_shortlist: bool = False
) -> Iterator[Suggestion]:
    """Yield suggestions ordered by artist, then rank, excluding the ranker's training pairs."""
    candidates = ranker.build_candidate_mask(artists)
    if ranker.citation_features:
        candidates &= ranker.citation_features.build_source_matrix(artists) == 0
    if use_shortlist:
        parts, candidates = score_shortlist(ranker, artists, candidates)
    else:
        parts = ranker.compute_score_parts(artists)
    scores = sum_score_parts(parts)
    for row in np.flatnonzero(candidates.any(axis=1)):
        sources = np.flatnonzero(candidates[row])
        top_sources = sources[np.argsort(-scores[row, sources], kind="stable")[:MAX_SUGGESTIONS]]
        top_parts = {name: part[row, top_sources] for name, part in parts.items()}
        yield from _build_suggestions(ranker, int(artists[row]), top_sources, top_parts, artist_ids)


def rank_source(
    ranker: Ranker, artist: int, source: int, artist_ids: Sequence[str]
) -> Ranking | None:
    """Rank `source` among all possible sources of `artist`; None if it is not one of them."""
    artists = np.array([artist])
    if not (is_candidate := ranker.build_candidate_mask(artists)[0])[source]:
        return None
    parts = {name: part[0] for name, part in ranker.compute_score_parts(artists).items()}
    sources = np.flatnonzero(is_candidate)
    sources = sources[np.argsort(-sum_score_parts(parts)[sources], kind="stable")]
    rank = sources.tolist().index(source) + 1
    top_sources = sources[:MAX_SUGGESTIONS]
    if rank > MAX_SUGGESTIONS:
        top_sources = np.append(top_sources, source)
    top_parts = {name: part[top_sources] for name, part in parts.items()}
    suggestions = list(_build_suggestions(ranker, artist, top_sources, top_parts, artist_ids))
    suggestion = replace(suggestions[min(rank, len(suggestions)) - 1], rank=rank)
    return Ranking(**asdict(suggestion), candidate_count=len(sources))


def _build_suggestions(
    ranker: Ranker, artist: int, sources: IndexArray, parts: ScoreParts, artist_ids: Sequence[str]
) -> Iterator[Suggestion]:
    ranks = (-ranker.bootstrap_scores(artist, sources, parts)).argsort(kind="stable").argsort()
    stabilities = (ranks < STABILITY_TOP_K).mean(axis=0).tolist()
    scores = np.exp(-np.logaddexp(0, -sum_score_parts(parts).astype(float))).tolist()
    work_counts = next(iter(ranker.embeddings_by_lens.values())).work_counts
    is_undated = ranker.active_periods.is_undated
    caveats = {
        Caveat.FEW_WORKS: np.minimum(work_counts[sources], work_counts[artist])
        < FEW_WORKS_THRESHOLD,
        Caveat.WEAK_MATCH: sum_score_parts(
            {lens: parts[lens] for lens in ranker.embeddings_by_lens}
        )
        <= 0,
        Caveat.UNDATED: is_undated[sources] | is_undated[artist],
    }
    part_values = {name: part.tolist() for name, part in parts.items()}
    caveat_rows = np.array(list(caveats.values())).T.tolist()
    for index, source in enumerate(sources.tolist()):
        yield Suggestion(
            influenced=artist_ids[artist],
            influencer=artist_ids[source],
            rank=index + 1,
            score=scores[index],
            parts={name: round(values[index], 4) for name, values in part_values.items()},
            stability=stabilities[index],
            caveats=tuple(compress(caveats, caveat_rows[index])),
        )
