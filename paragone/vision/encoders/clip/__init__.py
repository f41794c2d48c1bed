"""OpenAI's CLIP ViT-B/32. One forward pass produces `subject` (the embedding) and `style`."""

from paragone.settings import Settings
from paragone.vision.encoders import Encoder, Network
from paragone.vision.encoders.clip import cpu
from paragone.vision.encoders.clip.config import IMAGE_SIDE, STYLE_BLOCK, WEIGHTS
from paragone.vision.encoders.gpu_detection import has_usable_gpu


def _load_network(settings: Settings) -> Network:
    if has_usable_gpu():
        import torch

        from paragone.vision.encoders.clip import gpu

        return gpu.load_image_encoder(torch.device("cuda"), torch.float16)
    return cpu.load_image_encoder(settings.cache)


CLIP = Encoder(
    features={"subject": 512, "style": 1536},
    definition=f"{WEIGHTS.sha256}; mean and deviation of patches after block {STYLE_BLOCK}",
    side=IMAGE_SIDE,
    load=_load_network,
    load_text=lambda settings: cpu.load_text_encoder(settings.cache),
)
