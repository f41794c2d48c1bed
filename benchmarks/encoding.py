"""Benchmark decoding and encoding against CLIP and the paper's VGG16 in fp32.

Paragone runs the ingest code path with an empty home, so its timing includes digests, thumbnails
and cache writes. All timings exclude model loading.
"""

import random
import statistics
import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import numpy as np
from joblib import cpu_count

from benchmarks import baselines
from benchmarks.harness import BenchmarkConfig, format_table, time_call
from paragone.analysis.array_types import normalize_rows
from paragone.home import Home
from paragone.model.records import ImageInfo
from paragone.progress import ignore_progress
from paragone.settings import Settings
from paragone.vision.encoders import Matrix
from paragone_ingest.features import load_features, read_images

FEATURE_NAMES = ["subject", "style"]
ROUND_COUNT = 3
_COSINE_IMAGE_COUNT = 64
IMAGES_PER_CORE = {
    "Paragone": 160,
    "CLIP in fp32, torch": 32,
    "CLIP in fp32, ONNX Runtime": 32,
    "VGG16 in fp32, torch": 12,
}
"""Chosen so that each method runs for a few seconds per round, in whole batches."""

EncodingMethod = Callable[[Sequence[Path]], Any]


def copy_sample_images(originals: list[Path], count: int, temp_directory: Path) -> list[Path]:
    """Make `count` copies of `originals`, appending an index to each to prevent cache hits."""
    random.Random(0).shuffle(originals)
    copies = [temp_directory / f"{index}.jpg" for index in range(count)]
    for original, copy in zip(islice(cycle(originals), len(copies)), copies, strict=True):
        copy.write_bytes(original.read_bytes() + copy.stem.encode())
    return copies


def encode_with_paragone(paths: Sequence[Path], temp_directory: Path) -> dict[str, Matrix]:
    home, settings = Home.create(Path(tempfile.mkdtemp(dir=temp_directory))), Settings()
    read_results = read_images(
        [str(path) for path in paths], FEATURE_NAMES, home, settings, ignore_progress
    )
    image_infos = [
        image_info for image_info in read_results.values() if isinstance(image_info, ImageInfo)
    ]
    return load_features(image_infos, FEATURE_NAMES, home, settings, ignore_progress)


def measure_rates(methods: Sequence[EncodingMethod], paths: Sequence[Path]) -> list[float]:
    """Return the median images per second of `methods`, which are ordered as `IMAGES_PER_CORE`."""
    samples = [paths[: count * cpu_count()] for count in IMAGES_PER_CORE.values()]
    rounds = [
        [
            len(sample) / time_call(partial(method, sample))[1]
            for method, sample in zip(methods, samples, strict=True)
        ]
        for _ in range(ROUND_COUNT)
    ]
    return [statistics.median(rates) for rates in zip(*rounds, strict=True)]


def compute_mean_cosines(actual: dict[str, Matrix], expected: dict[str, Matrix]) -> list[float]:
    return [
        float(np.vecdot(normalize_rows(actual[name]), normalize_rows(expected[name])).mean())
        for name in FEATURE_NAMES
    ]


def compare_methods(directory: Path, baseline_methods: Sequence[EncodingMethod]) -> list[str]:
    """Return the table cells for the JPEGs in `directory`."""
    with tempfile.TemporaryDirectory() as temp_directory:
        image_count = max(IMAGES_PER_CORE.values()) * cpu_count()
        paths = copy_sample_images(
            sorted(directory.rglob("*.jpg")), image_count, Path(temp_directory)
        )
        encode = partial(encode_with_paragone, temp_directory=Path(temp_directory))
        methods = [encode, *baseline_methods]
        actual, expected, exported = (method(paths[:_COSINE_IMAGE_COUNT]) for method in methods[:3])
        cosines = compute_mean_cosines(actual, expected)
        assert min(cosines) >= 0.98, cosines
        assert min(compute_mean_cosines(exported, expected)) >= 0.9999
        rate, *baseline_rates = measure_rates(methods, paths)
    return [
        f"{rate:.0f}",
        *(f"{baseline:.1f} ({rate / baseline:.1f} x)" for baseline in baseline_rates),
        ", ".join(f"{cosine:.4f}" for cosine in cosines),
    ]


def run_benchmark(config: BenchmarkConfig) -> str:
    clip = baselines.load_clip()
    baseline_methods: list[EncodingMethod] = [
        partial(baselines.encode_with_clip, clip),
        partial(baselines.encode_with_exported_clip, baselines.export_clip(clip)),
        partial(baselines.encode_with_vgg16, baselines.load_vgg16()),
    ]
    rows = [
        [label, *compare_methods(config.data_directory / directory, baseline_methods)]
        for label, directory in (("Small", "best-artworks"), ("Full-size", "full-size"))
    ]
    return format_table(["JPEGs a second", *IMAGES_PER_CORE, "Cosine of `subject`, `style`"], rows)
