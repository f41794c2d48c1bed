"""Find the pairs of paintings that best support an influence."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice, starmap

import numpy as np

from paragone.analysis.array_types import FloatArray, IndexArray, Mask
from paragone.analysis.evidence import iter_evidence_pairs
from paragone.analysis.evidence_ranking import RankedPair, iter_ranked_pairs
from paragone.analysis.layouts import MIN_COMPOSITION_SCORE
from paragone.cancellation import iter_cancellable
from paragone.errors import ImageError, InputError, UnavailableError
from paragone.model.graph import DateOrder
from paragone.model.year_range import YearRange
from paragone.queries.detail_evidence import iter_detail_evidence
from paragone.queries.detail_results import SharedDetail
from paragone.queries.evidence_results import Evidence, Likeness
from paragone.queries.motifs import load_detail_graph
from paragone.queries.pagination import Page
from paragone.queries.view import CollectionView

logger = logging.getLogger(__name__)

_MIN_SUBJECT_PERCENTILE = 25
"""A pair this close shares its subject even if it is closer in style, which encodes content too."""


@dataclass(frozen=True)
class EvidenceRequest:
    """The arguments of one call of `Collection.evidence`."""

    influenced: str
    influencer: str
    first: int = 3
    lens: str | None = None
    from_year: int | None = None
    to_year: int | None = None
    aligned: bool = True


def find_evidence(
    view: CollectionView, requests: Sequence[EvidenceRequest]
) -> list[Page[Evidence]]:
    if (min_first := min((request.first for request in requests), default=0)) < 0:
        raise InputError(f"`first` must be at least 0; got {min_first}.")
    snapshot, detail_graph = view.snapshot, load_detail_graph(view)
    is_usable = _build_usable_mask(view)

    @cache
    def build_work_mask(years: YearRange) -> Mask:
        return view.index.build_year_range_mask(years)

    def list_usable_rows(artist: str, used_pairs: list[tuple[int, int]]) -> IndexArray:
        rows = snapshot.influence_model.get_work_rows(artist)
        return rows[is_usable[rows] & ~np.isin(rows, used_pairs)]

    def find_pairs(request: EvidenceRequest) -> Page[Evidence]:
        influenced, influencer = (
            view.get_artist(id).id for id in (request.influenced, request.influencer)
        )
        lens = snapshot.resolve_lens(request.lens)
        is_in_range = build_work_mask(YearRange(request.from_year, request.to_year))
        shared = iter_detail_evidence(view, detail_graph, influenced, influencer, is_in_range)
        details = dict(islice(shared, request.first))
        works, sources = (list_usable_rows(id, list(details)) for id in (influenced, influencer))
        pairs = [
            *starmap(RankedPair, details),
            *_rank_pairs(
                view, request, works[is_in_range[works]], sources, request.first - len(details)
            ),
        ]
        return Page.from_items(
            _build_evidence(view, pair, lens, details.get(pair[:2])) for pair in pairs
        )

    return [find_pairs(request) for request in iter_cancellable(requests)]


def _build_usable_mask(view: CollectionView) -> Mask:
    """Exclude hidden paintings, and those whose maker or date was corrected since the edition."""
    snapshot, is_usable = view.snapshot, view.index.is_visible.copy()
    for row in map(snapshot.row_by_id.__getitem__, view.corrected_ids):
        corrected, published = view.index.summaries[row], snapshot.summaries[row]
        is_usable[row] &= corrected._replace(title=None) == published._replace(title=None)
    return is_usable


def _rank_pairs(
    view: CollectionView,
    request: EvidenceRequest,
    works: IndexArray,
    sources: IndexArray,
    limit: int,
) -> list[RankedPair]:
    snapshot = view.snapshot
    if request.lens:
        vectors = snapshot.arrays.vectors[snapshot.resolve_lens(request.lens)]
        nearest = iter_evidence_pairs(vectors, snapshot.arrays.years, works, sources)
        return list(starmap(RankedPair, islice(nearest, limit)))

    @cache
    def load_layout(row: int) -> FloatArray:
        return snapshot.load_layout(snapshot.records.read_painting(row).picture.digest)

    model = snapshot.influence_model
    if request.aligned:
        try:
            return list(islice(iter_ranked_pairs(model, works, sources, load_layout), limit))
        except (ImageError, UnavailableError) as error:
            # A home that was copied without its thumbnails or model still has evidence.
            logger.warning("The evidence is not aligned: %s", error)
    return list(islice(iter_ranked_pairs(model, works, sources), limit))


def _build_evidence(
    view: CollectionView, pair: RankedPair, lens: str, detail: SharedDetail | None
) -> Evidence:
    snapshot, index, (work, source, alignment) = view.snapshot, view.index, pair
    ids = index.summaries[work].id, index.summaries[source].id
    paintings, links = view.load_paintings(ids), snapshot.link_distributions
    vectors = snapshot.arrays.vectors
    distances = {
        name: float(np.linalg.norm(vectors[name][work] - vectors[name][source]))
        for name in (lens, *snapshot.preset.evidence_lenses)
    }
    percentiles = {name: links[name].compute_percentile(value) for name, value in distances.items()}
    closest_lens = max(
        snapshot.preset.evidence_lenses,
        key=lambda name: (percentiles[name] or 0, -links[name].normalize_distance(distances[name])),
    )

    box, source_box, is_mirrored = None, None, False
    if detail:
        likeness = Likeness.DETAIL
        box, source_box, is_mirrored = detail.own_box, detail.box, detail.mirrored
    elif alignment and alignment.score >= MIN_COMPOSITION_SCORE:
        likeness = Likeness.COMPOSITION
        _, box, source_box, is_mirrored = alignment
    else:
        subject_lens = snapshot.preset.text_feature
        is_subject = (
            closest_lens == subject_lens
            or (percentiles[subject_lens] or 0) >= _MIN_SUBJECT_PERCENTILE
        )
        likeness = Likeness.SUBJECT if is_subject else Likeness.STYLE
    is_source_earlier = index.latest[source] < index.earliest[work]
    return Evidence(
        painting=paintings[ids[0]],
        source=paintings[ids[1]],
        distance=distances[lens],
        percentile=percentiles[lens],
        order=DateOrder.SOURCE_EARLIER if is_source_earlier else DateOrder.UNKNOWN,
        likeness=likeness,
        closest_lens=closest_lens,
        closest_percentile=percentiles[closest_lens],
        box=box,
        source_box=source_box,
        mirrored=is_mirrored,
        detail=detail,
    )
