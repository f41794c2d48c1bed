"""Run a torch model on CUDA if available, else on CPU. Importing this module imports torch."""

import logging
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from functools import cache

import torch

from paragone.vision.encoders import Matrix, Network, Pixels

logger = logging.getLogger(__name__)

# Only one batch at a time allocates activations on the GPU. The lock covers only kernel launches.
_gpu_lock = threading.Lock()


@cache
def select_device() -> torch.device:
    """Return the GPU if the installed torch can run kernels on it, else the CPU."""
    if not torch.cuda.is_available():
        return torch.device("cpu")
    try:
        # `is_available` is also true for a GPU older than every architecture in the torch build.
        probe = torch.ones(1, 1, 2, 2, device="cuda", dtype=torch.float16)
        torch.nn.functional.conv2d(probe @ probe, probe).item()
    except RuntimeError as error:
        cause = str(error).partition("\n")[0]
        logger.warning("Using the CPU, because torch cannot use the GPU: %s", cause)
        return torch.device("cpu")
    return torch.device("cuda")


def select_dtype(device: torch.device) -> torch.dtype:
    if device.type == "cuda":
        return torch.float16
    return torch.bfloat16 if torch.cpu.get_capabilities().get("avx512_bf16") else torch.float32


def wrap_model(
    model: torch.nn.Module,
    extract_features: Callable[[torch.Tensor], Mapping[str, torch.Tensor]],
    device: torch.device,
    dtype: torch.dtype,
    mean: Sequence[float] = (0, 0, 0),
    std: Sequence[float] = (1, 1, 1),
) -> Network:
    """Wrap `model` as a Network. `extract_features` maps a standardized batch to named outputs."""
    model.eval().to(device, dtype, memory_format=torch.channels_last)  # type: ignore[call-overload]
    shift, scale = (torch.tensor(values, device=device) for values in (mean, std))
    is_gpu = device.type == "cuda"
    if not is_gpu:
        # Callers run one batch per core, which is faster than dividing a batch among the cores.
        torch.set_num_threads(1)

    def encode_batch(pixels: Pixels) -> dict[str, Matrix]:
        source = torch.from_numpy(pixels)
        if is_gpu:
            source = source.pin_memory()
        with _gpu_lock if is_gpu else nullcontext(), torch.inference_mode():
            batch = (source.to(device, non_blocking=True) / 255 - shift) / scale
            features = extract_features(batch.to(dtype).permute(0, 3, 1, 2))
        return {name: rows.flatten(1).float().numpy(force=True) for name, rows in features.items()}

    return encode_batch
