import numpy as np

from paragone.analysis import approximate_neighbours
from paragone.analysis.array_types import MISSING_INDEX
from paragone.analysis.neighbours import find_nearest_neighbours


def run_both_searches(monkeypatch, probe_count):
    monkeypatch.setattr(approximate_neighbours, "CELL_SIZE", 100)
    monkeypatch.setattr(approximate_neighbours, "PROBE_COUNT", probe_count)
    rng = np.random.default_rng(0)
    artists, is_visible = rng.integers(MISSING_INDEX, 100, 3000), rng.random(3000) < 0.9
    vectors = (rng.normal(size=(100, 6))[artists] + rng.normal(size=(3000, 6))).astype(np.float32)
    approximate = approximate_neighbours.find_approximate_neighbours(
        vectors, 3, artists, is_visible
    )
    return approximate, find_nearest_neighbours(
        vectors, 3, artists=artists, candidate_mask=is_visible
    )


def test_probing_all_cells_matches_exact_search(monkeypatch):
    np.testing.assert_equal(*run_both_searches(monkeypatch, 30))


def test_probing_20_percent_of_cells_has_recall_above_95_percent(monkeypatch):
    (_, distances), (_, exact_distances) = run_both_searches(monkeypatch, 6)
    assert (distances >= exact_distances).all()
    assert 0.95 < (distances == exact_distances).mean() < 1
