"""Measure copy detection: recall on altered images, and the suspected pairs in a collection.

    python -m benchmarks.copies DIRECTORY [--copies 500] [--home DIR] [--sheet suspects.png]

Features are cached in the home, so pass a `--home` that has ingested DIRECTORY to skip encoding.
"""

import argparse
import io
import tempfile
from operator import attrgetter
from pathlib import Path

import numpy as np
from PIL import Image, ImageEnhance, ImageOps

from paragone.analysis.copies import (
    COPY_THRESHOLD,
    MAX_COPY_THRESHOLD,
    find_copies,
    find_image_copies,
)
from paragone.home import Home
from paragone.lenses import PRESETS
from paragone.model.records import ImageInfo
from paragone.progress import ignore_progress
from paragone.settings import Settings
from paragone.vision.encoding import ENCODING_SIDE, encode_images
from paragone.vision.image_loading import IMAGE_SUFFIXES, open_image
from paragone_ingest.features import load_features, read_images

PRESET = PRESETS["default"]
FEATURES = PRESET.copy_features

Random = np.random.Generator


def recompress_image(image: Image.Image, rng: Random) -> Image.Image:
    return open_image(encode_jpeg(image, quality=int(rng.integers(30, 70))))


def resize_image(image: Image.Image, rng: Random) -> Image.Image:
    return ImageOps.scale(image, rng.uniform(0.5, 0.9))


def crop_image(image: Image.Image, rng: Random) -> Image.Image:
    """Crop to 80% of the area at a random position."""
    crop_size = np.array(image.size) * 0.8**0.5
    corner = rng.uniform(0, image.size - crop_size)
    return image.crop((*corner, *(corner + crop_size)))


def add_frame(image: Image.Image, rng: Random) -> Image.Image:
    colour = rng.choice(["black", "white", "goldenrod", "saddlebrown", "grey"])
    return ImageOps.expand(image, round(max(image.size) * rng.uniform(0.03, 0.1)), str(colour))


def jitter_colours(image: Image.Image, rng: Random) -> Image.Image:
    """Randomly vary white balance, saturation, brightness and contrast."""
    balanced = (np.asarray(image) * rng.uniform(0.88, 1.12, 3)).clip(0, 255)
    image = Image.fromarray(balanced.astype(np.uint8))
    image = ImageEnhance.Color(image).enhance(rng.uniform(0.6, 1.4))
    image = ImageEnhance.Brightness(image).enhance(rng.uniform(0.85, 1.15))
    return ImageEnhance.Contrast(image).enhance(rng.uniform(0.85, 1.15))


ALTERATIONS = (recompress_image, resize_image, crop_image, add_frame, jitter_colours)


def encode_jpeg(image: Image.Image, quality: int = 90) -> bytes:
    image.save(file := io.BytesIO(), "JPEG", quality=quality)
    return file.getvalue()


def make_altered_copies(paths: list[Path], count: int) -> tuple[list[int], list[Image.Image]]:
    """Sample `count` images and apply ALTERATIONS round-robin. Return (indices, JPEG copies)."""
    rng = np.random.default_rng(0)
    originals = rng.permutation(len(paths))[:count].tolist()
    copies = (
        ALTERATIONS[index % len(ALTERATIONS)](open_image(paths[original]), rng)
        for index, original in enumerate(originals)
    )
    return originals, [open_image(encode_jpeg(copy), min_side=ENCODING_SIDE) for copy in copies]


def render_contact_sheet(pairs: list[list[Path]], side: int = 128, columns: int = 5) -> Image.Image:
    width, height = 2 * side + 16, side + 8
    sheet = Image.new("RGB", (columns * width, (len(pairs) // columns + 1) * height), "white")
    for index, pair in enumerate(pairs):
        row, column = divmod(index, columns)
        for tile_index, path in enumerate(pair):
            tile = open_image(path, min_side=side).resize((side, side))
            sheet.paste(tile, (column * width + tile_index * side, row * height))
    return sheet


def run_benchmark(directory: Path, count: int, home: Home, sheet: Path | None) -> None:
    settings = Settings()
    files = sorted(
        str(p) for p in directory.resolve().rglob("*") if p.suffix.lower() in IMAGE_SUFFIXES
    )
    read_results = read_images(files, FEATURES, home, settings, ignore_progress).values()
    # Sort by digest for a pseudo-random order, like a collection sorted by id.
    image_infos = sorted(
        (result for result in read_results if isinstance(result, ImageInfo)),
        key=attrgetter("digest"),
    )
    paths = [Path(image_info.path) for image_info in image_infos]
    copy_index = find_copies(
        PRESET, load_features(image_infos, FEATURES, home, settings, ignore_progress)
    )

    originals, copies = make_altered_copies(paths, count)
    uploads = encode_images(copies, FEATURES, settings)
    distances = np.zeros(len(copies))
    for row, original in enumerate(originals):
        upload = {name: uploads[name][[row]] for name in FEATURES}
        distances[row] = dict(
            find_image_copies(PRESET, upload, copy_index, MAX_COPY_THRESHOLD)
        ).get(original, np.inf)

    alteration_count = len(ALTERATIONS)
    names = " | ".join(alteration.__name__ for alteration in ALTERATIONS)
    print(f"| Threshold | Found, % | {names} | Pairs among {len(paths):,} |")
    print("|---" * (alteration_count + 3) + "|")
    for threshold in (COPY_THRESHOLD / 2, COPY_THRESHOLD, 2 * COPY_THRESHOLD):
        is_found = distances <= threshold
        recalls = [
            is_found.mean(),
            *(
                is_found[alteration_index::alteration_count].mean()
                for alteration_index in range(alteration_count)
            ),
        ]
        cells = " | ".join(f"{100 * recall:.1f}" for recall in recalls)
        print(f"| {threshold} | {cells} | {(copy_index.distances <= threshold).sum()} |")
    if sheet:
        suspects = copy_index.pairs[copy_index.distances <= COPY_THRESHOLD]
        render_contact_sheet([[paths[first], paths[second]] for first, second in suspects]).save(
            sheet
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("directory", type=Path)
    parser.add_argument("--copies", type=int, default=500)
    parser.add_argument("--home", type=Path)
    parser.add_argument("--sheet", type=Path, help="write a contact sheet of the suspected pairs")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as temp_directory:
        home = Home.create(options.home or Path(temp_directory))
        run_benchmark(options.directory, options.copies, home, options.sheet)


if __name__ == "__main__":
    main()
