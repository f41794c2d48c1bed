"""List the details and motifs that discovery found."""

from collections.abc import Callable, Iterable, Iterator

from paragone.cancellation import iter_cancellable
from paragone.model.details import Detail, DetailLink, DiscoveryResult, MotifGroup
from paragone.model.filters import Filter
from paragone.model.reviews import MatchStatus
from paragone.queries.arguments import normalize_filter
from paragone.queries.detail_results import DetailOrder, Motif, Occurrence, SharedDetail
from paragone.queries.detail_snapshot import DetailGraph
from paragone.queries.pagination import Page, SortKey, paginate_items, sort_and_paginate
from paragone.queries.painting_index import PaintingOrder
from paragone.queries.view import CollectionView


def list_shared_details(
    view: CollectionView,
    painting_id: str | None,
    artist_id: str | None,
    filter: Filter,
    order: DetailOrder,
    first: int | None,
    after: str | None,
) -> Page[SharedDetail]:
    graph, rows = load_detail_graph(view), view.snapshot.row_by_id
    mask = view.index.build_filter_mask(normalize_filter(view, filter))
    get_date_key = _make_date_key(view)

    def get_sort_key(link: DetailLink) -> SortKey:
        date_key = get_date_key(graph.details[link.other]) if order is DetailOrder.DATE else ()
        return *date_key, -link.score, link.id

    # A link between two selected paintings is found from both sides; keep one.
    own_ids = _select_own_paintings(view, graph, painting_id, artist_id)
    links = {
        link.id: link
        for link in iter_unrejected_links(view, graph, own_ids)
        if mask[rows[graph.details[link.other].painting_id]]
    }
    page = sort_and_paginate(links.values(), get_sort_key, first, after)
    return build_shared_details(view, graph, page)


def iter_unrejected_links(
    view: CollectionView, graph: DetailGraph, painting_ids: Iterable[str]
) -> Iterator[DetailLink]:
    """Yield the links from `painting_ids`, except those that reviewers have rejected."""
    for id in iter_cancellable(painting_ids):
        for link in graph.links_by_painting.get(id, ()):
            if _get_link_status(view, graph, link) is not MatchStatus.REJECTED:
                yield link


def build_shared_details(
    view: CollectionView, graph: DetailGraph, links: Page[DetailLink]
) -> Page[SharedDetail]:
    paintings = view.load_paintings(
        graph.details[id].painting_id for link in links for id in (link.one, link.other)
    )

    def build_result(link: DetailLink) -> SharedDetail:
        own, other = graph.details[link.one], graph.details[link.other]
        motif_id = graph.motif_id_by_detail.get(own.id)
        return SharedDetail(
            id=link.id,
            own_painting=paintings[own.painting_id],
            own_box=own.box,
            painting=paintings[other.painting_id],
            box=other.box,
            score=link.score,
            mirrored=link.mirrored,
            status=_get_link_status(view, graph, link),
            motif_id=motif_id if motif_id == graph.motif_id_by_detail.get(other.id) else None,
        )

    return links.map(build_result)


def list_motifs(
    view: CollectionView, painting_id: str | None, first: int | None, after: str | None
) -> Page[Motif]:
    graph = load_detail_graph(view)
    if painting_id is not None:
        view.get_summary(painting_id)
    ranked_motifs = [
        (rank, motif.id, details)
        for rank, motif in enumerate(graph.motifs.values())
        if (details := _list_visible_details(view, graph, motif))
        and (painting_id is None or any(detail.painting_id == painting_id for detail in details))
    ]
    page = paginate_items(ranked_motifs, lambda ranked: (ranked[0],), first, after)
    return page.map(lambda ranked: _build_motif(view, ranked[1], ranked[2]))


def find_motif(view: CollectionView, id: str) -> Motif | None:
    graph = load_detail_graph(view)
    details = _list_visible_details(view, graph, graph.motifs[id]) if id in graph.motifs else []
    return _build_motif(view, id, details) if details else None


def load_detail_graph(view: CollectionView) -> DetailGraph:
    index = view.snapshot.details.load_index()
    return index.graph if index else DetailGraph(DiscoveryResult(), set())


def _get_link_status(view: CollectionView, graph: DetailGraph, link: DetailLink) -> MatchStatus:
    one, other = graph.details[link.one], graph.details[link.other]
    boxes = {one.painting_id: one.box, other.painting_id: other.box}
    return view.review_state.get_match_status(boxes)


def _select_own_paintings(
    view: CollectionView, graph: DetailGraph, painting_id: str | None, artist_id: str | None
) -> list[str]:
    """Return visible painting ids, earliest first, so that a link is kept from its later side."""
    ids = graph.links_by_painting if painting_id is None else [view.get_summary(painting_id).id]
    own_filter = Filter() if artist_id is None else Filter(artists=(view.get_artist(artist_id).id,))
    mask, rows = view.index.build_filter_mask(own_filter), view.snapshot.row_by_id
    get_date_key = view.index.make_sort_key(PaintingOrder.DATE)
    return sorted((id for id in ids if mask[rows[id]]), key=lambda id: get_date_key(rows[id]))


def _list_visible_details(
    view: CollectionView, graph: DetailGraph, motif: MotifGroup
) -> list[Detail]:
    """Return the motif's details in visible paintings, or none if only one painting remains."""
    details = [graph.details[id] for id in motif.detail_ids]
    details = [detail for detail in details if detail.painting_id not in view.review_state.hidden]
    return details if len({detail.painting_id for detail in details}) > 1 else []


def _build_motif(view: CollectionView, id: str, details: list[Detail]) -> Motif:
    paintings = view.load_paintings(detail.painting_id for detail in details)
    occurrences = (
        Occurrence(detail.id, paintings[detail.painting_id], detail.box)
        for detail in sorted(details, key=_make_date_key(view))
    )
    return Motif(id, tuple(occurrences))


def _make_date_key(view: CollectionView) -> Callable[[Detail], SortKey]:
    get_row_key, rows = view.index.make_sort_key(PaintingOrder.DATE), view.snapshot.row_by_id
    return lambda detail: get_row_key(rows[detail.painting_id])
