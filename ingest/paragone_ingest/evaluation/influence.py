"""Compute each ranker's recall of documented influences, and paired differences in recall."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from paragone.analysis.array_types import FloatArray, IndexArray
from paragone.analysis.influence_model import InfluenceModel
from paragone.analysis.ranker_training import MIN_TRAINING_PAIRS
from paragone.analysis.ranking_baselines import Rankings
from paragone.analysis.recall_metrics import Estimate, compute_hits, estimate_recall
from paragone.progress import Progress

K_VALUES = (5, 10, 15, 20, 25)
Q_VALUES = (1, 10, 50, 90, 99)
SHUFFLE_COUNT = 10

CHANCE, DATES, DATE_TERMS = "chance", "dates alone", "date terms alone"
PRESET, SHUFFLED = "preset", "preset, pictures shuffled"
LEARNED, WITHOUT_IMAGES = "learned", "learned without pictures"
DISTANCE, WITH_DATES = "distance", "distance with dates"


@dataclass(frozen=True)
class RankerSpec:
    method: str
    lens: str | None = None
    q: float | None = None

    def __str__(self) -> str:
        if self.lens is None:
            return self.method
        return f"{self.lens}, q={self.q:g}" + (", with dates" if self.method == WITH_DATES else "")


@dataclass(frozen=True)
class Recall:
    ranker: RankerSpec
    at: dict[int, Estimate]


@dataclass(frozen=True)
class Gain:
    """Recall of `ranker` minus recall of `over`, on the same pairs and bootstrap resamples."""

    ranker: RankerSpec
    over: RankerSpec
    at: dict[int, Estimate]


@dataclass(frozen=True, kw_only=True)
class InfluenceScores:
    pairs: int
    influenced_artists: int
    impossible_pairs: int
    """Number of pairs that no ranker is allowed to suggest. They count as misses."""
    q: float
    """The preset's percentile, at which the lenses are compared."""
    recalls: list[Recall]
    gains: list[Gain]


def score_influence(
    model: InfluenceModel, pairs: IndexArray, progress: Progress
) -> InfluenceScores:
    rankings, preset = Rankings(model), model.preset
    hits: dict[RankerSpec, FloatArray] = {}
    for ranker, score_matrices in _generate_rankings(model, rankings, pairs):
        progress("Ranking influences", len(hits), None)
        hits[ranker] = np.mean(
            [[compute_hits(item, pairs, k) for k in K_VALUES] for item in score_matrices], axis=0
        )

    def compute_recall_by_k(hits_by_k: FloatArray) -> dict[int, Estimate]:
        return {k: estimate_recall(row, pairs) for k, row in zip(K_VALUES, hits_by_k, strict=True)}

    distance_rankers = [RankerSpec(DISTANCE, lens.name, preset.q) for lens in preset.lenses]
    baselines = {
        RankerSpec(PRESET): [*map(RankerSpec, (DATES, DATE_TERMS, SHUFFLED)), *distance_rankers],
        RankerSpec(LEARNED): [RankerSpec(DATES), RankerSpec(WITHOUT_IMAGES), RankerSpec(PRESET)],
        **{
            RankerSpec(WITH_DATES, item.lens, item.q): [RankerSpec(DATES)]
            for item in distance_rankers
        },
    }
    return InfluenceScores(
        pairs=len(pairs),
        influenced_artists=len(set(pairs[:, 0])),
        impossible_pairs=int((~rankings.allowed[*pairs.T]).sum()),
        q=preset.q,
        recalls=[Recall(ranker, compute_recall_by_k(hits[ranker])) for ranker in hits],
        gains=[
            Gain(ranker, baseline, compute_recall_by_k(hits[ranker] - hits[baseline]))
            for ranker in baselines
            if ranker in hits
            for baseline in baselines[ranker]
        ],
    )


def _generate_rankings(
    model: InfluenceModel, rankings: Rankings, pairs: IndexArray
) -> Iterator[tuple[RankerSpec, Iterable[FloatArray]]]:
    """Yield each ranker with one or more score matrices, whose hits are averaged."""
    yield RankerSpec(CHANCE), [np.where(rankings.allowed, 0, -np.inf)]
    yield RankerSpec(DATES), [rankings.rank_by_dates()]
    yield RankerSpec(DATE_TERMS), [rankings.rank_by_date_terms()]
    yield RankerSpec(PRESET), [rankings.rank_with_preset()]
    yield RankerSpec(SHUFFLED), map(rankings.rank_shuffled, range(SHUFFLE_COUNT))
    if len(pairs) >= MIN_TRAINING_PAIRS and not model.preset.as_published:
        yield RankerSpec(LEARNED), [rankings.rank_held_out(pairs)]
        yield RankerSpec(WITHOUT_IMAGES), [rankings.rank_held_out(pairs, use_images=False)]
    preset_q = model.preset.q
    for lens in model.preset.lenses:
        for q in sorted({*Q_VALUES, preset_q}):
            yield RankerSpec(DISTANCE, lens.name, q), [rankings.rank_by_distance(lens.name, q)]
        yield (
            RankerSpec(WITH_DATES, lens.name, preset_q),
            [rankings.rank_by_distance_and_dates(lens.name, preset_q)],
        )
