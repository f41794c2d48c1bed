"""Baseline implementations: fp32 inference with Pillow, which decodes JPEGs reduced.

Each core decodes and encodes its own batches, as in Paragone, so that no core idles during
decoding. CLIP also runs on ONNX Runtime: on x86, torch multiplies matrices with Intel's MKL, whose
speed on other vendors' CPUs varies. Convolutions use oneDNN, which selects by instruction set.

Model loading is separate from inference, so that benchmarks can exclude it from their timings.
"""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import batched
from pathlib import Path
from typing import Any

import numpy as np
import timm
import torch
from joblib import cpu_count
from numpy.typing import NDArray
from onnxruntime import InferenceSession, SessionOptions
from PIL import Image
from safetensors.torch import load_file
from sklearn.decomposition import PCA
from sklearn.metrics import pairwise_distances
from timm.models.vision_transformer import checkpoint_filter_fn
from torchvision.models import vgg16
from torchvision.transforms.functional import normalize, to_tensor

from paragone.settings import Settings
from paragone.vision.encoders import Matrix
from paragone.vision.encoders.clip import config as clip
from paragone.vision.encoders.vgg16 import CONVOLUTIONS

_CLIP_BATCH_SIZE = 8
_VGG16_BATCH_SIZE = 1
"""Larger batches of VGG16's activations exceed the CPU cache, and are slower."""

ClipNetwork = Callable[[torch.Tensor], Sequence[Any]]
"""Maps a batch of standardized pixels to `subject` and `style`, as tensors or arrays."""


class ClipFeatures(torch.nn.Module):
    """Computes `subject` and `style` from standardized pixels."""

    def __init__(self, model: Any) -> None:
        super().__init__()
        self.model = model

    def forward(self, batch: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        tokens, (patches,) = self.model.forward_intermediates(
            batch,
            indices=[clip.STYLE_BLOCK - 1],
            output_fmt="NLC",
        )
        style = torch.hstack([patches.mean(1), patches.std(1, correction=0)])
        return self.model.forward_head(tokens), style


def load_clip() -> Any:
    model: Any = timm.create_model("vit_base_patch32_clip_quickgelu_224", num_classes=512)
    model.load_state_dict(checkpoint_filter_fn(load_file(clip.WEIGHTS.fetch_file()), model))
    return model.eval()


def load_vgg16() -> Any:
    model = vgg16(init_weights=False)
    tensors = CONVOLUTIONS.fetch_tensors(Settings().cache)
    model.load_state_dict({name: torch.from_numpy(t) for name, t in tensors.items()}, strict=False)
    return model.features.eval().to(memory_format=torch.channels_last)


def export_clip(model: Any) -> Any:
    """Return a single-threaded ONNX Runtime session for the fp32 `model`."""
    program = torch.onnx.export(
        ClipFeatures(model).eval(),
        (torch.zeros(_CLIP_BATCH_SIZE, 3, clip.IMAGE_SIDE, clip.IMAGE_SIDE),),
        dynamic_shapes=[{0: "batch"}],
        verbose=False,
    )
    assert program
    options = SessionOptions()
    options.intra_op_num_threads = 1
    return InferenceSession(program.model_proto.SerializeToString(), options)


def encode_with_clip(model: Any, paths: Sequence[Path]) -> dict[str, Matrix]:
    return _encode_clip_features(ClipFeatures(model), paths)


def encode_with_exported_clip(session: Any, paths: Sequence[Path]) -> dict[str, Matrix]:
    return _encode_clip_features(lambda batch: session.run(None, {"batch": batch.numpy()}), paths)


def encode_with_vgg16(model: Any, paths: Sequence[Path]) -> Matrix:
    def encode_batch(batch: torch.Tensor) -> Any:
        return model(batch.contiguous(memory_format=torch.channels_last)).flatten(1)

    return np.vstack(_map_batches(encode_batch, paths, _VGG16_BATCH_SIZE))


def compute_castellano_links(
    model: Any, paths: Sequence[Path], artists: Sequence[str]
) -> NDArray[np.intp]:
    """Run Castellano et al.'s pipeline: return each painting's 3 nearest works by other artists."""
    vectors = PCA(min(50, len(paths)), random_state=0).fit_transform(
        encode_with_vgg16(model, paths)
    )
    distances = pairwise_distances(vectors)
    distances[np.array(artists)[:, None] == np.array(artists)] = np.inf
    return np.argsort(distances, axis=1)[:, :3]


def _encode_clip_features(network: ClipNetwork, paths: Sequence[Path]) -> dict[str, Matrix]:
    def encode_batch(batch: torch.Tensor) -> Sequence[Any]:
        return network(normalize(batch, clip.PIXEL_MEAN, clip.PIXEL_STD))

    subject, style = zip(*_map_batches(encode_batch, paths, _CLIP_BATCH_SIZE), strict=True)
    return {"subject": np.vstack(subject), "style": np.vstack(style)}


def _map_batches[Result](
    network: Callable[[torch.Tensor], Result], paths: Sequence[Path], batch_size: int
) -> list[Result]:
    """Decode and encode `paths` with one thread per core, each running torch single-threaded."""

    @torch.inference_mode()
    def encode_files(batch: Sequence[Path]) -> Result:
        return network(_load_batch(batch))

    previous_thread_count = torch.get_num_threads()
    try:
        with ThreadPoolExecutor(
            cpu_count(), initializer=torch.set_num_threads, initargs=(1,)
        ) as pool:
            return list(pool.map(encode_files, batched(paths, batch_size, strict=False)))
    finally:
        torch.set_num_threads(previous_thread_count)


def _load_batch(paths: Sequence[Path]) -> torch.Tensor:
    return torch.stack([to_tensor(load_square_image(path, clip.IMAGE_SIDE)) for path in paths])


def load_square_image(path: Path, side: int) -> Image.Image:
    with Image.open(path) as image:
        image.draft("RGB", (side, side))
        return image.convert("RGB").resize((side, side))
