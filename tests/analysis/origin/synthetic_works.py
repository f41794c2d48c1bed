"""Labelled works whose features are drawn around a centroid per artist and drift with the year."""

import numpy as np

from paragone.analysis.array_types import MISSING_INDEX
from paragone.analysis.copy_candidates import compute_fingerprints
from paragone.analysis.origin.descriptors import Descriptors
from paragone.analysis.origin.estimator import LabelledWorks
from paragone.analysis.projection_fitting import fit_projection
from paragone.lenses import LENSES, PRESETS

WIDTH = 32


class Population:
    def __init__(self, artist_count, *, separation=0.6, seed=0):
        self.rng = np.random.default_rng(seed)
        self.centroids = separation * self.rng.normal(size=(artist_count, 2 * WIDTH))
        self.career_starts = self.rng.uniform(1500, 1900, artist_count)
        self.phases = self.rng.uniform(0, 2 * np.pi, 2 * WIDTH)

    def draw_works(self, artists):
        """Return the features and (earliest, latest) years of one work for each of `artists`."""
        years = (self.career_starts[artists] + self.rng.uniform(0, 40, len(artists))).round()
        rows = self.centroids[artists] + 0.7 * np.sin(years[:, None] / 100 + self.phases)
        rows = (rows + self.rng.normal(size=rows.shape)).astype(np.float32)
        return {"subject": rows[:, :WIDTH], "style": rows[:, WIDTH:]}, np.tile(years, (2, 1)).T


def build_descriptors(features, artists):
    projections = {name: fit_projection(LENSES[name], features, artists, ()) for name in features}
    vectors = {name: projection.transform(features) for name, projection in projections.items()}
    fingerprints = compute_fingerprints(features["style"])
    return Descriptors(PRESETS["default"], projections, vectors, fingerprints)


def build_works(population, artists):
    features, years = population.draw_works(artists)
    return LabelledWorks(
        descriptors=build_descriptors(features, artists),
        artists=artists,
        years=years,
        has_recorded_years=np.ones(len(artists), bool),
        is_reference=np.ones(len(artists), bool),
    )


def estimate_uploads(estimator, features):
    descriptors = estimator.works.descriptors.describe_features(features)
    return estimator.estimate(descriptors, np.full(len(descriptors), MISSING_INDEX))
