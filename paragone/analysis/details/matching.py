"""Find the regions that two images share, with no query box."""

from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np

from paragone.analysis.array_types import FloatArray
from paragone.analysis.details.boxes import (
    WHOLE_IMAGE,
    Transform,
    enclose_points,
    invert_transform,
    transform_box,
)
from paragone.analysis.details.correspondences import PairGroup, Patches, find_pair_groups
from paragone.analysis.details.grids import Grid
from paragone.analysis.details.templates import extract_region, select_template_shape
from paragone.analysis.details.verification import is_same_figure
from paragone.model.region import Region, compute_area, intersect_boxes

REPRODUCTION_SCORE = 0.54
"""A copy with at least this score is the same image, not a painted replica."""

_MAX_ANISOTROPY = 2
_MIN_SPREAD = 0.6
"""Standard deviation across a match's narrowest direction, in patches. Less is a mere edge."""
_MARGIN = 0.1
"""Width of the border in which frames, mounts and signatures lie, as a fraction of the image."""
_MAX_MARGIN_SHARE = 0.75
_FRAME_MARGIN = 0.2
_MIN_FRAME_SHARE = 0.35
_MIN_MIRRORED_FRAME_SHARE = 0.75
"""Higher, because a mirrored borrowing often stands at the mirrored position."""
_MAX_FRAME_SHIFT = 0.03
_FRAME_SIMILARITY = 0.5
"""Two photographs of one model of frame are more similar than two paintings of one figure."""
_COPY_DRIFT = 3
"""How far, in patches, a part of a painted replica may lie from its position in the original."""
_COPY_COVERAGE = 0.75
_MIN_COPY_AREA = 0.3
_MIN_COPY_DENSITY = 0.1
_MIN_COPY_EVIDENCE = 1.2
"""Smallest product of a copy's correlation and the square root of its number of patches."""
_CENTRE_SIDE = 0.45
"""Side of the part of a box that no frame covers, as a fraction of the box's side."""
_MIN_CENTRE_DENSITY = 0.2
"""A copy's centre is matched at least this densely, relative to the whole."""
_MIN_REPRODUCED_CENTRE = 0.35
"""Share of its centre that a reproduction matches. Two different sitters match less."""
_MAX_CENTRE_DEFICIT = 0.08
"""The pairs in a copy's centre are at most this much less similar than its other pairs."""


class MatchKind(StrEnum):
    DETAIL = "detail"
    """A shared figure or object."""
    COMPOSITION = "composition"
    """The same arrangement, freely repeated."""
    COPY = "copy"
    """The whole of at least one image recurs in the other."""


@dataclass(frozen=True, slots=True)
class RegionMatch:
    one_box: Region
    other_box: Region
    score: float
    """From 0 to 1."""
    is_mirrored: bool
    kind: MatchKind
    transform: Transform
    """Maps fractions of the first image to fractions of the second."""

    def swap_sides(self) -> RegionMatch:
        return replace(
            self,
            one_box=self.other_box,
            other_box=self.one_box,
            transform=invert_transform(self.transform),
        )


def match_grids(one: Grid, other: Grid) -> list[RegionMatch]:
    """Return the details that two images share, best first, or the one match if they are copies."""
    patches = Patches.from_grid(one), Patches.from_grid(other)
    groups = sorted(find_pair_groups(*patches), key=lambda group: -len(group.similarities))
    parts = _select_consistent_groups(groups)
    if parts and (copy := _match_copy(joined := _join_groups(parts), *patches)):
        if not _is_hollow(joined, patches[0]):
            return [copy]
        groups = [group for group in groups if all(group is not part for part in parts)]
    matches = [match for group in groups if (match := _match_detail(group, *patches))]
    return drop_overlapping_matches(sorted(matches, key=lambda match: -match.score))


def drop_overlapping_matches(matches: list[RegionMatch]) -> list[RegionMatch]:
    """Keep each match unless it repeats an earlier one in both images."""

    def is_repeated(one: Region, other: Region) -> bool:
        return compute_area(intersect_boxes(one, other)) > min(map(compute_area, (one, other))) / 2

    kept: list[RegionMatch] = []
    for match in matches:
        if not any(
            is_repeated(match.one_box, earlier.one_box)
            and is_repeated(match.other_box, earlier.other_box)
            for earlier in kept
        ):
            kept.append(match)
    return kept


def _select_consistent_groups(groups: list[PairGroup]) -> list[PairGroup]:
    """Return the groups that roughly follow the transform of the first."""
    if not groups:
        return []
    matrix = _fit_affine(groups[0].one_positions, groups[0].other_positions)
    return [
        group
        for group in groups
        if group.is_mirrored == groups[0].is_mirrored
        and _compute_drift(group, matrix) < _COPY_DRIFT
    ]


def _join_groups(groups: list[PairGroup]) -> PairGroup:
    sources, targets, similarities = map(np.concatenate, zip(*(g[:3] for g in groups), strict=True))
    return PairGroup(sources, targets, similarities, groups[0].is_mirrored)


