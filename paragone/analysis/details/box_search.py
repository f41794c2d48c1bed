"""Find the images that contain a given box, and the box in each."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from paragone.analysis.array_types import FloatArray, normalize_rows
from paragone.analysis.details.boxes import WHOLE_IMAGE
from paragone.analysis.details.grid_index import GridIndex, compute_region_margins
from paragone.analysis.details.grids import DESCRIPTOR_DIMENSION, Grid, decode_descriptors
from paragone.analysis.details.projection import fit_whitening
from paragone.analysis.details.region_vectors import to_region_vectors
from paragone.analysis.details.sampling import resample_box, standardize_region
from paragone.analysis.details.templates import (
    SIZE_STEP,
    Placement,
    TemplateMatcher,
    extract_region,
    select_template_shape,
)
from paragone.cancellation import check_cancelled
from paragone.model.region import Region, compute_area, intersect_boxes


@dataclass(frozen=True, slots=True)
class DetailHit[Key]:
    key: Key
    box: Region
    score: float
    """Correlation of the box with the query, from 0 to 1."""
    is_mirrored: bool


@dataclass(frozen=True)
class SearchParameters:
    neighbour_count: int = 400
    """Regions that the index returns for each query vector."""
    candidate_counts: tuple[int, ...] = (140, 60, 40, 30)
    """New candidates that each round verifies. Every round after the first expands the query."""
    revisit_count: int = 50
    """Best candidates so far, in which an expanded query is located again."""
    expansion_count: int = 5
    """Hits that each round adds to the query."""
    expansion_score: float = 0.14
    """Hits that score less are not added to the query."""
    shrinkage: float = 0.2
    """Regularizes the whitening; a large value turns it off."""


_WHITENING_GRID_COUNT = 40
_PART_COUNT = 3
"""Parts along each side of the box that are looked up among the region vectors."""
_FIRST_REJECTED_RANK = 60
_HUBNESS_WEIGHT = 1.5
_SCALE_STEPS = np.arange(-4, 5)
_MIN_SIZE = 1.5
"""Side, in patches, of the smallest box that can be located."""


class _Candidate(NamedTuple):
    placement: Placement
    descriptors: FloatArray
    """Of the placement's box, whitened and of unit norm."""


def search_box[Key](
    query_grids: Sequence[Grid],
    box: Region,
    index: GridIndex[Key],
    allow_mirrored: bool,
    parameters: SearchParameters = SearchParameters(),
) -> list[DetailHit[Key]]:
    """Return one hit per verified candidate, best first. `query_grids` go from fine to coarse."""
    query = _Query(query_grids, box, allow_mirrored)
    ranking = _find_candidates(index, query.samples, parameters)
    if not ranking:
        return []
    get_grid = cache(index.get_grid)
    query.fit_whitening(map(get_grid, ranking[:_WHITENING_GRID_COUNT]), parameters.shrinkage)
    templates = query.templates
    matchers = query.build_level_matchers()
    candidates: dict[Key, _Candidate] = {}
    scores: dict[Key, float] = {}
    shares: dict[Key, FloatArray] = {}
    best_keys: list[Key] = []
    for round_index, candidate_count in enumerate(parameters.candidate_counts):
        if round_index:
            shares = {
                key: candidates[key].descriptors * _compute_hit_weight(scores[key], parameters)
                for key in best_keys[: parameters.expansion_count * round_index]
                if scores[key] > parameters.expansion_score
            }
            if not shares:
                break
            best = candidates[best_keys[0]]
            level = int(np.argmax([_compute_correlation(t, best) for t in query.templates]))
            templates = [sum(shares.values(), query.templates[level])]
            matchers = [query.build_matcher(templates[0], query.sizes)]
            weights = {key: _compute_hit_weight(scores[key], parameters) for key in shares}
            samples = (
                weight * query.sample_placement(get_grid(key), candidates[key].placement)
                for key, weight in weights.items()
            )
            ranking = _find_candidates(index, [sum(samples, query.samples[level])], parameters)

        new_keys = [key for key in ranking if key not in candidates][:candidate_count]
        for key in *best_keys[: parameters.revisit_count], *new_keys:
            check_cancelled()
            candidates[key] = query.verify_candidate(get_grid(key), matchers)
        # A hit is scored without its own share of the template, which would inflate its score.
        scores = {
            key: max(
                _compute_correlation(t - shares[key] if key in shares else t, found)
                for t in templates
            )
            for key, found in candidates.items()
        }
        best_keys = sorted(scores, key=scores.__getitem__, reverse=True)

    # Hubness correction: a box that resembles the rejected candidates resembles anything.
    rejected = [candidates[key].descriptors for key in best_keys[_FIRST_REJECTED_RANK:]]
    background = sum(rejected, 0 * templates[0]) / max(len(rejected), _FIRST_REJECTED_RANK)
    hits = []
    for key, (found, descriptors) in candidates.items():
        score = scores[key] - _HUBNESS_WEIGHT * max(float(np.vdot(background, descriptors)), 0)
        if score > 0:
            hits.append(
                DetailHit(key, intersect_boxes(found.box, WHOLE_IMAGE), score, found.is_mirrored)
            )
    return sorted(hits, key=lambda hit: -hit.score)


