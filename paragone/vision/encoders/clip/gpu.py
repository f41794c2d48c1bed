"""CLIP on a CUDA GPU: timm's model in half precision."""

from typing import Any

import timm
import torch
from safetensors.torch import load_file
from timm.models.vision_transformer import checkpoint_filter_fn

from paragone.vision.encoders import Network
from paragone.vision.encoders.clip.config import (
    PIXEL_MEAN,
    PIXEL_STD,
    STYLE_BLOCK,
    WEIGHTS,
)
from paragone.vision.encoders.torch_runtime import wrap_model


def load_image_encoder(device: torch.device, dtype: torch.dtype) -> Network:
    model: Any = timm.create_model("vit_base_patch32_clip_quickgelu_224", num_classes=512)
    model.load_state_dict(checkpoint_filter_fn(load_file(WEIGHTS.fetch_file()), model))

    def extract_features(batch: torch.Tensor) -> dict[str, torch.Tensor]:
        tokens, (patches,) = model.forward_intermediates(
            batch, indices=[STYLE_BLOCK - 1], output_fmt="NLC"
        )
        std, mean = torch.std_mean(patches.float(), dim=1, correction=0)
        return {
            "subject": torch.nn.functional.normalize(model.forward_head(tokens).float()),
            "style": torch.hstack([mean, std]),
        }

    return wrap_model(model, extract_features, device, dtype, PIXEL_MEAN, PIXEL_STD)