def _match_copy(group: PairGroup, one: Patches, other: Patches) -> RegionMatch | None:
    """Return the match of `group` as a copy, if it spans most of either image."""
    if not (match := _build_match(group, one, other)):
        return None
    sides = (one, match.one_box), (other, match.other_box)
    counts = [_count_patches(patches, box) for patches, box in sides]
    is_covered = any(
        count >= _COPY_COVERAGE * len(patches.positions) and compute_area(box) >= _MIN_COPY_AREA
        for count, (patches, box) in zip(counts, sides, strict=True)
    )
    if not is_covered or len(group.similarities) < _MIN_COPY_DENSITY * min(counts):
        return None
    shape = select_template_shape(*(match.one_box[2:] * one.size))
    aligned_box = transform_box(match.one_box, match.transform)
    correlation = np.vdot(
        extract_region(one.all_descriptors, match.one_box, shape),
        extract_region(other.all_descriptors, aligned_box, shape, group.is_mirrored),
    )
    if correlation * np.sqrt(group.count_distinct_pairs()) < _MIN_COPY_EVIDENCE:
        return None
    return replace(
        match,
        one_box=transform_box(WHOLE_IMAGE, invert_transform(match.transform)),
        other_box=transform_box(WHOLE_IMAGE, match.transform),
        kind=MatchKind.COPY,
    )


def _is_hollow(group: PairGroup, one: Patches) -> bool:
    """Return whether `group` surrounds content that it does not match, as a shared frame does."""
    start, end = group.one_positions.min(axis=0), group.one_positions.max(axis=0)
    is_central, is_central_content = (
        (np.abs(2 * positions - start - end) <= _CENTRE_SIDE * (end - start)).all(axis=1)
        for positions in (group.one_positions, one.positions)
    )
    if is_central.mean() < _MIN_CENTRE_DENSITY * is_central_content.mean():
        return True
    # The coarser grid limits the number of pairs.
    area_ratio = np.ptp(group.other_positions, axis=0).prod() / (end - start).prod()
    min_count = _MIN_REPRODUCED_CENTRE * is_central_content.sum() * min(area_ratio, 1)
    if group.similarities.mean() > REPRODUCTION_SCORE and is_central.sum() < min_count:
        return True
    deficits = group.similarities.mean() - group.similarities[is_central]
    return bool(deficits.sum() > _MAX_CENTRE_DEFICIT * len(deficits))


def _is_frame(group: PairGroup, one: Patches, other: Patches) -> bool:
    """Return whether `group` is a nearly exact match in the same part of both images' borders."""
    sources, targets = group.one_positions / one.size, group.other_positions / other.size
    min_share = _MIN_MIRRORED_FRAME_SHARE if group.is_mirrored else _MIN_FRAME_SHARE
    if group.is_mirrored:
        targets[:, 0] = 1 - targets[:, 0]
    return bool(
        group.similarities.mean() > _FRAME_SIMILARITY
        and _compute_margin_share(sources, _FRAME_MARGIN) > min_share
        and np.abs(sources - targets).mean() < _MAX_FRAME_SHIFT
    )


def _match_detail(group: PairGroup, one: Patches, other: Patches) -> RegionMatch | None:
    matrix = _fit_affine(group.one_positions, group.other_positions)
    if _is_frame(group, one, other) or not is_same_figure(group, matrix, one, other):
        return None
    return _build_match(group, one, other)


def _build_match(group: PairGroup, one: Patches, other: Patches) -> RegionMatch | None:
    """Return the boxes and transform of `group`, unless it is degenerate or in the margins."""
    sources, targets = group.one_positions / one.size, group.other_positions / other.size
    matrix = _fit_affine(sources, targets)
    if (
        min(map(_compute_spread, (group.one_positions, group.other_positions))) < _MIN_SPREAD
        or min(map(_compute_margin_share, (sources, targets))) > _MAX_MARGIN_SHARE
        or np.linalg.cond(matrix[:, :2] * other.size[:, None] / one.size) > _MAX_ANISOTROPY
    ):
        return None
    transform = tuple(matrix.ravel().tolist())
    one_box = enclose_points(sources, 0.5 / one.size)
    patch_count = group.count_distinct_pairs()
    # The second factor discounts a match of few patches, which chance can produce.
    score = min(float(group.similarities.mean()), 1) * patch_count / (patch_count + 4)
    other_box = enclose_points(targets, 0.5 / other.size)
    return RegionMatch(one_box, other_box, score, group.is_mirrored, MatchKind.DETAIL, transform)


def _fit_affine(sources: FloatArray, targets: FloatArray) -> FloatArray:
    """Return the least-squares affine map from `sources` to `targets`, with shape (2, 3)."""
    homogeneous = np.column_stack([sources, np.ones(len(sources))])
    return np.asarray(np.linalg.lstsq(homogeneous, targets)[0].T)


def _compute_drift(group: PairGroup, matrix: FloatArray) -> float:
    predicted = group.one_positions @ matrix[:, :2].T + matrix[:, 2]
    return float(np.median(np.linalg.norm(predicted - group.other_positions, axis=1)))


def _compute_spread(positions: FloatArray) -> float:
    offsets = positions - positions.mean(axis=0)
    return float(np.sqrt(abs(np.linalg.eigvalsh(offsets.T @ offsets)[0]) / (len(offsets) - 1)))


def _compute_margin_share(points: FloatArray, margin: float = _MARGIN) -> float:
    return float((np.abs(points - 0.5).max(axis=1) > 0.5 - margin).mean())


def _count_patches(patches: Patches, box: Region) -> int:
    offsets = (patches.positions / patches.size - box[:2]) / box[2:]
    return int(((offsets >= 0) & (offsets <= 1)).all(axis=1).sum())
