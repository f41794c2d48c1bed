"""Group the matches of a collection into motifs."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

import numpy as np

from paragone.analysis.details.matching import MatchKind, RegionMatch
from paragone.model.region import Region, compute_iou

_SAME_DETAIL_IOU = 0.5
_MIN_STAMP_COUNT = 3
_MIN_STAMP_SHARE = 0.9
_CORNER_OFFSET = 0.33
"""A box is in a corner if its centre is this far from the image's along both axes."""


@dataclass(frozen=True, slots=True)
class Detail[Key]:
    key: Key
    box: Region


@dataclass(frozen=True, slots=True)
class DetailLink:
    one: int
    other: int
    """`one` and `other` are indexes into `Discovery.details`."""
    score: float
    is_mirrored: bool


@dataclass(frozen=True, slots=True)
class Motif:
    detail_indexes: tuple[int, ...]
    """Indexes into `Discovery.details`, the most typical occurrence first."""
    score: float
    """Mean score of the motif's links."""


@dataclass(frozen=True, slots=True)
class PictureCopy[Key]:
    one: Key
    other: Key
    match: RegionMatch


@dataclass(frozen=True)
class Discovery[Key]:
    details: list[Detail[Key]]
    links: list[DetailLink]
    motifs: list[Motif]
    copies: list[PictureCopy[Key]]


def group_motifs[Key: (str, int)](
    matches: Mapping[tuple[Key, Key], Sequence[RegionMatch]],
) -> Discovery[Key]:
    """Merge the overlapping boxes of each image into details, and linked details into motifs."""
    ranked = sorted(
        ((pair, match) for pair, pair_matches in matches.items() for match in pair_matches),
        key=lambda item: (-item[1].score, item[0]),
    )
    copies = [PictureCopy(*pair, match) for pair, match in ranked if match.kind is MatchKind.COPY]
    detail_matches = [(pair, match) for pair, match in ranked if match.kind is MatchKind.DETAIL]
    details, links = _link_details(detail_matches)
    stamps = {
        index
        for motif in _connect_details(details, links)
        if _is_logo([details[index] for index in motif.detail_indexes])
        for index in motif.detail_indexes
    }
    links = [link for link in links if stamps.isdisjoint((link.one, link.other))]
    kept = sorted({index for link in links for index in (link.one, link.other)})
    new_indexes = {index: new_index for new_index, index in enumerate(kept)}
    links = [
        replace(link, one=new_indexes[link.one], other=new_indexes[link.other]) for link in links
    ]
    details = [details[index] for index in kept]
    return Discovery(details, links, _connect_details(details, links), copies)


def _link_details[Key](
    matches: Sequence[tuple[tuple[Key, Key], RegionMatch]],
) -> tuple[list[Detail[Key]], list[DetailLink]]:
    """Assign each box to the first detail that it overlaps enough. `matches` go best first."""
    details: list[Detail[Key]] = []
    indexes_by_key: dict[Key, list[int]] = defaultdict(list)

    def get_detail_index(key: Key, box: Region) -> int:
        overlaps = {index: compute_iou(details[index].box, box) for index in indexes_by_key[key]}
        if overlaps and max(overlaps.values()) >= _SAME_DETAIL_IOU:
            return max(overlaps, key=overlaps.__getitem__)
        indexes_by_key[key].append(len(details))
        details.append(Detail(key, box))
        return len(details) - 1

    links: dict[frozenset[int], DetailLink] = {}
    for (one, other), match in matches:
        ends = get_detail_index(one, match.one_box), get_detail_index(other, match.other_box)
        links.setdefault(frozenset(ends), DetailLink(*ends, match.score, match.is_mirrored))
    return details, list(links.values())


def _connect_details[Key](
    details: Sequence[Detail[Key]], links: Sequence[DetailLink]
) -> list[Motif]:
    """Join details along `links`, best link first, and return the largest motifs first.

    Two motifs that occur in the same image stay apart. Otherwise a chain of overlapping boxes
    would join all the figures of a much-copied composition.
    """
    from scipy.cluster.hierarchy import DisjointSet

    strengths: dict[int, float] = defaultdict(float)
    for link in links:
        strengths[link.one] += link.score
        strengths[link.other] += link.score
    components = DisjointSet(strengths)
    keys = {index: {details[index].key} for index in strengths}
    scores = defaultdict(list)
    for link in links:
        one, other = components[link.one], components[link.other]
        is_single = min(map(components.subset_size, (one, other))) == 1
        if one != other and (is_single or keys[one].isdisjoint(keys[other])):
            components.merge(one, other)
            keys[components[one]] = keys.pop(one) | keys.pop(other)
    for link in links:
        if components.connected(link.one, link.other):
            scores[components[link.one]].append(link.score)
    motifs = (
        Motif(
            tuple(sorted(components.subset(root), key=lambda index: (-strengths[index], index))),
            fmean(link_scores),
        )
        for root, link_scores in scores.items()
    )
    return sorted(motifs, key=lambda motif: -motif.score * len(motif.detail_indexes))


def _is_logo[Key](details: Sequence[Detail[Key]]) -> bool:
    """Return whether `details` lie in the same corner of several images, as a logo does."""
    if len({detail.key for detail in details}) < _MIN_STAMP_COUNT:
        return False
    boxes = np.array([detail.box for detail in details])
    offsets = boxes[:, :2] + boxes[:, 2:] / 2 - 0.5
    is_in_corner = offsets * np.sign(np.median(offsets, axis=0)) > _CORNER_OFFSET
    return bool(is_in_corner.all(axis=1).mean() >= _MIN_STAMP_SHARE)
