"""Generate synthetic collections of any size from the features of real paintings.

Each synthetic artist copies the dates and works of a real artist. A synthetic work is a real work
plus a per-artist and a per-work noise vector. Noise vectors are differences between real paintings,
so they have a realistic covariance. Features are written directly to the cache, so each image file
is a stub and its thumbnail is a link to the real painting's.
"""

import csv
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

import numpy as np

import paragone
from benchmarks.harness import BenchmarkConfig, ensure_ingested
from paragone.analysis.array_types import Features, IndexArray, normalize_rows
from paragone.analysis.result import AnalysisArrays
from paragone.home import Home
from paragone.lenses import PRESETS
from paragone.progress import ignore_progress
from paragone.queries.results import Painting
from paragone.settings import Settings
from paragone.stores.edition_files import read_analysis
from paragone.vision.thumbnails import get_thumbnail_path
from paragone_ingest.feature_cache import open_cache
from paragone_ingest.features import load_features, read_images

FEATURE_NAMES = PRESETS["default"].features
LARGE_PAINTING_COUNT = 100_000
WORKS_PER_ARTIST = 100 / 3
NOISE_SCALE = 0.4
_BATCH_SIZE = 5000


@dataclass(frozen=True)
class SeedCollection:
    """The real collection from which synthetic data is derived."""

    home: Home
    paintings: list[Painting]
    features: Features

    @classmethod
    def from_config(cls, config: BenchmarkConfig) -> SeedCollection:
        with paragone.open(config.ensure_dataset_home("wikiart")) as collection:
            paintings = [
                painting for painting in collection.paintings(first=None) if painting.artist
            ]
            image_infos = [painting.picture for painting in paintings]
            features = load_features(
                image_infos, FEATURE_NAMES, collection.home, collection.settings, ignore_progress
            )
        return cls(collection.home, paintings, features)

    def sample_templates(self, count: int) -> tuple[IndexArray, IndexArray]:
        """Return sorted artist indices for `count` works, and each work's template painting."""
        rng, artist_count = np.random.default_rng(0), round(count / WORKS_PER_ARTIST)
        size_weights = rng.lognormal(size=artist_count)
        sizes = 1 + rng.multinomial(count - artist_count, size_weights / size_weights.sum())
        _, seed_artists = np.unique(
            [painting.artist_id for painting in self.paintings], return_inverse=True
        )
        rows_by_artist = [
            np.flatnonzero(seed_artists == artist)
            for artist in rng.permutation(seed_artists.max() + 1)
        ]
        templates = [
            rng.choice(rows_by_artist[n % len(rows_by_artist)], size)
            for n, size in enumerate(sizes)
        ]
        return np.arange(artist_count).repeat(sizes), np.concatenate(templates)

    def iter_noisy_features(
        self, makers: IndexArray, templates: IndexArray, names: Sequence[str] = FEATURE_NAMES
    ) -> Iterator[tuple[slice, Features]]:
        """Yield (row slice, perturbed features) in batches of _BATCH_SIZE rows."""
        rng, seed_count = np.random.default_rng(1), len(self.paintings)
        artist_noise_rows = rng.integers(seed_count, size=(2, makers.max() + 1))[:, makers]
        noise_rows = np.vstack([artist_noise_rows, rng.integers(seed_count, size=(4, len(makers)))])
        for start in range(0, len(makers), _BATCH_SIZE):
            rows = slice(start, start + _BATCH_SIZE)
            added_rows, subtracted_rows = noise_rows[::2, rows], noise_rows[1::2, rows]
            perturbed = {
                name: matrix[templates[rows]]
                + NOISE_SCALE * (matrix[added_rows] - matrix[subtracted_rows]).sum(axis=0)
                for name, matrix in self.features.items()
                if name in names
            }
            yield rows, perturbed | {"subject": normalize_rows(perturbed["subject"])}


def generate_collection(config: BenchmarkConfig, count: int) -> tuple[Path, Path]:
    """Return a directory of `count` synthetic paintings and a home with their cached features."""
    directory = config.work_directory / f"grown-{count}-files"
    home = Home.create(config.work_directory / f"grown-{count}")
    if (directory / "paintings.csv").exists():
        return directory, home.path
    seed = SeedCollection.from_config(config)
    makers, templates = seed.sample_templates(count)
    originals = [seed.paintings[template] for template in templates]
    words = sorted(
        {w for painting in seed.paintings for w in painting.artist.name.split() if len(w) > 4}
    )
    pairs = np.random.default_rng(0).choice(len(words) ** 2, makers.max() + 1, replace=False)
    names = [f"{words[pair // len(words)]} {words[pair % len(words)]}" for pair in pairs]

    rows, digests = [], []
    for index, (maker, original) in enumerate(zip(makers, originals, strict=True)):
        file, stub = directory / str(maker) / f"{index}.jpg", b"\xff\xd8\xff%d" % index
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(stub)
        digests.append(sha256(stub).hexdigest())
        thumbnail = get_thumbnail_path(home, digests[-1])
        thumbnail.parent.mkdir(parents=True, exist_ok=True)
        os.link(get_thumbnail_path(seed.home, original.picture.digest), thumbnail)
        life_dates = original.artist.born, original.artist.died
        rows.append(
            [
                file.relative_to(directory),
                names[maker],
                *life_dates,
                original.title,
                original.date,
                original.style,
            ]
        )
    with open_cache(home, FEATURE_NAMES) as cache:
        sizes = ((original.picture.width, original.picture.height) for original in originals)
        cache.add_sizes(dict(zip(digests, sizes, strict=True)))
        for batch, features in seed.iter_noisy_features(makers, templates):
            miniatures = features["miniature"].clip(0, 255).round()
            for name, matrix in {**features, "miniature": miniatures}.items():
                cache.add_vectors(name, digests[batch], matrix)
    read_images(
        [str(directory / row[0]) for row in rows], FEATURE_NAMES, home, Settings(), ignore_progress
    )
    with (directory / "paintings.csv").open("w", encoding="utf-8", newline="") as csv_file:
        headings = "image", "artist", "born", "died", "title", "date", "style"
        csv.writer(csv_file).writerows([headings, *rows])
    return directory, home.path


def ensure_large_home(config: BenchmarkConfig) -> Path:
    return ensure_ingested(*generate_collection(config, LARGE_PAINTING_COUNT))


def load_large_arrays(config: BenchmarkConfig) -> AnalysisArrays:
    return load_latest_arrays(ensure_large_home(config))


def load_latest_arrays(home_path: Path) -> AnalysisArrays:
    home = Home.open(home_path)
    return read_analysis(home, max(int(directory.name) for directory in home.editions.iterdir()))
