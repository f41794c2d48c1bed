"""Draw blind contact sheets that compare the evidence with the nearest pairs of the default lens.

    python -m benchmarks.evidence HOME OUTPUT_DIRECTORY [--suggested] [--pairs 20] [--seed 0]

The pairs of artists are drawn at random, from those whose influenced artist was not tuned on.
Judge each numbered pair on the sheets before opening `key.json`, which names its methods.
"""

import argparse
import json
import random
import statistics
import time
from collections import defaultdict
from itertools import batched
from pathlib import Path

from PIL import Image, ImageDraw, ImageOps

import paragone
from paragone import Collection, Painting

TUNING_ARTISTS = frozenset(
    {
        *("edgar-degas", "edouard-manet", "edvard-munch", "eugene-delacroix", "francisco-goya"),
        *("pablo-picasso", "paul-gauguin", "peter-paul-rubens", "pierre-auguste-renoir"),
        "vincent-van-gogh",
    }
)
PAIRS_PER_METHOD = 3
IMAGE_SIDE, MARGIN, COLUMN_COUNT, ROW_COUNT = 170, 16, 4, 5


def sample_artist_pairs(
    collection: Collection, count: int, seed: int, *, is_suggested: bool
) -> list[tuple[str, str]]:
    """Sample the documented influences, or else each artist's first suggestion."""
    pairs = {
        influence.pair
        for artist in collection.artists()
        if artist.id not in TUNING_ARTISTS
        for influence in (
            collection.suggested_sources(artist.id, first=1)
            if is_suggested
            else collection.documented_sources(artist.id)
        )
        if collection.evidence(*influence.pair, 1, aligned=False)
    }
    return random.Random(seed).sample(sorted(pairs), count)


def draw_sheet(numbered_pairs: tuple[tuple[int, list[Painting]], ...], path: Path) -> None:
    width, height = 2 * IMAGE_SIDE + MARGIN, IMAGE_SIDE + MARGIN
    sheet = Image.new("RGB", (COLUMN_COUNT * width, ROW_COUNT * height), "white")
    for index, (number, paintings) in enumerate(numbered_pairs):
        x, y = index % COLUMN_COUNT * width, index // COLUMN_COUNT * height
        ImageDraw.Draw(sheet).text((x, y), str(number), "black", font_size=13)
        for side, painting in enumerate(paintings):
            with Image.open(painting.image(200)) as image:
                thumbnail = ImageOps.contain(image, (IMAGE_SIDE, IMAGE_SIDE))
            sheet.paste(thumbnail, (x + side * IMAGE_SIDE, y + MARGIN))
    sheet.save(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("home", type=Path, help="a home of best-artworks")
    parser.add_argument("output_directory", type=Path)
    parser.add_argument("--suggested", action="store_true", help="use first suggestions")
    parser.add_argument("--pairs", type=int, default=20, help="the number of pairs of artists")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    options.output_directory.mkdir(parents=True, exist_ok=True)

    methods_by_pair = defaultdict[tuple[str, str], list[str]](list)
    seconds_by_method = defaultdict[str, list[float]](list)
    with paragone.open(options.home) as collection:
        default_lens = collection.view.snapshot.preset.links
        methods = {"nearest": (default_lens, False), "unaligned": (None, False)}
        for artists in sample_artist_pairs(
            collection, options.pairs, options.seed, is_suggested=options.suggested
        ):
            for method, (lens, aligned) in (methods | {"aligned": (None, True)}).items():
                start = time.process_time()
                evidence = collection.evidence(*artists, PAIRS_PER_METHOD, lens, aligned=aligned)
                seconds_by_method[method].append(time.process_time() - start)
                for rank, pair in enumerate(evidence, 1):
                    methods_by_pair[pair.painting.id, pair.source.id].append(f"{method} {rank}")
        pairs = random.Random(options.seed).sample(sorted(methods_by_pair), len(methods_by_pair))
        paintings = ([collection.painting(id) for id in pair] for pair in pairs)
        sheets = batched(enumerate(paintings), COLUMN_COUNT * ROW_COUNT, strict=False)
        for index, numbered_pairs in enumerate(sheets):
            draw_sheet(numbered_pairs, options.output_directory / f"sheet-{index}.png")
    key = [{"paintings": pair, "methods": methods_by_pair[pair]} for pair in pairs]
    (options.output_directory / "key.json").write_text(json.dumps(key, indent=1))
    for method, seconds in seconds_by_method.items():
        print(f"{method}: median {1000 * statistics.median(seconds):.1f} ms of CPU time")


if __name__ == "__main__":
    main()
