"""Pair the patches of two grids, and group the pairs that one smooth warp explains."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from paragone.analysis.array_types import FloatArray, IndexArray, Mask, normalize_rows
from paragone.analysis.details.grids import Grid, PatchLabel, decode_descriptors, get_label_mask
from paragone.analysis.details.sampling import compute_squared_distances, smooth_descriptors

SMOOTHING_RADIUS = 1.3
"""In patches. Smoothing makes descriptors tolerate an alignment error of half a patch."""

_MUTUAL_RATIO = 0.85
"""A patch is paired with its nearest neighbour if it is nearly that neighbour's nearest, too."""
_NEIGHBOUR_RADIUS = 3.7
"""Pairs that are this close in both grids, in patches, can belong to one group."""
_TOLERANCE = 1.15
"""Largest distance from its predicted position, in patches, of a pair in a group."""
_SEED_SCALES = 2 ** np.linspace(-1.6, 1.6, 9)
_MIN_SEED_SUPPORT = 4
_MIN_GROUP_SIZE = 7
_MIN_RELATIVE_SIMILARITY = 0.65
_EXTRAPOLATION_SIZE = 20
"""The warp of a larger group is reliable, so the group grows twice as far in each step."""
_MAX_GROUP_COUNT = 12
_MAX_GROWTH_STEPS = 12
_RIDGE = np.diag([1e-6, 3, 3, 1e4, 1e4, 1e4])
"""Holds a small group to its seed's similarity transform, and lets a large one bend."""


@dataclass(frozen=True)
class Patches:
    """A grid's patches that can be matched, one per row."""

    all_descriptors: FloatArray
    """The whole decoded grid."""
    descriptors: FloatArray
    positions: FloatArray
    """(x, y) of the centre, in patches."""
    size: FloatArray
    """(width, height) of the grid."""

    @classmethod
    def from_grid(cls, grid: Grid) -> Patches:
        decoded = decode_descriptors(grid)
        # The patches around lettering or a chart show a part of it, and would match each other.
        is_overlay = np.pad(get_label_mask(grid, PatchLabel.LETTERING, PatchLabel.COLOUR_CHART), 1)
        is_near_overlay = sliding_window_view(is_overlay, (3, 3)).any(axis=(2, 3))
        is_content = ~(is_near_overlay | get_label_mask(grid, *PatchLabel))
        positions = np.argwhere(is_content)[:, ::-1] + 0.5
        size = np.array(grid.shape[1::-1], float)
        return cls(decoded, normalize_rows(decoded[is_content]), positions, size)

    @cached_property
    def smoothed_descriptors(self) -> FloatArray:
        return smooth_descriptors(self.all_descriptors, SMOOTHING_RADIUS)


class PairGroup(NamedTuple):
    one_positions: FloatArray
    other_positions: FloatArray
    similarities: FloatArray
    is_mirrored: bool

    def count_distinct_pairs(self) -> int:
        """Count the patches of the other grid, several pairs of which may share one."""
        return len({(x, y) for x, y in self.other_positions.tolist()})


def find_pair_groups(one: Patches, other: Patches) -> Iterator[PairGroup]:
    """Yield disjoint groups of mutual nearest neighbours, the best supported first."""
    if not (len(one.positions) and len(other.positions)):
        return
    one_rows, other_rows, similarities = _find_mutual_neighbours(one, other)
    sources, targets = one.positions[one_rows], other.positions[other_rows]
    is_neighbour = _find_close_points(sources) & _find_close_points(targets)
    support, scalings = _count_seed_support(sources, targets, is_neighbour)

    is_free = np.ones(len(sources), bool)
    for _ in range(_MAX_GROUP_COUNT):
        seed = int((support * is_free).argmax())
        if not is_free[seed] or support[seed] < _MIN_SEED_SUPPORT:
            return
        is_member = _grow_group(sources, targets, is_neighbour, is_free, seed, scalings[seed])
        is_free &= ~is_member
        support[is_neighbour[seed]] = 0
        # Weak pairs that follow the warp by chance would enlarge the group's box.
        is_member &= similarities > _MIN_RELATIVE_SIMILARITY * similarities[is_member].mean()
        if is_member.sum() >= _MIN_GROUP_SIZE:
            members = sources[is_member], targets[is_member], similarities[is_member]
            yield PairGroup(*members, is_mirrored=bool(scalings[seed, 0] < 0))


def _find_mutual_neighbours(
    one: Patches, other: Patches
) -> tuple[IndexArray, IndexArray, FloatArray]:
    similarities = one.descriptors @ other.descriptors.T
    nearest = similarities.argmax(axis=1)
    best = similarities[np.arange(len(nearest)), nearest]
    (rows,) = np.nonzero(best >= _MUTUAL_RATIO * similarities.max(axis=0)[nearest])
    return rows, nearest[rows], best[rows]


def _find_close_points(points: FloatArray) -> Mask:
    return compute_squared_distances(points, points) < _NEIGHBOUR_RADIUS**2


def _compute_tolerance(scale: FloatArray) -> FloatArray:
    """Return the tolerance in the other grid; the coarser grid limits the precision."""
    return np.asarray(_TOLERANCE * np.maximum(scale, 1))


def _count_seed_support(
    sources: FloatArray, targets: FloatArray, is_neighbour: Mask
) -> tuple[FloatArray, FloatArray]:
    """Return each pair's best count of agreeing neighbours, and the (x, y) scaling that has it."""
    seeds, neighbours = is_neighbour.nonzero()
    x, y = (sources[neighbours] - sources[seeds]).T.astype(np.float32)
    other_x, other_y = (targets[neighbours] - targets[seeds]).T.astype(np.float32)
    scalings = np.array([(sign * s, s) for s in _SEED_SCALES for sign in (1, -1)], np.float32)
    x_scale, y_scale = scalings.T[..., None]
    errors = (x * x_scale - other_x) ** 2 + (y * y_scale - other_y) ** 2
    agreement = np.maximum(1 - errors / (2 * _compute_tolerance(y_scale) ** 2), 0)
    support = np.add.reduceat(agreement, np.searchsorted(seeds, np.arange(len(sources))), axis=1)
    return support.max(axis=0), scalings[support.argmax(axis=0)]


def _grow_group(
    sources: FloatArray,
    targets: FloatArray,
    is_neighbour: Mask,
    is_free: Mask,
    seed: int,
    scaling: FloatArray,
) -> Mask:
    """Alternate between fitting a quadratic warp and admitting the nearby pairs that follow it."""
    x, y = (offsets := sources - sources[seed]).T
    terms = np.column_stack([np.ones_like(x), x, y, x * x, x * y, y * y])
    residuals = targets - targets[seed] - offsets * scaling
    errors, tolerance = residuals, _compute_tolerance(scaling[1])
    is_member = np.arange(len(sources)) == seed
    for _ in range(_MAX_GROWTH_STEPS):
        is_inlier = is_free & (np.hypot(*errors.T) < tolerance)
        is_reached = is_inlier & is_neighbour[is_member].any(axis=0)
        if is_reached.sum() > _EXTRAPOLATION_SIZE:
            is_reached = is_inlier & is_neighbour[is_reached].any(axis=0)
        if not is_reached.any() or np.array_equal(is_reached, is_member):
            break
        is_member = is_reached
        rows = terms[is_member]
        warp = np.linalg.solve(rows.T @ rows + _RIDGE, rows.T @ residuals[is_member])
        errors = residuals - terms @ warp
    return is_member
