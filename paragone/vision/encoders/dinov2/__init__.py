"""Meta's DINOv2 ViT-S/14, truncated to its first blocks. Produces one token per image patch."""

from paragone.settings import Settings
from paragone.vision.encoders import Network
from paragone.vision.encoders.dinov2 import cpu
from paragone.vision.encoders.gpu_detection import has_usable_gpu


def load_network(settings: Settings) -> Network:
    """Load a network whose output `patches` holds each image's layer-normalized tokens."""
    if has_usable_gpu():
        import torch

        from paragone.vision.encoders.dinov2 import gpu

        return gpu.load_patch_encoder(settings.cache, torch.device("cuda"), torch.float16)
    return cpu.load_patch_encoder(settings.cache)
