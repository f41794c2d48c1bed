"""Fit the descriptor statistics that ship with detail matching, from public-domain paintings.

    python -m benchmarks.details_statistics DATA WORK

Only the even-numbered images of `DATA/museums` are read. The odd ones are left for evaluation.
"""

import argparse
from collections.abc import Sequence
from itertools import batched, product
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageOps
from scipy.sparse import csr_array

from benchmarks import details_synthesis as synthesis
from benchmarks.details_data import encode_files, open_for_patches
from benchmarks.harness import BenchmarkConfig
from paragone.analysis.array_types import FloatArray, normalize_rows
from paragone.analysis.details import REGION_DIMENSION, Grid, quantize_grid
from paragone.analysis.details.correspondences import SMOOTHING_RADIUS
from paragone.analysis.details.grids import PatchLabel, decode_descriptors, get_label_mask
from paragone.analysis.details.projection import fit_matching_projection
from paragone.analysis.details.region_vectors import REGION_RADIUS
from paragone.analysis.details.sampling import resample_box, smooth_descriptors
from paragone.analysis.details.statistics import STATISTICS_FILE
from paragone.model.region import Region
from paragone.settings import Settings
from paragone.vision.patch_encoding import encode_patches

_COLLAGE_COUNT = 150
_SAMPLE_SHAPE = 10, 10
_CODEWORD_COUNT = 2048
_PATCHES_PER_IMAGE = 400
_KMEANS_ITERATIONS = 6


class Paste(NamedTuple):
    source_index: int
    source_box: Region
    host_box: Region
    is_mirrored: bool


def select_square(
    image: Image.Image, bounds: Region, random: np.random.Generator
) -> tuple[Region, tuple[int, int, int, int]]:
    """Return a random square within `bounds`, in fractions and as pixel corners."""
    size = np.array(image.size)
    side = int(size.min() * random.uniform(0.2, 0.45))
    left, top = map(int, bounds[:2] * size + random.random(2) * (bounds[2:] * size - side))
    box = Region(*([left, top] / size).tolist(), *(side / size).tolist())
    return box, (left, top, left + side, top + side)


def make_collage(paths: Sequence[Path], seed: int) -> tuple[Image.Image, list[Paste]]:
    """Paste a square of another painting into each quadrant of a random painting."""
    random = np.random.default_rng(seed)
    host, pastes = open_for_patches(paths[random.integers(len(paths))]).copy(), []
    for quadrant_index, (x, y) in enumerate(product((0, 0.5), repeat=2)):
        source_index = (4 * seed + quadrant_index) % len(paths)
        source = open_for_patches(paths[source_index])
        source_box, corners = select_square(source, Region(0, 0, 1, 1), random)
        host_box, target = select_square(host, Region(x, y, 0.5, 0.5), random)
        detail = source.resize((target[2] - target[0],) * 2, box=corners)
        is_grey, is_mirrored = (random.random(2) < 0.5).tolist()
        detail = detail.convert("L") if is_grey else synthesis.change_medium(detail, random)
        host.paste(ImageOps.mirror(detail) if is_mirrored else detail, target)
        pastes.append(Paste(source_index, source_box, host_box, is_mirrored))
    return host, pastes


def fit_region_projection(paths: Sequence[Path], grids: Sequence[Grid]) -> FloatArray:
    """Find the directions of smoothed descriptors that change least when a detail is moved."""
    originals, pasted = [], []
    for seed in range(_COLLAGE_COUNT):
        collage, pastes = make_collage(paths, seed)
        host = _smooth_grid(quantize_grid(encode_patches(collage, Settings())), REGION_RADIUS)
        for source_index, source_box, host_box, is_mirrored in pastes:
            grid = grids[source_index]
            labels = get_label_mask(grid, *PatchLabel)[..., None].astype(np.float32)
            is_content = resample_box(labels, source_box, _SAMPLE_SHAPE)[..., 0] < 0.5
            original = resample_box(_smooth_grid(grid, REGION_RADIUS), source_box, _SAMPLE_SHAPE)
            copy = resample_box(host, host_box, _SAMPLE_SHAPE)[:, :: -1 if is_mirrored else 1]
            originals.append(original[is_content])
            pasted.append(copy[is_content])
    rows = (normalize_rows(np.vstack(side)) for side in (originals, pasted))
    return fit_matching_projection(next(rows), next(rows), REGION_DIMENSION, 0)[:-1]


def fit_codebook(grids: Sequence[Grid]) -> FloatArray:
    """Cluster the patches of `grids` by spherical k-means."""
    random = np.random.default_rng(0)
    samples = (
        random.permutation(_smooth_grid(grid, SMOOTHING_RADIUS)[~get_label_mask(grid, *PatchLabel)])
        for grid in grids
    )
    points = normalize_rows(np.vstack([rows[:_PATCHES_PER_IMAGE].copy() for rows in samples]))
    codebook = random.choice(points, _CODEWORD_COUNT, replace=False)
    indexes = np.arange(len(points))
    for _ in range(_KMEANS_ITERATIONS):
        nearest = np.concatenate(
            [
                (points[list(batch)] @ codebook.T).argmax(axis=1)
                for batch in batched(indexes, 8192, strict=False)
            ]
        )
        members = csr_array(
            (np.ones(len(points), np.float32), (nearest, indexes)), (len(codebook), len(points))
        )
        codebook = normalize_rows(members @ points)
    return codebook


def _smooth_grid(grid: Grid, radius: float) -> FloatArray:
    return smooth_descriptors(decode_descriptors(grid), radius)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="directory that contains `museums`")
    parser.add_argument("work", type=Path, help="directory that caches patch grids")
    options = parser.parse_args()
    paths = sorted((options.data / "museums").rglob("*.jpg"))[::2]
    grids = encode_files(BenchmarkConfig(options.data, options.work), paths)
    codebook = fit_codebook(grids)
    np.savez(
        str(STATISTICS_FILE),
        region_projection=fit_region_projection(paths, grids).astype(np.float16),
        codebook=(127 * codebook / np.abs(codebook).max()).round().astype(np.int8),
    )


if __name__ == "__main__":
    main()
