import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeRegressor
from sklearn.utils.estimator_checks import check_estimator

from paragone.analysis import metric_learning
from paragone.analysis.metric_learning import METRIC_LEARNERS, Metric, learn_metric
from paragone.analysis.metric_learning.boostmetric import BoostMetric
from paragone.analysis.metric_learning.gb_lmnn import GradientBoostedLMNN, build_tree_metric
from paragone.analysis.metric_learning.lmnn import LMNN
from paragone.errors import InputError


def make_noisy_dataset(size, seed):
    """Make three styles separable by two columns, plus six high-variance noise columns."""
    rng = np.random.default_rng(seed)
    styles = np.arange(size) % 3
    signal = np.array([[0, 0], [1, 0], [0, 1]])[styles] + rng.normal(0, 0.15, (size, 2))
    return np.c_[signal, rng.normal(0, 3, (size, 6))], styles


def make_checkerboard_dataset(size, seed):
    """Make two styles in a four-dimensional checkerboard pattern."""
    rng = np.random.default_rng(seed)
    points = rng.uniform(0, 1, (size, 4))
    return points, (points > 0.5).sum(axis=1) % 2


def compute_knn_accuracy(transform, make_dataset, size):
    (train, train_labels), (test, test_labels) = make_dataset(size, 1), make_dataset(1000, 2)
    return (
        KNeighborsClassifier(3)
        .fit(transform(train), train_labels)
        .score(transform(test), test_labels)
    )


@pytest.mark.parametrize("name", METRIC_LEARNERS)
def test_learner_separates_styles_despite_noise_features(name):
    metric = learn_metric(name, *make_noisy_dataset(300, 1))
    assert compute_knn_accuracy(np.asarray, make_noisy_dataset, 300) < 0.55
    assert compute_knn_accuracy(metric.map_features, make_noisy_dataset, 300) > 0.97


@pytest.mark.parametrize("learner", [LMNN(), BoostMetric()])
def test_linear_learner_assigns_near_zero_weight_to_noise(learner):
    weights = np.square(learner.fit(*make_noisy_dataset(300, 1)).metric_.linear).sum(axis=1)
    assert weights[2:].max() < weights[:2].min() / 25


def test_only_boosted_trees_solve_nonlinear_dataset():
    accuracy = {
        name: compute_knn_accuracy(
            learn_metric(name, *make_checkerboard_dataset(400, 1)).map_features,
            make_checkerboard_dataset,
            400,
        )
        for name in METRIC_LEARNERS
    }
    assert max(accuracy["lmnn"], accuracy["boostmetric"]) < 0.85, accuracy
    assert accuracy["gb-lmnn"] > 0.9, accuracy


def test_stored_trees_match_scikit_learn_predictions():
    rng = np.random.default_rng(0)
    points, test_points = rng.normal(size=(2, 200, 3)).astype(np.float32)
    trees = [
        DecisionTreeRegressor(max_depth=depth).fit(points, rng.normal(size=(200, 3)))
        for depth in (1, 5, 3)
    ]
    expected = test_points + sum(tree.predict(test_points) for tree in trees)
    assert build_tree_metric(np.eye(3), trees).map_features(test_points) == pytest.approx(
        expected, abs=1e-5
    )


def test_stored_metric_is_applied_without_pickle_or_scikit_learn(tmp_path):
    points, styles = make_checkerboard_dataset(100, 1)
    metric = learn_metric("gb-lmnn", points, styles)
    np.savez(tmp_path / "metric.npz", **metric.to_arrays())
    script = """
import sys, numpy as np
from paragone.analysis.metric_learning import Metric
np.save("mapped.npy", Metric(**np.load("metric.npz")).map_features(np.full((1, 4), 0.3)))
assert "sklearn" not in sys.modules and "scipy" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)
    assert len(metric.shifts)
    assert np.array_equal(
        np.load(tmp_path / "mapped.npy"), metric.map_features(np.full((1, 4), 0.3))
    )


@pytest.mark.parametrize("name", METRIC_LEARNERS)
def test_training_is_deterministic(name):
    points, styles = make_checkerboard_dataset(60, 1)
    first, second = (learn_metric(name, points, styles) for _ in range(2))
    assert np.array_equal(first.map_features(points), second.map_features(points))


@pytest.mark.parametrize("name", METRIC_LEARNERS)
@settings(max_examples=15)
@given(
    rare=st.lists(st.sampled_from(["a", "c", "d", None]), max_size=5),
    width=st.integers(1, 4),
    spread=st.sampled_from([0, 1e-4, 1, 1e4]),
)
def test_degenerate_inputs_produce_finite_vectors(name, rare, width, spread):
    styles = ["a", "a", "b", "b", *rare]
    points = np.random.default_rng(0).normal(0, spread, (len(styles), width))
    mapped = learn_metric(name, points, styles).map_features(points)
    assert mapped.shape == points.shape
    assert np.isfinite(mapped).all()


def test_unlabelled_paintings_do_not_affect_metric():
    points, styles = make_noisy_dataset(60, 1)
    labelled_only = learn_metric("lmnn", points, styles)
    with_unlabelled = learn_metric("lmnn", np.r_[points, points[:9] * 7], [*styles, *[None] * 9])
    assert np.array_equal(labelled_only.linear, with_unlabelled.linear)


def test_large_collection_is_sampled_uniformly(monkeypatch):
    monkeypatch.setattr(metric_learning, "MAX_TRAINING_EXAMPLES", 150)
    points, styles = make_noisy_dataset(900, 1)
    order = np.argsort(styles)
    metric = learn_metric("lmnn", points[order], styles[order])
    assert compute_knn_accuracy(metric.map_features, make_noisy_dataset, 300) > 0.95


@pytest.mark.parametrize(
    ("styles", "expected_message"),
    [([None] * 4, "no style labels"), (list("aaab"), "too few style labels")],
)
def test_insufficient_style_labels_raise_input_error(styles, expected_message):
    with pytest.raises(InputError, match=f"has {expected_message}"):
        learn_metric("lmnn", np.eye(4), styles)


def test_metric_without_trees_is_linear():
    assert Metric(np.array([[2.0], [1.0]])).map_features(np.array([[1, 3]])).tolist() == [[5]]


@pytest.mark.parametrize(
    "learner", [LMNN(max_iter=3), GradientBoostedLMNN(n_trees=2), BoostMetric(max_iter=3)], ids=repr
)
def test_learner_passes_scikit_learn_estimator_checks(learner):
    check_estimator(learner, on_skip=None)
