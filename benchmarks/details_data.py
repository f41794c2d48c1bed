"""The Brueghel set of Shen, Efros and Aubry, indexed homes, and a disk cache of patch grids."""

import hashlib
import json
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
import psutil
from PIL import Image

from benchmarks.harness import BenchmarkConfig
from paragone import Collection, Painting
from paragone.analysis.details import GRID_FORMAT, Grid, quantize_grid
from paragone.home import Home
from paragone.model.region import Region
from paragone.settings import Settings
from paragone.vision.image_loading import open_image
from paragone.vision.patch_encoding import (
    PATCH_ENCODER_DEFINITION,
    PATCH_ENCODING_SIDE,
    encode_patches,
)
from paragone_ingest.pipeline import run_ingest
from paragone_ingest.record_merge import IngestOptions

TUNING_MOTIFS = frozenset({"0000", "55", "66", "444", "5555"})
"""The red vessel, the leopards, the cart, the chandelier and the horse facing left."""


class Label(NamedTuple):
    image_index: int
    box: Region


@dataclass(frozen=True)
class BrueghelSet:
    """`data/Brueghel` of github.com/XiSHEN0220/SegSwap at commit 1a68ada0."""

    config: BenchmarkConfig

    @cached_property
    def paths(self) -> list[Path]:
        return sorted((self.config.data_directory / "Brueghel" / "Image").iterdir())

    @cached_property
    def motifs(self) -> dict[str, list[Label]]:
        indexes = {path.name: index for index, path in enumerate(self.paths)}

        def read_label(name: str, corners: list[int]) -> Label:
            with Image.open(self.paths[indexes[name]]) as image:
                left, top, right, bottom = (np.array(corners) / (image.size * 2)).tolist()
            return Label(indexes[name], Region(left, top, right - left, bottom - top))

        labels_path = self.config.data_directory / "Brueghel" / "brueghelTest.json"
        return {
            motif: [read_label(*entry["query"]) for entry in entries]
            for motif, entries in json.loads(labels_path.read_bytes()).items()
        }

    def ensure_home(self) -> Path:
        return ensure_indexed(self.paths[0].parent, self.config.work_directory / "brueghel")

    def get_paintings(self, collection: Collection) -> list[Painting]:
        """Return the painting of each of `paths`."""
        painting_by_name = {p.file_name: p for p in collection.paintings(first=None)}
        return [painting_by_name[path.name] for path in self.paths]


def ensure_indexed(source: Path, home: Path) -> Path:
    if not Home.create(home).details.exists():
        options = IngestOptions(sources=[str(source)], details=True)
        run_ingest(options, Settings(home=home, neo4j_linger=0))
    return home


def open_for_patches(path: Path) -> Image.Image:
    return open_image(path, min_side=PATCH_ENCODING_SIDE)


def get_cache_path(config: BenchmarkConfig, path: Path, variant: str = "") -> Path:
    definition = f"{PATCH_ENCODER_DEFINITION} {GRID_FORMAT} {path.name} {variant}"
    return (
        config.work_directory / "grids" / f"{hashlib.sha256(definition.encode()).hexdigest()}.npy"
    )


def encode_files(
    config: BenchmarkConfig,
    paths: Sequence[Path],
    variant: str = "",
    load_image: Callable[[Path], Image.Image] = open_for_patches,
) -> list[Grid]:
    """Return the grid of `load_image(path)` for each path, cached by file name and `variant`."""

    def encode_file(path: Path) -> Grid:
        cache_path = get_cache_path(config, path, variant)
        if not cache_path.exists():
            cache_path.parent.mkdir(parents=True, exist_ok=True)
            np.save(cache_path, quantize_grid(encode_patches(load_image(path), Settings())))
        grid: Grid = np.load(cache_path)
        return grid

    with ThreadPoolExecutor(psutil.cpu_count()) as executor:
        return list(executor.map(encode_file, paths))
