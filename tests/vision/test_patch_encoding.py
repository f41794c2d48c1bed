import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from paragone.analysis.array_types import normalize_rows
from paragone.settings import Settings
from paragone.vision.encoders.dinov2 import cpu, gpu
from paragone.vision.patch_encoding import (
    PATCH_COUNT,
    compute_grid_shape,
    encode_patches,
    project_tokens,
)
from tests.vision.samples import make_random_image


@given(st.integers(1, 100_000), st.integers(1, 100_000))
def test_grid_shape_stays_within_the_patch_count(width, height):
    row_count, column_count = compute_grid_shape(width, height, PATCH_COUNT)
    assert min(row_count, column_count) >= 2
    assert PATCH_COUNT / 1.5 <= row_count * column_count <= PATCH_COUNT
    if 0.2 < width / height < 5:
        assert column_count / row_count == pytest.approx(width / height, rel=0.1)


def test_features_follow_the_aspect_ratio():
    assert encode_patches(make_random_image(0, 300, 100), Settings(), 48).shape == (4, 12, 256)


def test_int8_features_match_timm_in_fp32():
    noise = np.random.default_rng(0).integers(-20, 20, (1, 112, 168, 3))
    pixels = (np.asarray(make_random_image(0, 168, 112)) + noise).clip(0, 255).astype(np.uint8)
    actual, expected = (
        normalize_rows(project_tokens(network(pixels)["patches"].reshape(96, -1)))
        for network in (
            cpu.load_patch_encoder(Settings().cache),
            gpu.load_patch_encoder(Settings().cache, torch.device("cpu"), torch.float32),
        )
    )
    assert (actual * expected).sum(axis=1).mean() > 0.97
