"""Infer further pairs to match from the matches of a third image.

If A repeats a part of B, and that part of B shares a detail with C, then A probably shares it with
C too. The search for candidates misses such pairs where a composition has many versions.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from paragone.analysis.details.boxes import invert_transform, transform_box
from paragone.analysis.details.matching import MatchKind, RegionMatch
from paragone.model.region import Region, compute_area, compute_iou, intersect_boxes

MAX_INDIRECT_PAIRS = 8
"""Per image. Constant, so that discovery grows linearly."""

_MIN_COVERAGE = 0.5
_SAME_DETAIL_IOU = 0.5
_ATTEMPTS_PER_DETAIL = 2


class _Inference[Key](NamedTuple):
    score: float
    key: Key
    box: Region
    """Where the detail that is shared with the image `key` is expected."""


def select_indirect_pairs[Key: (str, int)](
    matches: Mapping[tuple[Key, Key], Sequence[RegionMatch]],
) -> set[tuple[Key, Key]]:
    """Return sorted pairs without `matches` that may add a detail to one of their images."""
    matches_by_key: dict[Key, list[tuple[Key, RegionMatch]]] = defaultdict(list)
    for (one, other), pair_matches in matches.items():
        matches_by_key[one] += ((other, match) for match in pair_matches)
        matches_by_key[other] += ((one, match.swap_sides()) for match in pair_matches)

    pairs = set()
    for key in matches_by_key:
        own_matches: Sequence[tuple[Key, RegionMatch]] = matches_by_key[key]
        used_keys = {key, *(other for other, _ in own_matches)}
        known_boxes = [match.one_box for _, match in own_matches if match.kind is MatchKind.DETAIL]
        tried_boxes: list[Region] = []
        for _, other, box in sorted(_infer_details(key, matches_by_key), reverse=True):
            if len(tried_boxes) == MAX_INDIRECT_PAIRS:
                break
            if (
                other not in used_keys
                and not _count_overlaps(box, known_boxes)
                and _count_overlaps(box, tried_boxes) < _ATTEMPTS_PER_DETAIL
            ):
                used_keys.add(other)
                tried_boxes.append(box)
                pairs.add((min(key, other), max(key, other)))
    return pairs


def _infer_details[Key](
    key: Key, matches_by_key: Mapping[Key, Sequence[tuple[Key, RegionMatch]]]
) -> Iterator[_Inference[Key]]:
    for intermediate_key, first in matches_by_key[key]:
        transform = invert_transform(first.transform)
        for other, second in matches_by_key[intermediate_key]:
            shared_area = compute_area(intersect_boxes(first.other_box, second.one_box))
            is_covered = shared_area > _MIN_COVERAGE * compute_area(second.one_box)
            if second.kind is MatchKind.DETAIL and is_covered:
                box = transform_box(second.one_box, transform)
                yield _Inference(first.score * second.score, other, box)


def _count_overlaps(box: Region, boxes: Sequence[Region]) -> int:
    return sum(compute_iou(box, other) >= _SAME_DETAIL_IOU for other in boxes)
