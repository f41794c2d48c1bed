"""Synthetic collections without images: features are sampled around a centroid per artist."""

from dataclasses import dataclass, field, replace

import numpy as np

from paragone.analysis.influence_model import InfluenceModel
from paragone.lenses import PRESETS
from paragone.model.graph import Credit, ResolvedArtist, ResolvedPainting
from paragone.model.records import ImageInfo, Record
from paragone_ingest.analysis import run_analysis

FEATURE_DIMENSIONS = {"subject": 96, "style": 64, "vgg16": 80, "gist": 16, "hog": 16}


@dataclass
class SyntheticCollection:
    seed: int = 0
    paintings: list = field(default_factory=list)
    artists: list = field(default_factory=list)
    rows: list = field(default_factory=list)
    centroids: dict = field(default_factory=dict)

    def __post_init__(self):
        self.rng = np.random.default_rng(self.seed)

    def draw_noise(self):
        return self.rng.normal(size=sum(FEATURE_DIMENSIONS.values()))

    def add_artist(self, name, born=None, *, work_count=8, influenced_by=None, **painting_fields):
        """Add an artist active at ages 20 to 60, near the centroid of `influenced_by` if given."""
        centroid = self.draw_noise()
        self.centroids[name] = (
            0.9 * self.centroids[influenced_by] + 0.4 * centroid if influenced_by else centroid
        )
        years = {"active_from": born + 20, "active_to": born + 60} if born else {}
        self.artists.append(ResolvedArtist(id=name, name=name, born=born, **years))
        dates = {"earliest": born + 20, "latest": born + 60} if born else {}
        for _ in range(work_count):
            self.add_painting(
                name, self.centroids[name] + self.draw_noise(), **dates | painting_fields
            )

    def add_painting(self, artist=None, row=None, **details):
        painting = ResolvedPainting(
            id=f"p{len(self.paintings):05}",
            source="invented",
            record=Record(image=None),
            picture=ImageInfo(path="", digest="", width=1, height=1),
            makers=(Credit(name=artist, artist_id=artist),) if artist else (),
        )
        self.paintings.append(replace(painting, **details))
        self.rows.append(self.draw_noise() if row is None else row)
        return painting.id

    @property
    def features(self):
        rows = np.array(self.rows, np.float32).reshape(-1, sum(FEATURE_DIMENSIONS.values()))
        blocks = np.split(rows, np.cumsum(list(FEATURE_DIMENSIONS.values()))[:-1], axis=1)
        features = dict(zip(FEATURE_DIMENSIONS, blocks, strict=True))
        features["subject"] /= np.linalg.norm(features["subject"], axis=1, keepdims=True)
        # Equal rows produce equal miniatures, and different rows produce uncorrelated ones.
        random_projection = np.random.default_rng(0).normal(size=(rows.shape[1], 1024))
        return features | {"miniature": 128 + 100 * np.sin(rows @ random_projection / 4)}

    def run_analysis(self, preset=PRESETS["default"], documented=(), projections=None, **options):
        rows = (
            options["previous_analysis"].is_changed
            if "previous_analysis" in options
            else slice(None)
        )
        features = {name: matrix[rows] for name, matrix in self.features.items()}
        return run_analysis(
            preset, self.paintings, self.artists, features, documented, projections, **options
        )

    def build_model(self, preset=PRESETS["default"], **options):
        return InfluenceModel(preset, self.run_analysis(preset, **options).arrays)
