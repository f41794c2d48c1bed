import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import approx_fprime

from paragone.analysis.metric_learning import triplets
from paragone.analysis.metric_learning.triplets import (
    build_laplacian,
    compute_margin_loss,
    find_style_neighbours,
)

labels = st.lists(st.integers(0, 3), min_size=2, max_size=14).map(np.array)


def make_random_points(styles):
    return np.random.default_rng(len(styles)).normal(size=(len(styles), 3))


def compute_squared_distance(points, i, j):
    return np.square(points[i] - points[j]).sum()


@pytest.fixture(autouse=True, scope="module")
def small_batch_size():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(triplets, "BATCH_SIZE", 4)
        yield


@given(labels, st.booleans())
def test_style_neighbours_match_brute_force(styles, same_style):
    points = make_random_points(styles)
    for i, neighbours in enumerate(find_style_neighbours(points, styles, 3, same_style=same_style)):
        others = [
            j for j in range(len(styles)) if j != i and (styles[j] == styles[i]) == same_style
        ]
        assert set(neighbours) - {i} == set(
            sorted(others, key=lambda j: compute_squared_distance(points, i, j))[:3]
        )


@given(labels)
def test_loss_matches_paper_formula(styles):
    points = make_random_points(styles)
    targets = find_style_neighbours(points, styles, 3, same_style=True)
    pairs = [(i, j) for i, row in enumerate(targets) for j in row if j != i]
    expected = sum(compute_squared_distance(points, i, j) for i, j in pairs) + sum(
        max(
            0,
            1 + compute_squared_distance(points, i, j) - compute_squared_distance(points, i, other),
        )
        for (i, j), other in itertools.product(pairs, range(len(styles)))
        if styles[other] != styles[i]
    )
    assert compute_margin_loss(points, styles, targets)[0] == pytest.approx(expected)


@given(labels)
def test_gradient_matches_finite_differences(styles):
    points = make_random_points(styles)
    targets = find_style_neighbours(points, styles, 3, same_style=True)
    numerical_gradient = approx_fprime(
        points.ravel(),
        lambda flat: compute_margin_loss(flat.reshape(-1, 3), styles, targets)[0],
        1e-7,
    )
    assert compute_margin_loss(points, styles, targets)[1].ravel() == pytest.approx(
        numerical_gradient, abs=1e-4
    )


def test_laplacian_gives_weighted_scatter_of_pairs():
    points = make_random_points(range(4))
    first = np.array([0, 0, 2, 0])
    second = np.array([1, 3, 0, 1])
    weights = np.array([1, -2, 3, 0.5])
    differences = points[first] - points[second]
    scatter = points.T @ (build_laplacian(4, first, second, weights) @ points)
    assert scatter == pytest.approx(differences.T @ (weights[:, None] * differences))
