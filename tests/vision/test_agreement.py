"""Compare the optimized encoders with the same models in fp32 torch."""

import numpy as np
import pytest
import torch
from safetensors import safe_open
from tokenizers import Tokenizer

from benchmarks import baselines
from paragone.analysis.array_types import normalize_rows
from paragone.settings import Settings
from paragone.vision.encoders.clip import CLIP, cpu, gpu
from paragone.vision.encoders.clip.config import TOKENIZER, WEIGHTS
from paragone.vision.encoding import ENCODING_SIDE, encode_images, encode_text
from paragone.vision.image_loading import open_image
from tests.vision.samples import make_random_image

CLIP_FEATURES = ["subject", "style"]


def compute_cosines(first, second):
    return (normalize_rows(first) * normalize_rows(second)).sum(axis=1)


def encode_files(paths, names):
    images = [open_image(path, min_side=ENCODING_SIDE) for path in paths]
    return encode_images(images, names, Settings())


@pytest.fixture(scope="module")
def paths(tmp_path_factory):
    paths = [tmp_path_factory.mktemp("pictures") / "picture.jpg" for _ in range(3)]
    for seed, path in enumerate(paths):
        make_random_image(seed, 300, 260).save(path)
    return paths


@pytest.fixture(scope="module")
def reference_clip():
    return baselines.load_clip()


def test_int8_clip_matches_fp32(paths, reference_clip):
    actual = encode_files(paths, CLIP_FEATURES)
    expected = baselines.encode_with_clip(reference_clip, paths)
    for name in CLIP_FEATURES:
        assert compute_cosines(actual[name], expected[name]).min() > 0.99


def test_clip_matches_fp32_on_downscaled_real_paintings(shared_data, reference_clip):
    paths = sorted((shared_data / "full-size").glob("*.jpg"))[::4]
    actual = encode_files(paths, CLIP_FEATURES)
    expected = baselines.encode_with_clip(reference_clip, paths)
    for name in CLIP_FEATURES:
        assert compute_cosines(actual[name], expected[name]).min() > 0.985


def test_clip_gpu_implementation_matches_fp32_on_cpu(paths, reference_clip):
    network = gpu.load_image_encoder(torch.device("cpu"), torch.float16)
    actual = network(np.stack([CLIP.preprocess_image(open_image(paths[0]))]))
    expected = baselines.encode_with_clip(reference_clip, paths[:1])
    for name in CLIP_FEATURES:
        assert compute_cosines(actual[name], expected[name]).min() > 0.999


def test_vgg16_matches_paper_pipeline(paths):
    expected = baselines.encode_with_vgg16(baselines.load_vgg16(), paths[:2])
    assert compute_cosines(encode_files(paths[:2], ["vgg16"])["vgg16"], expected).min() > 0.999


def encode_text_fp32(sentence):
    tokens = Tokenizer.from_file(str(TOKENIZER.fetch_file())).compile().encode(sentence).ids
    with safe_open(WEIGHTS.fetch_file(), "pt") as weights:
        get_tensor = weights.get_tensor

        def apply_layer_norm(x, name):
            return torch.layer_norm(
                x, [512], get_tensor(f"{name}.weight"), get_tensor(f"{name}.bias")
            )

        def apply_linear(x, name):
            return x @ get_tensor(f"{name}weight").T + get_tensor(f"{name}bias")

        x = (
            get_tensor("token_embedding.weight")[list(tokens)]
            + get_tensor("positional_embedding")[: len(tokens)]
        )
        for block in (f"transformer.resblocks.{index}" for index in range(12)):
            parts = apply_linear(apply_layer_norm(x, f"{block}.ln_1"), f"{block}.attn.in_proj_")
            heads = parts.view(-1, 3, 8, 64).permute(1, 2, 0, 3)
            attended = torch.nn.functional.scaled_dot_product_attention(*heads, is_causal=True)
            x = x + apply_linear(attended.transpose(0, 1).flatten(1), f"{block}.attn.out_proj.")
            hidden = apply_linear(apply_layer_norm(x, f"{block}.ln_2"), f"{block}.mlp.c_fc.")
            x = x + apply_linear(hidden * torch.sigmoid(1.702 * hidden), f"{block}.mlp.c_proj.")
        return (apply_layer_norm(x[-1], "ln_final") @ get_tensor("text_projection")).numpy()


def test_int8_text_encoder_matches_fp32():
    sentences = ["a waterfall", "a woman in blue reading a letter by a window, Dutch, about 1660"]
    expected = np.stack([encode_text_fp32(sentence) for sentence in sentences])
    assert compute_cosines(encode_text(sentences, "subject", Settings()), expected).min() > 0.995


def test_truncated_cached_model_is_rebuilt(tmp_path):
    expected = cpu.load_text_encoder(tmp_path)("a waterfall")
    (model,) = (tmp_path / "models").iterdir()
    model.write_bytes(model.read_bytes()[:100_000])
    assert np.allclose(cpu.load_text_encoder(tmp_path)("a waterfall"), expected, atol=0.01)
    model.unlink()
