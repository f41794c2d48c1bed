"""Compare two images directly: shared details, copies and shared compositions."""

from collections.abc import Sequence

from paragone.analysis.blas_threads import use_single_blas_thread
from paragone.analysis.details.composition import match_composition
from paragone.analysis.details.grids import Grid
from paragone.analysis.details.matching import (
    MatchKind,
    RegionMatch,
    drop_overlapping_matches,
    match_grids,
)


@use_single_blas_thread()
def compare_grids(one: Sequence[Grid], other: Sequence[Grid]) -> list[RegionMatch]:
    """Return the regions that correspond in two images, best first.

    Each side is an indexed image's grid alone, or a pyramid from fine to coarse.
    """
    grid_pairs = [*((grid, other[0]) for grid in one), *((one[0], grid) for grid in other[1:])]
    matches = [match for pair in grid_pairs for match in match_grids(*pair)]
    matches.sort(key=lambda match: -match.score)
    if copies := [match for match in matches if match.kind is MatchKind.COPY]:
        return copies[:1]
    matches = drop_overlapping_matches(matches)
    if composition := match_composition(one[0], other[0]):
        matches.append(composition)
    return sorted(matches, key=lambda match: -match.score)
