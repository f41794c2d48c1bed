"""Decode and encode on CUDA, against fp16 torch with a tuned DataLoader on all cores.

Paragone's time includes digests, colour management, thumbnails and its caches. The baseline only
decodes and encodes. Both exclude loading the model and starting the DataLoader's workers.
"""

import statistics
import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import timm
import torch
from joblib import cpu_count
from PIL import Image
from torch.utils.data import DataLoader
from torchvision.transforms.functional import normalize, pil_to_tensor

from benchmarks import baselines
from benchmarks.encoding import copy_sample_images, encode_with_paragone
from benchmarks.harness import BenchmarkConfig, format_table, time_call
from paragone.analysis.array_types import normalize_rows
from paragone.home import Home
from paragone.model.records import ImageInfo
from paragone.progress import ignore_progress
from paragone.settings import Settings
from paragone.vision.encoders import Matrix
from paragone.vision.encoders.clip import config as clip
from paragone.vision.encoders.dinov2 import config as dinov2
from paragone.vision.image_loading import compute_image_digest
from paragone.vision.patch_encoding import compute_input_size
from paragone_ingest.details.encoding import encode_missing_grids

IMAGE_COUNT = 4096
ROUND_COUNT = 3
_BASELINE_BATCH_SIZE = 64


def _load_batch(side: int, paths: Sequence[Path]) -> torch.Tensor:
    return torch.stack([pil_to_tensor(baselines.load_square_image(path, side)) for path in paths])


def _read_image_info(path: Path) -> ImageInfo:
    with Image.open(path) as image:
        width, height = image.size
    return ImageInfo(path=str(path), digest=compute_image_digest(path), width=width, height=height)


def build_baseline(
    model: Any, side: int, paths: Sequence[Path], device: torch.device
) -> Callable[[], Matrix]:
    """Encode as clip-retrieval does: worker processes fill large batches of pinned bytes."""
    files: Any = paths
    batches = DataLoader(
        files,
        _BASELINE_BATCH_SIZE,
        num_workers=cpu_count(),
        collate_fn=partial(_load_batch, side),
        pin_memory=device.type == "cuda",
        persistent_workers=True,
        multiprocessing_context="fork",
    )
    model = model.eval().to(device).half()

    @torch.inference_mode()
    def encode_files() -> Matrix:
        outputs = [
            model(
                normalize(
                    batch.to(device, non_blocking=True) / 255, clip.PIXEL_MEAN, clip.PIXEL_STD
                ).half()
            )
            for batch in batches
        ]
        return torch.cat(outputs).float().numpy(force=True)

    return encode_files


def compare_rates(image_count: int, *methods: Callable[[], object]) -> list[str]:
    """Return the images per second of Paragone and of the baseline, and their ratio."""
    rounds = [[time_call(method)[1] for method in methods] for _ in range(ROUND_COUNT)]
    rate, baseline_rate = (
        image_count / statistics.median(seconds) for seconds in zip(*rounds, strict=True)
    )
    return [f"{rate:,.0f}", f"{baseline_rate:,.0f}", f"{rate / baseline_rate:.1f}"]


def compare_clip(paths: Sequence[Path], temp_directory: Path, device: torch.device) -> list[str]:
    encode = partial(encode_with_paragone, paths, temp_directory)
    encode_baseline = build_baseline(baselines.load_clip(), clip.IMAGE_SIDE, paths, device)
    cosines = np.vecdot(encode()["subject"], normalize_rows(encode_baseline()))
    assert cosines.mean() >= 0.98, cosines.mean()
    return compare_rates(len(paths), encode, encode_baseline)


def compare_details(paths: Sequence[Path], temp_directory: Path, device: torch.device) -> list[str]:
    """The baseline squashes each image to a square of as many patches, so that it can batch."""
    images = [_read_image_info(path) for path in paths]

    def encode() -> None:
        home = Home.create(Path(tempfile.mkdtemp(dir=temp_directory)))
        assert not encode_missing_grids(images, home, Settings(), ignore_progress)

    model = timm.create_model(
        "vit_small_patch14_dinov2", depth=dinov2.BLOCK_COUNT, dynamic_img_size=True
    )
    encode_baseline = build_baseline(model, compute_input_size((1, 1))[0], paths, device)
    encode()
    encode_baseline()
    return compare_rates(len(paths), encode, encode_baseline)


def run_benchmark(config: BenchmarkConfig) -> str:
    if not torch.cuda.is_available():
        return "Unmeasured: this machine has no CUDA GPU."
    large = sorted((config.data_directory / "full-size").glob("*.jpg"))
    progressive = [path for path in large if Image.open(path).info.get("progressive")]
    image_sets = {
        "Baseline, 3 to 6 megapixels": [path for path in large if path not in progressive],
        "Progressive, 1 megapixel": progressive,
        "256 x 256": sorted((config.data_directory / "best-artworks").glob("*/*.jpg")),
    }
    rows = []
    for label, originals in image_sets.items():
        with tempfile.TemporaryDirectory() as directory:
            paths = copy_sample_images(originals, IMAGE_COUNT, Path(directory))
            for model_name, compare in ("CLIP", compare_clip), ("Details", compare_details):
                rows.append(
                    [label, model_name, *compare(paths, Path(directory), torch.device("cuda"))]
                )
    headings = (
        f"JPEGs a second, {torch.cuda.get_device_name()}",
        "Model",
        "Paragone",
        "DataLoader",
        "Ratio",
    )
    return format_table(headings, rows)
