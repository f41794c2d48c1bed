"""Time to index an image, search and compare, and the size of the index."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import timm
import torch
from PIL import Image
from threadpoolctl import threadpool_limits

import paragone
from benchmarks.details_data import ensure_indexed, open_for_patches
from benchmarks.details_planted import list_paintings
from benchmarks.harness import BenchmarkConfig, format_table, time_call
from paragone.analysis.details import compute_region_vectors, quantize_grid
from paragone.detail_index.grid_cache import GridCache
from paragone.home import Home
from paragone.settings import Settings
from paragone.vision.encoders.dinov2.config import BLOCK_COUNT, PATCH_SIZE
from paragone.vision.patch_encoding import PATCH_COUNT, compute_grid_shape, encode_patches

_IMAGE_COUNT = 4
_QUERY_BOX = paragone.Region(0.35, 0.35, 0.2, 0.2)


def measure_seconds[Item](function: Callable[[Item], object], items: Sequence[Item]) -> list[str]:
    """Return the median wall and CPU time of `function` over `items`, after one warm-up call."""
    function(items[0])
    seconds = []
    for item in items:
        start = time.process_time()
        seconds.append((time_call(partial(function, item))[1], time.process_time() - start))
    return [f"{median:.2f}" for median in np.median(seconds, axis=0)]


def build_torch_baseline(block_count: int) -> Callable[[Image.Image], object]:
    model: Any = timm.create_model(
        "vit_small_patch14_dinov2", depth=block_count, dynamic_img_size=True
    ).eval()

    @torch.inference_mode()
    def encode_image(image: Image.Image) -> object:
        row_count, column_count = compute_grid_shape(*image.size, PATCH_COUNT)
        pixels = np.array(image.resize((column_count * PATCH_SIZE, row_count * PATCH_SIZE)))
        return model.forward_features(torch.from_numpy(pixels).permute(2, 0, 1)[None] / 255)

    return encode_image


def index_image(image: Image.Image) -> object:
    return compute_region_vectors(quantize_grid(encode_patches(image, Settings())))


def measure_encoding(paths: Sequence[Path]) -> list[list[str]]:
    images = list(map(open_for_patches, paths))
    torch.set_num_threads(1)
    steps = {
        "Index an image": index_image,
        "The whole model in fp32 torch": build_torch_baseline(12),
        f"Its first {BLOCK_COUNT} blocks in fp32 torch": build_torch_baseline(BLOCK_COUNT),
    }
    with threadpool_limits(1):
        return [[title, *measure_seconds(step, images)] for title, step in steps.items()]


def measure_queries(collection: paragone.Collection, paths: Sequence[Path]) -> list[list[str]]:
    ids = [painting.id for painting in collection.paintings(first=2 * _IMAGE_COUNT)]
    steps: dict[str, tuple[Callable[[Any], object], Sequence[Any]]] = {
        "Search by a box": (lambda id: collection.search_by_detail(id, _QUERY_BOX), ids),
        "Compare two indexed paintings": (
            lambda pair: collection.compare_paintings(*pair),
            list(pairwise(ids)),
        ),
        "Compare a painting with an upload": (partial(collection.compare_paintings, ids[0]), paths),
    }
    return [[title, *measure_seconds(*step)] for title, step in steps.items()]


def measure_index_bytes(home: Home) -> int:
    """Return the disk space of the grids, matches, motifs and Qdrant shard."""
    directories = GridCache(home).directory, home.details, home.vectors / "details" / "shards"
    files = (path for directory in directories for path in directory.rglob("*") if path.is_file())
    return sum(512 * path.stat().st_blocks for path in files)


def run_benchmark(config: BenchmarkConfig) -> str:
    paths = list_paintings(config)[0][:_IMAGE_COUNT]
    source = config.data_directory / "museums" / "paintings.csv"
    home = Home.open(ensure_indexed(source, config.work_directory / "museums"))
    with paragone.open(home.path) as collection:
        rows = measure_queries(collection, paths)
        image_count = len(collection.paintings(first=None))
    table = format_table(["Step", "Seconds", "CPU seconds"], rows + measure_encoding(paths))
    image_bytes = measure_index_bytes(home) // image_count
    return f"{table}\n\nThe index of {image_count:,} images takes {image_bytes:,} bytes per image."
