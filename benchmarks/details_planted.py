"""Details with known answers, made from the `museums` paintings."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageOps, ImageStat

from benchmarks import details_synthesis as synthesis
from benchmarks.details_data import encode_files, open_for_patches
from benchmarks.harness import BenchmarkConfig, format_table
from paragone.analysis.details import (
    Grid,
    InMemoryGridIndex,
    MatchKind,
    discover_matches,
    group_motifs,
    match_grids,
    quantize_grid,
    search_detail,
)
from paragone.analysis.details.grids import PatchLabel, get_label_mask
from paragone.analysis.details.sampling import resample_box
from paragone.model.region import Region, compute_iou
from paragone.settings import Settings
from paragone.vision.patch_encoding import encode_patch_pyramid

PAIR_COUNT = 40
_QUERY_COUNT = 10
_FIRST_SEED = 1000
"""Lower seeds, and the first `2 * PAIR_COUNT` paintings of the permutation, are for tuning."""


class Plant(NamedTuple):
    image: Image.Image
    source_box: Region
    host_box: Region


def plant_detail(source: Image.Image, host: Image.Image, seed: int) -> Plant:
    """Paste a square of `source` into `host` in grey, mirrored if `seed` is odd.

    In each image, its side is 20% to 40% of the shorter side.
    """
    random = np.random.default_rng(seed)

    def select_square(image: Image.Image) -> tuple[int, int, int, int]:
        side = round(min(image.size) * random.uniform(0.2, 0.4))
        left, top = (int(random.integers(length - side)) for length in image.size)
        return left, top, left + side, top + side

    def to_region(corners: tuple[int, int, int, int], image: Image.Image) -> Region:
        left, top, right, bottom = (np.array(corners) / (image.size * 2)).tolist()
        return Region(left, top, right - left, bottom - top)

    grey = source.convert("L")
    # Of three squares, the one with most contrast: empty background is not a detail.
    squares = [select_square(source) for _ in range(3)]
    square = max(squares, key=lambda corners: ImageStat.Stat(grey.crop(corners)).stddev[0])
    target = select_square(host)
    detail = grey.crop(square).resize((target[2] - target[0],) * 2)
    image = host.copy()
    image.paste(ImageOps.mirror(detail) if seed % 2 else detail, target)
    return Plant(image, to_region(square, source), to_region(target, host))


def photograph_in_gallery(painting: Image.Image, seed: int) -> Image.Image:
    """Frame `painting`, hang it on a wall and view it from up to 35 degrees to one side."""
    random = np.random.default_rng(seed)
    framed = ImageOps.expand(painting, min(painting.size) // 10)
    framed = synthesis.overlay_layer(framed, synthesis.draw_frame(framed.size, random))
    yaw, roll = np.radians(random.uniform([-35, -5], [35, 5]))
    side = max(framed.size) / random.uniform(0.5, 0.8)
    to_centre = np.array([[1, 0, -framed.width / 2], [0, 1, -framed.height / 2], [0, 0, 1]])
    turn = np.array([[np.cos(yaw), -roll, 0], [roll, 1, 0], [np.sin(yaw) / side, 0, 1]])
    to_photograph = np.array([[1, 0, side / 2], [0, 1, side / 2], [0, 0, 1]])
    inverse = np.linalg.inv(to_photograph @ turn @ to_centre)
    photograph = framed.transform(
        (int(side), int(side)),
        Image.Transform.PERSPECTIVE,
        (inverse / inverse[2, 2]).ravel()[:8].tolist(),
        Image.Resampling.BICUBIC,
        fillcolor=tuple(random.integers(90, 230, 3).tolist()),
    )
    return Image.blend(
        photograph, Image.linear_gradient("L").resize(photograph.size).convert("RGB"), 0.15
    )


def add_accessories(painting: Image.Image) -> Image.Image:
    """Add the same frame, watermark and colour chart to any `painting`."""
    random = np.random.default_rng(1)
    for draw in synthesis.draw_frame, synthesis.draw_lettering, synthesis.draw_colour_chart:
        painting = synthesis.overlay_layer(painting, draw((700, 700), random).resize(painting.size))
    return painting


def list_paintings(config: BenchmarkConfig) -> tuple[list[Path], list[Path]]:
    """Return sources and hosts. Odd indexes are disjoint from the training sets."""
    paths = sorted((config.data_directory / "museums").rglob("*.jpg"))[1::2]
    order = np.random.default_rng(0).permutation(len(paths))[2 * PAIR_COUNT : 4 * PAIR_COUNT]
    return [paths[i] for i in order[::2]], [paths[i] for i in order[1::2]]


def encode_upload(image: Image.Image) -> list[Grid]:
    return [quantize_grid(features) for features in encode_patch_pyramid(image, Settings())]


def plant_details(config: BenchmarkConfig) -> tuple[list[Plant], list[Grid]]:
    """Return the pasted details, and the grids of their sources followed by their hosts'."""
    sources, hosts = list_paintings(config)
    plants = {
        host: plant_detail(open_for_patches(source), open_for_patches(host), seed)
        for seed, (source, host) in enumerate(zip(sources, hosts, strict=True), _FIRST_SEED)
    }
    host_grids = encode_files(
        config, hosts, f"planted {_FIRST_SEED}", lambda host: plants[host].image
    )
    return list(plants.values()), encode_files(config, sources) + host_grids


