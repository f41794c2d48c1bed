"""1,000 ImageNet class logits, substituting for Classemes, whose extractor is unavailable."""

from paragone.extras import require_extra
from paragone.settings import Settings
from paragone.vision.encoders import Encoder, Network
from paragone.vision.weights import Weights

WEIGHTS = Weights(
    "timm/mobilenetv3_large_100.ra_in1k",
    "96f46a1c52932f27492dff66c72378eb99b443a7",
    "model.safetensors",
    "f425af34cc1cead2b5d6211f789a1f30b94835dc32f9c0fcc5a916e4fd2dde85",
)


def _load_network(settings: Settings) -> Network:
    require_extra("torch", "The feature classemes")
    import timm
    import torch
    from safetensors.torch import load_file
    from timm.data.constants import IMAGENET_DEFAULT_MEAN, IMAGENET_DEFAULT_STD

    from paragone.vision.encoders.torch_runtime import select_device, wrap_model

    model = timm.create_model("mobilenetv3_large_100")
    model.load_state_dict(load_file(WEIGHTS.fetch_file()))
    return wrap_model(
        model,
        lambda batch: {"classemes": model(batch)},
        select_device(),
        torch.float32,
        IMAGENET_DEFAULT_MEAN,
        IMAGENET_DEFAULT_STD,
    )


CLASSEMES = Encoder({"classemes": 1000}, f"{WEIGHTS.sha256}; logits", 224, _load_network)
