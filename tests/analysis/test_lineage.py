from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from paragone.analysis import lineage
from paragone.analysis.array_types import MISSING_INDEX
from paragone.analysis.lineage import DISTANCE_EXPONENT, ChainSearch


def compute_cost(vectors, chain):
    return (np.linalg.norm(np.diff(vectors[chain], axis=0), axis=1) ** DISTANCE_EXPONENT).sum()


@given(seed=st.integers(0, 10_000), max_steps=st.integers(1, 4))
def test_chain_is_the_cheapest_of_all_valid_chains(seed, max_steps):
    rng, count = np.random.default_rng(seed), 10
    earliest = np.array([0, *np.sort(rng.integers(0, 30, count - 2)), 31], float)
    years = np.column_stack([earliest, earliest + rng.integers(0, 4, count)])
    years[rng.integers(1, count - 1)] = np.nan
    vectors, artists = rng.normal(size=(count, 3)), rng.integers(MISSING_INDEX, 3, count)
    is_one_career = artists[0] == artists[-1] != MISSING_INDEX

    def is_valid(chain):
        return all(
            years[one, 1] < years[other, 0]
            and (is_one_career or artists[one] != artists[other] or artists[one] == MISSING_INDEX)
            for one, other in pairwise(chain)
        )

    eligible_rows = np.delete(np.arange(count), 4)
    chains = [
        [0, *middle, count - 1]
        for size in range(max_steps)
        for middle in combinations(eligible_rows[1:-1].tolist(), size)
    ]
    chain = ChainSearch(vectors, years, artists, 0, count - 1, max_steps).find_chain(eligible_rows)
    assert chain in chains and is_valid(chain)
    costs = [compute_cost(vectors, other) for other in filter(is_valid, chains)]
    assert compute_cost(vectors, chain) == pytest.approx(min(costs))


def test_planted_chain_is_found_among_more_works_than_are_searched_exactly(monkeypatch):
    monkeypatch.setattr(lineage, "MAX_CANDIDATES", 100)
    rng, count = np.random.default_rng(0), 5000
    vectors, years = rng.normal(size=(count, 32)), rng.integers(1501, 1900, count).astype(float)
    vectors[:5] = np.linspace(vectors[0], vectors[4], 5) + rng.normal(0, 0.2, (5, 32))
    years[:5] = 1500, 1600, 1700, 1800, 1900
    search = ChainSearch(vectors, np.column_stack([years, years]), np.arange(count), 0, 4, 4)
    assert search.find_chain(np.arange(count)) == [0, 1, 2, 3, 4]
