import numpy as np

from paragone.analysis.array_types import normalize_rows
from paragone.analysis.details import (
    MAX_REGION_COUNT,
    REGION_DIMENSION,
    compute_region_vectors,
    quantize_grid,
)
from paragone.analysis.details.grids import (
    DESCRIPTOR_DIMENSION,
    PatchLabel,
    decode_descriptors,
    get_label_mask,
)
from paragone.vision.patch_encoding import PATCH_COUNT
from tests.analysis.details.synthetic_grids import make_features


def test_decoded_descriptors_keep_their_direction_and_have_unit_norm():
    features = np.random.default_rng(0).standard_normal((20, 20, 256))
    decoded = decode_descriptors(quantize_grid(features))
    cosines = (normalize_rows(decoded) * normalize_rows(features[..., :DESCRIPTOR_DIMENSION])).sum(
        -1
    )
    assert cosines.mean() > 0.93
    assert np.allclose(np.linalg.norm(decoded, axis=-1), 1, atol=0.1)


def test_offset_shared_by_neighbouring_patches_is_mostly_removed():
    features = make_features(0)
    offset = 0.7 * make_features(1)[9, 9]
    plain, shifted = (decode_descriptors(quantize_grid(f)) for f in (features, features + offset))
    assert (plain * shifted).sum(axis=-1).mean() > 0.8


def test_each_label_is_stored_separately():
    features = make_features(0)
    for label in PatchLabel:
        features[label, 3, DESCRIPTOR_DIMENSION + label] = 2
    grid = quantize_grid(features)
    for label in PatchLabel:
        assert np.argwhere(get_label_mask(grid, label)).tolist() == [[label, 3]]
    assert get_label_mask(grid, *PatchLabel).sum() == len(PatchLabel)


def test_grid_and_half_precision_region_vectors_fit_in_128_kb():
    grid = quantize_grid(make_features(0, (35, PATCH_COUNT // 35)))
    vectors = compute_region_vectors(grid)
    assert vectors.shape == (MAX_REGION_COUNT, REGION_DIMENSION)
    assert np.allclose(np.linalg.norm(vectors, axis=1), 1)
    assert grid.nbytes + vectors.astype(np.float16).nbytes <= 128_000


def test_blank_image_has_one_finite_region_vector():
    vectors = compute_region_vectors(quantize_grid(np.ones((6, 6, 256), np.float32)))
    assert np.isfinite(vectors).all()
    assert 1 <= len(vectors) <= 4
