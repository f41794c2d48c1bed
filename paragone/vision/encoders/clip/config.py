"""CLIP weights and constants shared by the CPU and GPU implementations."""

from paragone.vision.weights import Weights

_RELEASE = "timm/vit_base_patch32_clip_224.openai", "a6f597a30f7b82c51704746581f9a4e41421e878"
WEIGHTS = Weights(
    *_RELEASE,
    "open_clip_model.safetensors",
    "e6d1bd7789aa45192b3bf90570a789b478bae1b74ebcce7eddd908e83a2b7c31",
)
TOKENIZER = Weights(
    *_RELEASE,
    "tokenizer.json",
    "43d4281659ce30b6aca2c7485944b3d73925bb7f87c7234daf3b6b094a6d618c",
)

IMAGE_SIDE = 224
PATCH_SIZE = 32
BLOCK_COUNT = 12
MAX_TOKENS = 77
PIXEL_MEAN = (0.48145466, 0.4578275, 0.40821073)
PIXEL_STD = (0.26862954, 0.26130258, 0.27577711)

STYLE_BLOCK = 8
"""`style` is the mean and standard deviation of the patch tokens after this many blocks."""
