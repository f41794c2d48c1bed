"""Select the shared details that lead the evidence for an influence."""

from collections.abc import Iterator

import numpy as np

from paragone.analysis.array_types import Mask
from paragone.model.reviews import MatchStatus
from paragone.queries.detail_results import SharedDetail
from paragone.queries.detail_snapshot import DetailGraph
from paragone.queries.motifs import build_shared_details, iter_unrejected_links
from paragone.queries.pagination import Page
from paragone.queries.view import CollectionView


def iter_detail_evidence(
    view: CollectionView, graph: DetailGraph, influenced: str, influencer: str, work_mask: Mask
) -> Iterator[tuple[tuple[int, int], SharedDetail]]:
    """Yield (work, source) rows with their shared detail, confirmed ones first and then by score.

    `work_mask` restricts the works of `influenced`. As for other evidence, each painting is used
    once and no source is dated after its painting.
    """
    if not graph.links:
        return
    index, rows = view.index, view.snapshot.row_by_id
    is_work = index.artists.build_mask([influenced]) & index.is_visible & work_mask
    work_ids = [index.summaries[row].id for row in np.flatnonzero(is_work).tolist()]
    is_source = index.artists.build_mask([influencer]) & index.is_visible
    links = Page.from_items(
        link
        for link in iter_unrejected_links(view, graph, work_ids)
        if is_source[rows[graph.details[link.other].painting_id]]
    )
    used_rows: set[int] = set()
    for detail in sorted(build_shared_details(view, graph, links), key=_get_sort_key):
        work, source = rows[detail.own_painting.id], rows[detail.painting.id]
        if used_rows & {work, source} or index.earliest[source] > index.latest[work]:
            continue
        used_rows |= {work, source}
        yield (work, source), detail


def _get_sort_key(detail: SharedDetail) -> tuple[bool, float, str]:
    return detail.status is not MatchStatus.CONFIRMED, -detail.score, detail.id
