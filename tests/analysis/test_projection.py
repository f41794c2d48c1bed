import io
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from scipy.spatial.distance import pdist

from paragone.analysis.array_types import MISSING_INDEX
from paragone.analysis.projection import Projection
from paragone.analysis.projection_fitting import fit_projection
from paragone.errors import InputError
from paragone.lenses import LENSES, Lens, get_lens
from tests.analysis.synthetic_data import SyntheticCollection


def fit_named_lens(name, features, artists=None, styles=None):
    count = len(features["subject"])
    artists = np.full(count, MISSING_INDEX) if artists is None else artists
    return fit_projection(get_lens(name), features, artists, styles or [None] * count)


def make_features(count):
    collection = SyntheticCollection()
    for _ in range(count):
        collection.add_painting()
    return collection.features


def test_pca_lens_preserves_distances_in_small_collection():
    features = make_features(20)
    vectors = fit_named_lens("vgg16", features).transform(features)
    assert vectors.shape == (20, LENSES["vgg16"].dimensions)
    np.testing.assert_allclose(pdist(vectors), pdist(features["vgg16"]), rtol=1e-4)


def test_whitening_reduces_within_artist_variance():
    rng = np.random.default_rng(0)
    artists = np.repeat([0, 1], 100)
    features = {"subject": np.column_stack([artists, rng.normal(0, 5, 200)]).astype(np.float32)}

    def compute_signal_to_noise(projection):
        return np.divide(*np.linalg.norm(projection.matrix, axis=1))

    assert compute_signal_to_noise(fit_named_lens("subject", features)) == pytest.approx(1)
    assert compute_signal_to_noise(fit_named_lens("subject", features, artists)) > 2


def test_sharpening_keeps_low_variance_discriminant_axis():
    rng = np.random.default_rng(0)
    artists = np.repeat([0, 1], 100)
    rows = np.column_stack([0.5 * artists, rng.normal(0, 0.35, 200)]).astype(np.float32)
    base_lens = Lens(name="plain", description="", features=("subject",), dimensions=1)

    def find_dominant_axis(lens):
        return np.abs(fit_projection(lens, {"subject": rows}, artists, ()).matrix).argmax()

    assert find_dominant_axis(base_lens) == 1
    assert find_dominant_axis(replace(base_lens, sharpened=True)) == 0


@pytest.mark.parametrize("name", ["blend", "vgg16", "gist-hog+gb-lmnn"])
def test_projection_round_trips_without_pickle_and_is_batch_independent(name):
    features = make_features(40)
    projection = fit_named_lens(name, features, np.arange(40) % 5, ["Baroque", "Cubism"] * 20)
    np.savez(file := io.BytesIO(), **projection.to_arrays())
    loaded = Projection.from_arrays(np.load(io.BytesIO(file.getvalue())))
    single_vector = loaded.transform({feature: rows[7:8] for feature, rows in features.items()})
    np.testing.assert_allclose(single_vector[0], projection.transform(features)[7], atol=1e-4)
    assert single_vector.any()


@pytest.mark.parametrize("count", [1, 2, 5])
def test_identical_images_produce_finite_vectors(count):
    features = {name: rows.repeat(count, axis=0) for name, rows in make_features(1).items()}
    assert np.isfinite(
        fit_named_lens("blend", features, np.zeros(count, int)).transform(features)
    ).all()


def test_metric_without_style_labels_raises_input_error():
    with pytest.raises(InputError, match="no style labels"):
        fit_named_lens("hog+lmnn", make_features(10))


def test_query_modules_do_not_import_scikit_learn_or_scipy():
    script = (
        "import sys, paragone.analysis.influence_model, paragone.analysis.projection;"
        "sys.exit(bool({'sklearn', 'scipy'} & sys.modules.keys()))"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