class _Query:
    """A box's template at each level of a pyramid, and the sizes at which it is sought."""

    def __init__(self, grids: Sequence[Grid], box: Region, allow_mirrored: bool) -> None:
        row_count, column_count = grids[0].shape[:2]
        width, height = box.width * column_count, box.height * row_count
        self.shape = select_template_shape(width, height)
        self._aspect_ratio = width / height
        self._allow_mirrored = allow_mirrored
        self.whitening: FloatArray = np.eye(DESCRIPTOR_DIMENSION, dtype=np.float32)

        all_sizes = [math.sqrt(compute_area(box) * math.prod(grid.shape[:2])) for grid in grids]
        level_sizes = [max(all_sizes[0], _MIN_SIZE), *(s for s in all_sizes[1:] if s > _MIN_SIZE)]
        self._level_sizes = np.array(level_sizes)
        self.samples = [
            normalize_rows(resample_box(decode_descriptors(grid), box, self.shape))
            for grid in grids[: len(level_sizes)]
        ]
        """Neither centred nor whitened, like the descriptors that region vectors are made of."""
        self.templates = list(map(standardize_region, self.samples))

        extra_steps = round(math.log(level_sizes[0] / level_sizes[-1], SIZE_STEP))
        steps = np.arange(_SCALE_STEPS[0] - extra_steps, _SCALE_STEPS[-1] + 1)
        sizes = level_sizes[0] * SIZE_STEP**steps
        image_size = math.sqrt(row_count * column_count)
        self.sizes = sizes[(steps == 0) | (sizes >= _MIN_SIZE) & (sizes <= image_size * SIZE_STEP)]

    def fit_whitening(self, grids: Iterable[Grid], shrinkage: float) -> None:
        """Discount what the patches of `grids` have in common, such as one workshop's foliage."""
        samples = (decode_descriptors(grid[::2, ::2]) for grid in grids)
        rows = np.vstack([sample.reshape(-1, DESCRIPTOR_DIMENSION) for sample in samples])
        self.whitening = fit_whitening(rows, shrinkage)
        self.templates = [self._whiten(template) for template in self.templates]

    def verify_candidate(self, grid: Grid, matchers: Iterable[TemplateMatcher]) -> _Candidate:
        descriptors = decode_descriptors(grid)
        placements = (matcher.find_placement(descriptors) for matcher in matchers)
        best = max(placements, key=lambda placement: placement.response)
        region = extract_region(descriptors, best.box, self.shape, best.is_mirrored)
        return _Candidate(best, self._whiten(region))

    def sample_placement(self, grid: Grid, placement: Placement) -> FloatArray:
        """Return the descriptors of a box in `grid`, in the form of `samples`."""
        samples = normalize_rows(resample_box(decode_descriptors(grid), placement.box, self.shape))
        return samples[:, ::-1] if placement.is_mirrored else samples

    def _whiten(self, region: FloatArray) -> FloatArray:
        whitened = region.reshape(-1, DESCRIPTOR_DIMENSION) @ self.whitening
        return np.reshape(whitened / np.linalg.norm(whitened), region.shape)

    def build_matcher(self, template: FloatArray, sizes: FloatArray) -> TemplateMatcher:
        # The template is whitened a second time instead of whitening every candidate's grid.
        return TemplateMatcher(
            template @ self.whitening, sizes, self._aspect_ratio, self._allow_mirrored
        )

    def build_level_matchers(self) -> list[TemplateMatcher]:
        """Assign each size to the level at which the box covers about as many patches."""
        levels = np.abs(np.log(self.sizes[:, None] / self._level_sizes)).argmin(axis=1)
        return [
            self.build_matcher(self.templates[level], self.sizes[levels == level])
            for level in np.unique(levels)
        ]


def _compute_hit_weight(score: float, parameters: SearchParameters) -> float:
    """Return a hit's weight in the expanded query, in which the query itself has weight 1."""
    return min((score - parameters.expansion_score) / 0.3, 1)


def _find_candidates[Key](
    index: GridIndex[Key], samples: Sequence[FloatArray], parameters: SearchParameters
) -> list[Key]:
    """Rank images by their regions' similarity to each whole box in `samples` and to its parts."""
    part_shape = min(samples[0].shape[0], _PART_COUNT), min(samples[0].shape[1], _PART_COUNT)
    vectors = [
        to_region_vectors(resample_box(box_samples, WHOLE_IMAGE, shape))
        for box_samples in samples
        for shape in ((1, 1), part_shape)
    ]
    keys, margins = compute_region_margins(index, np.vstack(vectors), parameters.neighbour_count)
    return [keys[row] for row in np.argsort(-(margins**2).sum(axis=1), kind="stable")]


def _compute_correlation(template: FloatArray, candidate: _Candidate) -> float:
    correlation = float(np.vdot(template, candidate.descriptors) / np.linalg.norm(template))
    return min(correlation, 1) * candidate.placement.reliability
