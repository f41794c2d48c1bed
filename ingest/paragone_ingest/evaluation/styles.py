"""Score style classification for each lens on the paintings that have a style label."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from paragone.analysis.array_types import FloatArray
from paragone.analysis.influence_model import InfluenceModel
from paragone.analysis.style_scores import StyleCrossValidation, StyleScores
from paragone.errors import InputError
from paragone.progress import Progress
from paragone.queries.results import Painting
from paragone_ingest.analysis import LINKS_PER_PAINTING

MAX_SCORED_PAINTINGS = 10_000


@dataclass(frozen=True, kw_only=True)
class StyleSection:
    paintings: int
    inferred: int
    """Number of scored paintings whose style is inferred from their artist."""
    styles: int
    lone: int
    """Number of styles that have works by only one artist."""
    chance: StyleScores
    lenses: dict[str, StyleScores]


def score_styles(
    model: InfluenceModel,
    paintings: Sequence[Painting],
    base_vectors: Mapping[str, FloatArray],
    progress: Progress,
) -> StyleSection:
    """Score each lens from `base_vectors`: its learned metric was trained on every label."""
    artists = model.arrays.artists
    # Exclude duplicate photographs, which would leak between the training and test splits.
    usable = model.arrays.is_distinct
    rows = np.flatnonzero(usable & np.array([bool(p.style) and not p.hidden for p in paintings]))
    if not len(rows):
        raise InputError(
            "This collection has no style labels. "
            "Give the paintings or their artists a `style` column."
        )
    rows = np.sort(np.random.default_rng(0).permutation(rows)[:MAX_SCORED_PAINTINGS])
    scored = [paintings[row] for row in rows.tolist()]
    names, styles = np.unique(
        np.array([painting.style for painting in scored]), return_inverse=True
    )
    cross_validation = StyleCrossValidation(styles, artists[rows], link_count=LINKS_PER_PAINTING)

    lenses: dict[str, StyleScores] = {}
    for lens in model.preset.lenses:
        progress("Classifying styles", len(lenses), len(model.preset.lenses))
        lenses[lens.name] = cross_validation.score_vectors(
            base_vectors[lens.name][rows], lens.metric
        )
    progress("Classifying styles", len(lenses), len(lenses))
    return StyleSection(
        paintings=len(rows),
        inferred=sum(painting.style_inferred for painting in scored),
        styles=len(names),
        lone=cross_validation.count_single_artist_styles(),
        chance=cross_validation.score_chance_baseline(),
        lenses=lenses,
    )
