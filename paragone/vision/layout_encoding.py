"""Encode an image's coarse layout: the patch tokens of CLIP, which every home has downloaded."""

from PIL import Image

from paragone.settings import Settings
from paragone.vision.encoders import Matrix, Network
from paragone.vision.encoders.clip import CLIP, cpu
from paragone.vision.encoders.clip.config import IMAGE_SIDE, PATCH_SIZE
from paragone.vision.encoders.gpu_detection import has_usable_gpu
from paragone.vision.encoding import get_cached_model

_GRID_SIDE = IMAGE_SIDE // PATCH_SIZE


def encode_layout_tokens(image: Image.Image, settings: Settings) -> Matrix:
    """Return the tokens of an RGB `image`, with shape (7, 7, 768)."""
    # Only the CPU network outputs its tokens. Without a GPU, image searches use the same one.
    network = get_cached_model(_load_cpu_network if has_usable_gpu() else CLIP.load, settings)
    tokens = network(CLIP.preprocess_image(image)[None])["patches"]
    return tokens.reshape(_GRID_SIDE, _GRID_SIDE, -1)


def _load_cpu_network(settings: Settings) -> Network:
    return cpu.load_image_encoder(settings.cache)
