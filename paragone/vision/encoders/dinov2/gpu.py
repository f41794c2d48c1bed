"""DINOv2 inference with timm, for CUDA GPUs."""

from pathlib import Path
from typing import Any

import timm
import torch

from paragone.vision.encoders import Network
from paragone.vision.encoders.dinov2.config import (
    BLOCK_COUNT,
    PIXEL_MEAN,
    PIXEL_STD,
    TOKEN_WIDTH,
    USED_WEIGHTS,
)
from paragone.vision.encoders.torch_runtime import wrap_model


def load_patch_encoder(cache_directory: Path, device: torch.device, dtype: torch.dtype) -> Network:
    model: Any = timm.create_model(
        "vit_small_patch14_dinov2", depth=BLOCK_COUNT, dynamic_img_size=True
    )
    model.norm = torch.nn.LayerNorm(TOKEN_WIDTH, elementwise_affine=False)
    tensors = USED_WEIGHTS.fetch_tensors(cache_directory)
    model.load_state_dict({name: torch.from_numpy(tensor) for name, tensor in tensors.items()})

    def extract_features(batch: torch.Tensor) -> dict[str, torch.Tensor]:
        return {"patches": model.forward_features(batch)[:, 1:]}

    return wrap_model(model, extract_features, device, dtype, PIXEL_MEAN, PIXEL_STD)
