"""DINOv2 weights and constants shared by the CPU and GPU implementations."""

from paragone.vision.weights import PartialWeights, Weights

WEIGHTS = Weights(
    "timm/vit_small_patch14_dinov2.lvd142m",
    "4610ca143709d58a633b6397a74412c2c3842454",
    "model.safetensors",
    "04d27f3400d059fc0cfd7d17dd1909a75bf3ea8fb3eeb48b97cb99e57ee20081",
)

PATCH_SIZE = 14
TOKEN_WIDTH = 384
PIXEL_MEAN = (0.485, 0.456, 0.406)
PIXEL_STD = (0.229, 0.224, 0.225)

BLOCK_COUNT = 8
"""Blocks that are run, of 12. Later tokens describe a category and localize a figure less well."""
USED_WEIGHTS = PartialWeights(
    WEIGHTS,
    rf"cls_token|pos_embed|patch_embed|blocks\.[0-{BLOCK_COUNT - 1}]\.",
    "72a913605ac67f40102d4870a3ab51d7c833680d57609880bf5b87f62fd80f35",
)
