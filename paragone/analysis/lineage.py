"""Find a chronological chain of similar paintings from one work to another."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from paragone.analysis.array_types import MISSING_INDEX, FloatArray, IndexArray
from paragone.analysis.neighbours import augment_queries, augment_targets

DISTANCE_EXPONENT = 4
"""A step costs its distance to this power. Distances vary little in 128 dimensions, so with an
exponent of 2 the direct step would nearly always be the cheapest chain."""
MAX_CANDIDATES = 2000
"""The most works among which a chain is found exactly, which takes quadratic time."""
_REFINEMENT_ROUNDS = 2


@dataclass(frozen=True)
class ChainSearch:
    """A search from the row `start` to the row `end`, which must be certainly later.

    Each step leads to a work that is certainly later. It also leads to another artist, unless both
    ends are by one artist: otherwise most steps would be between works of one hand.
    """

    vectors: FloatArray
    years: FloatArray
    """Columns (earliest, latest) per painting."""
    artists: IndexArray
    start: int
    end: int
    max_steps: int

    def find_chain(self, eligible_rows: IndexArray) -> list[int]:
        """Return the rows of the cheapest chain through `eligible_rows`, with both ends.

        Among too many rows, search those near the line between the ends, and then repeatedly those
        near the best chain so far.
        """
        earliest, latest = self.years[eligible_rows].T
        rows = eligible_rows[
            (earliest > self.years[self.start, 1]) & (latest < self.years[self.end, 0])
        ]
        if len(rows) <= MAX_CANDIDATES:
            return self.find_exact_chain(rows)
        start, end = self.vectors[self.start], self.vectors[self.end]
        line = np.stack([start, (start + end) / 2, end])
        chain = self.find_exact_chain(self._select_nearest(rows, line))
        for _ in range(_REFINEMENT_ROUNDS):
            # Each work of the chain is its own nearest row, so the cost cannot rise.
            chain = self.find_exact_chain(self._select_nearest(rows, self.vectors[chain]))
        return chain

    def find_exact_chain(self, candidates: IndexArray) -> list[int]:
        """Run `max_steps` rounds of Bellman-Ford on the complete graph of `candidates`."""
        rows = np.array([self.start, *candidates, self.end])
        costs = self._compute_step_costs(rows)
        costs[0, 0] = 0  # Staying at the start is free, so a chain may have fewer steps.
        totals, predecessors = costs[:, 0], []
        for _ in range(self.max_steps - 1):
            sums = costs + totals
            predecessors.append(sums.argmin(axis=1))
            totals = sums[np.arange(len(rows)), predecessors[-1]]
        chain = [len(rows) - 1]
        for step_predecessors in reversed(predecessors):
            chain.append(int(step_predecessors[chain[-1]]))
        return [self.start, *(int(rows[index]) for index in reversed(chain) if index)]

    def _compute_step_costs(self, rows: IndexArray) -> FloatArray:
        """Return at [i, j] the cost of the step from `rows[j]` to `rows[i]`; inf if forbidden."""
        vectors, artists = self.vectors[rows], self.artists[rows]
        squared_distances = augment_queries(vectors) @ augment_targets(vectors).T
        is_allowed = self.years[rows, :1] > self.years[rows, 1]
        if artists[0] != artists[-1] or artists[0] == MISSING_INDEX:
            is_allowed &= (artists[:, None] != artists) | (artists == MISSING_INDEX)
        costs: FloatArray = squared_distances ** (DISTANCE_EXPONENT // 2)
        costs[~is_allowed] = np.inf
        return costs

    def _select_nearest(self, rows: IndexArray, points: FloatArray) -> IndexArray:
        """Return at most MAX_CANDIDATES of `rows`: an equal number nearest to each of `points`."""
        # The squared distance, less a constant for each point.
        distances = (self._squared_norms - 2 * points @ self.vectors.T)[:, rows]
        count = MAX_CANDIDATES // len(points)
        return np.unique(rows[distances.argpartition(count)[:, :count]])

    @cached_property
    def _squared_norms(self) -> FloatArray:
        squared_norms: FloatArray = np.vecdot(self.vectors, self.vectors)
        return squared_norms
