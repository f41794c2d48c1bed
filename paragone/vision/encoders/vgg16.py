"""Castellano et al.'s features: VGG16's last max-pool, with pixels scaled to [0, 1] only."""

from paragone.extras import require_extra
from paragone.settings import Settings
from paragone.vision.encoders import Encoder, Network
from paragone.vision.weights import PartialWeights, Weights

WEIGHTS = Weights(
    "timm/vgg16.tv_in1k",
    "b8d8aa2dd860af9233c8c67385a8097fd6c35d3f",
    "model.safetensors",
    "57b026918159a6bf9faf8405c3a551903768e7138989d9c6224a14227203fad8",
)
CONVOLUTIONS = PartialWeights(
    WEIGHTS, r"features\.", "441a19f14162bd7500dada8abf5ea122eae6bfb8beb0157b85974ee9aae8a060"
)
"""The classifier, which is 90% of VGG16's parameters, is not used."""


def _load_network(settings: Settings) -> Network:
    require_extra("torch", "The feature vgg16")
    import torch
    from torchvision.models import vgg16

    from paragone.vision.encoders.torch_runtime import select_device, select_dtype, wrap_model

    with torch.device("meta"):
        layers = vgg16().features
    tensors = CONVOLUTIONS.fetch_tensors(settings.cache)
    state = {name: torch.from_numpy(tensors[f"features.{name}"]) for name in layers.state_dict()}
    layers.load_state_dict(state, assign=True)
    device = select_device()
    return wrap_model(layers, lambda x: {"vgg16": layers(x)}, device, select_dtype(device))


VGG16 = Encoder({"vgg16": 25_088}, f"{WEIGHTS.sha256}; last max-pool", 224, _load_network)
