"""Lenses (vector spaces for comparing paintings) and the presets that select them."""

import hashlib
import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from paragone.errors import InputError


@dataclass(frozen=True, slots=True, kw_only=True)
class Lens:
    """Raw features, reduced by PCA to vectors that are compared by Euclidean distance."""

    name: str
    description: str
    features: tuple[str, ...]
    dimensions: int = 128
    whitened: bool = False
    """Whether to whiten by the within-artist variation and normalise vectors to unit length."""
    sharpened: bool = False
    """Whether to select and scale up the axes with the most between-artist variance."""
    metric: str | None = None
    """Name of the metric learner trained on style labels, if any."""

    def with_metric(self, metric: str) -> Lens:
        description = f"{self.description} Reshaped by {metric}, learned from style labels."
        return replace(self, name=f"{self.name}+{metric}", description=description, metric=metric)


@dataclass(frozen=True, slots=True, kw_only=True)
class Preset:
    """A named pipeline configuration. Each reproduced paper has one."""

    name: str
    lenses: tuple[Lens, ...]
    links: str
    """Name of the lens used for links and the map, and by default for searches."""
    influence: tuple[str, ...]
    """Names of the lenses used to rank suggestions."""
    q: float = 50
    as_published: bool = False
    """Whether to follow the papers: rank influences by percentile distance only, and connect
    each artist to the artist who most often made the top-ranked link of their works."""
    per_component: bool = False
    """Whether centralities are normalised within each component, as Cytoscape's are."""
    text_feature: str = "subject"
    """The image feature that sentences are compared with. Its encoder must also encode text."""
    copy_features: tuple[str, str] = ("style", "miniature")
    """The feature that selects candidate copies, and the grayscale one that verifies them."""

    @property
    def features(self) -> tuple[str, ...]:
        """Names of the raw features to encode."""
        lens_features = (feature for lens in self.lenses for feature in lens.features)
        return tuple(dict.fromkeys((self.text_feature, *self.copy_features, *lens_features)))

    @property
    def evidence_lenses(self) -> tuple[str, ...]:
        """Names of the lenses that rank evidence. Every preset has the text feature's lens."""
        return tuple(dict.fromkeys((self.text_feature, *self.influence)))

    def with_lenses(self, names: Iterable[str]) -> Preset:
        """Return a copy with the lenses in `names` appended, omitting duplicates."""
        lenses = (*self.lenses, *map(get_lens, names))
        return replace(self, lenses=tuple(dict.fromkeys(lenses)))


LENSES = {
    lens.name: lens
    for lens in (
        Lens(
            name="blend",
            description="Subject and style together, weighted to what tells painters apart.",
            features=("subject", "style"),
            whitened=True,
            sharpened=True,
        ),
        Lens(
            name="subject",
            description="What is shown: CLIP's output.",
            features=("subject",),
            whitened=True,
        ),
        Lens(
            name="style",
            description="How it is painted: statistics of one of CLIP's middle layers.",
            features=("style",),
            whitened=True,
        ),
        Lens(
            name="vgg16",
            description="VGG16's last pooling layer, as Castellano et al. use it.",
            features=("vgg16",),
            dimensions=50,
        ),
        Lens(name="gist", description="The layout of the scene.", features=("gist",)),
        Lens(name="hog", description="The directions of edges.", features=("hog",)),
        Lens(name="gist-hog", description="GIST and HOG together.", features=("gist", "hog")),
        Lens(
            name="classemes",
            description="Object scores from an ImageNet classifier: a stand-in for Classemes.",
            features=("classemes",),
        ),
    )
}

METRIC_LEARNERS = {
    "lmnn": "lmnn:LMNN",
    "gb-lmnn": "gb_lmnn:GradientBoostedLMNN",
    "boostmetric": "boostmetric:BoostMetric",
}
"""Import paths within `analysis.metric_learning`. Loaded lazily: scikit-learn imports slowly."""


def get_lens(name: str) -> Lens:
    """Look up `name` in `LENSES`. A suffix, as in "hog+lmnn", adds a learned metric."""
    base_name, separator, metric = name.strip().lower().partition("+")
    if base_name not in LENSES:
        raise InputError(f"There is no lens called {name!r}. Choose from: {', '.join(LENSES)}.")
    lens = LENSES[base_name]
    if not separator:
        return lens
    if metric not in METRIC_LEARNERS:
        raise InputError(
            f"There is no metric called {metric!r}. Choose from: {', '.join(METRIC_LEARNERS)}."
        )
    return lens.with_metric(metric)


PRESETS = {
    preset.name: preset
    for preset in (
        Preset(
            name="default",
            lenses=(LENSES["blend"], LENSES["subject"], LENSES["style"]),
            links="blend",
            influence=("style", "subject"),
        ),
        Preset(
            name="castellano",
            lenses=(LENSES["vgg16"], LENSES["subject"]),
            links="vgg16",
            influence=("vgg16",),
            as_published=True,
            per_component=True,
        ),
        Preset(
            name="saleh",
            lenses=(LENSES["gist-hog"].with_metric("gb-lmnn"), LENSES["subject"]),
            links="gist-hog+gb-lmnn",
            influence=("gist-hog+gb-lmnn",),
            as_published=True,
        ),
    )
}


def get_preset(name: str) -> Preset:
    if preset := PRESETS.get(name.strip().lower()):
        return preset
    raise InputError(f"There is no preset called {name!r}. Choose from: {', '.join(PRESETS)}.")


def compute_model_fingerprint(
    preset: Preset, get_encoder_fingerprint: Callable[[str], str], *, analysis_version: int
) -> str:
    """Hash every setting that determines the vectors of `preset`, given a feature name's encoder.

    Vectors and projections are reusable only under the same fingerprint. The keys below are part
    of the stored format, so renaming an attribute or rewording a description changes nothing.
    """
    settings = {
        "analysis_version": analysis_version,
        "encoders": {feature: get_encoder_fingerprint(feature) for feature in preset.features},
        "lenses": [
            {
                "name": lens.name,
                "features": lens.features,
                "dimensions": lens.dimensions,
                "whitened": lens.whitened,
                "sharpened": lens.sharpened,
                "metric": lens.metric,
            }
            for lens in preset.lenses
        ],
    }
    return hashlib.sha256(json.dumps(settings, sort_keys=True).encode()).hexdigest()[:16]
