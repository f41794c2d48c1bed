"""Detect a usable GPU without importing torch on machines that have none."""

import shutil

from paragone.extras import has_extra


def has_nvidia_driver() -> bool:
    return bool(shutil.which("nvidia-smi"))


def has_usable_gpu() -> bool:
    # Importing torch takes seconds, so import it only if the NVIDIA driver is installed.
    if not (has_nvidia_driver() and has_extra("torch")):
        return False
    from paragone.vision.encoders.torch_runtime import select_device

    return select_device().type == "cuda"