def has_content(grid: Grid, box: Region) -> bool:
    """Return whether under half of `box` is featureless, a frame or lettering."""
    labels = get_label_mask(grid, *PatchLabel)[..., None].astype(np.float32)
    return bool(resample_box(labels, box, (8, 8)).mean() < 0.5)


def build_index(config: BenchmarkConfig, grids: Sequence[Grid]) -> InMemoryGridIndex[int]:
    """Index `grids`, followed by the museum paintings that are neither sources nor hosts."""
    sources, hosts = list_paintings(config)
    others = sorted(set((config.data_directory / "museums").rglob("*.jpg")) - {*sources, *hosts})
    return InMemoryGridIndex(dict(enumerate([*grids, *encode_files(config, others)])))


def find_discovered_details(plants: Sequence[Plant], index: InMemoryGridIndex[int]) -> list[bool]:
    discovery = group_motifs(dict(discover_matches(range(2 * len(plants)), index)))
    links = [
        (discovery.details[link.one], discovery.details[link.other]) for link in discovery.links
    ]
    return [
        any(
            (one.key, other.key) == (key, key + len(plants))
            and compute_iou(one.box, plant.source_box) > 0.3
            and compute_iou(other.box, plant.host_box) > 0.3
            for one, other in links
        )
        for key, plant in enumerate(plants)
    ]


def run_benchmark(config: BenchmarkConfig) -> str:
    plants, grids = plant_details(config)
    index = build_index(config, grids)
    is_discovered = find_discovered_details(plants, index)
    content_keys = [k for k, plant in enumerate(plants) if has_content(grids[k], plant.source_box)]
    paths = list_paintings(config)[0][:_QUERY_COUNT]
    photographs = close_ups = copies = 0
    for key, path in enumerate(paths):
        image = open_for_patches(path)
        hits = search_detail(encode_upload(photograph_in_gallery(image, key)), None, index)
        photographs += [hit.key for hit in hits[:1]] == [key]
        x, y, width, height = np.multiply(plants[key].source_box, image.size * 2)
        close_up = ImageOps.mirror(image.crop((x, y, x + width, y + height)))
        hits = search_detail(encode_upload(close_up), None, index, limit=2)
        close_ups += any(
            hit.key == key and compute_iou(hit.box, plants[key].source_box) > 0.3 for hit in hits
        )
    crops = encode_files(config, paths, "mirrored crop", _crop_and_mirror)
    for grid, crop in zip(grids, crops, strict=False):
        copies += [match.kind for match in match_grids(grid, crop)] == [MatchKind.COPY]
    framed = encode_files(
        config, paths, "accessories", lambda path: add_accessories(open_for_patches(path))
    )
    framed_index = InMemoryGridIndex(dict(enumerate(framed)))
    spurious = group_motifs(dict(discover_matches(range(len(framed)), framed_index)))
    rows = [
        ("Pasted details discovered", sum(is_discovered), len(plants)),
        ("Those with content", sum(is_discovered[key] for key in content_keys), len(content_keys)),
        ("Gallery photographs whose first hit is their painting", photographs, len(paths)),
        ("Mirrored close-ups located in their painting", close_ups, len(paths)),
        ("Mirrored crops reported as copies", copies, len(paths)),
        (
            "Pairs wrongly linked by a shared frame, watermark and colour chart",
            len(spurious.links) + len(spurious.copies),
            len(paths) * (len(paths) - 1) // 2,
        ),
    ]
    return format_table(["Case", "Count", "Of"], rows)


def _crop_and_mirror(path: Path) -> Image.Image:
    image = open_for_patches(path)
    return ImageOps.mirror(image.crop(tuple(np.multiply([0.1, 0.3, 0.7, 0.9], image.size * 2))))
