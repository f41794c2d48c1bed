import pytest
import torch

from paragone.vision.encoders.gpu_detection import has_usable_gpu
from paragone.vision.encoders.torch_runtime import select_device


@pytest.fixture(autouse=True)
def uncached_device():
    select_device.cache_clear()
    yield
    select_device.cache_clear()


def test_gpu_without_kernels_in_installed_torch_falls_back_to_cpu(monkeypatch, caplog):
    def raise_kernel_error(*_, **__):
        raise torch.AcceleratorError("CUDA error: no kernel image is available for execution")

    monkeypatch.setattr("shutil.which", lambda name: name)
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch, "ones", raise_kernel_error)
    assert (has_usable_gpu(), select_device().type) == (False, "cpu")
    assert "no kernel image" in caplog.text
