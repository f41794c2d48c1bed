"""Search an index by a box in an image, or by a whole uploaded image."""

from collections.abc import Iterator, Sequence

from paragone.analysis.blas_threads import use_single_blas_thread
from paragone.analysis.details.box_search import DetailHit, search_box
from paragone.analysis.details.boxes import WHOLE_IMAGE
from paragone.analysis.details.discovery import select_similar_images
from paragone.analysis.details.grid_index import GridIndex
from paragone.analysis.details.grids import Grid
from paragone.analysis.details.matching import match_grids
from paragone.cancellation import check_cancelled
from paragone.model.region import Region

_PHOTOGRAPH_CANDIDATE_COUNT = 10
MIN_SEARCH_SCORE = 0.14
"""Every image has a best box. One that scores less than this is not a match."""


@use_single_blas_thread()
def search_detail[Key](
    query_grids: Sequence[Grid],
    region: Region | None,
    index: GridIndex[Key],
    *,
    allow_mirrored: bool = True,
    limit: int = 50,
) -> list[DetailHit[Key]]:
    """Return at most `limit` images of `index` that best show `region` of the query, best first.

    `query_grids` is an indexed image's grid alone, or an upload's pyramid. Without a `region`, the
    query may be a part of an indexed image, or a photograph of which an indexed image is a part.
    """
    hits = search_box(query_grids, region or WHOLE_IMAGE, index, allow_mirrored)
    if region is None:
        hits += (
            hit
            for hit in _find_photographed_images(query_grids[0], index)
            if allow_mirrored or not hit.is_mirrored
        )
    best_hits: dict[Key, DetailHit[Key]] = {}
    for hit in sorted(hits, key=lambda hit: -hit.score):
        best_hits.setdefault(hit.key, hit)
    return [hit for hit in best_hits.values() if hit.score >= MIN_SEARCH_SCORE][:limit]


def _find_photographed_images[Key](grid: Grid, index: GridIndex[Key]) -> Iterator[DetailHit[Key]]:
    for key in select_similar_images(grid, index)[:_PHOTOGRAPH_CANDIDATE_COUNT]:
        check_cancelled()
        for match in match_grids(grid, index.get_grid(key)):
            # A match is verified patch by patch, so it ranks above boxes that merely correlate with
            # the photograph's layout of wall and frame.
            score = (1 + match.score) / 2
            yield DetailHit(key, match.other_box, score, match.is_mirrored)
