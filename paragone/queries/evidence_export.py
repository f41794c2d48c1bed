"""Select the rows of the evidence table."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import batched

from paragone.errors import InputError
from paragone.formats.detail_claims import ClaimSide
from paragone.formats.export_data import EvidenceRecord
from paragone.model.year_range import YearRange
from paragone.progress import Progress
from paragone.queries.evidence import EvidenceRequest, find_evidence
from paragone.queries.influences import compare_artists, measure_influence
from paragone.queries.results import Influence
from paragone.queries.view import CollectionView
from paragone.reviews.state import Pair

_BATCH_SIZE = 100


@dataclass(frozen=True, kw_only=True)
class EvidenceSelection:
    """The part of the evidence to export. The other fields are as in `Collection.evidence`.

    With both artists, it is that pair's evidence, claimed or not, and aligned. Otherwise it is the
    evidence for every documented, confirmed and suggested influence of the given artist, if any.
    """

    influenced: str | None = None
    influencer: str | None = None
    first: int = 3
    lens: str | None = None
    from_year: int | None = None
    to_year: int | None = None

    def __post_init__(self) -> None:
        YearRange(self.from_year, self.to_year)
        if self.first < 0:
            raise InputError(f"`first` must be at least 0; got {self.first}.")


def iter_evidence_records(
    view: CollectionView, selection: EvidenceSelection, progress: Progress
) -> Iterator[EvidenceRecord]:
    """Validate `selection` now, so that an export fails before it writes anything."""
    view.snapshot.resolve_lens(selection.lens)
    influenced, influencer = (
        None if id is None else view.get_artist(id).id
        for id in (selection.influenced, selection.influencer)
    )
    if influenced and influencer:
        years = YearRange(selection.from_year, selection.to_year)
        comparison = compare_artists(view, influenced, influencer, years=years)
        claims = [claim for claim in comparison.claims if not claim.struck]
        rank = comparison.ranking.rank if comparison.ranking else None
        return _iter_records(view, selection, {(influenced, influencer): claims}, progress, rank)
    claims_by_pair = defaultdict[Pair, list[Influence]](list)
    for artist in [influenced] if influenced else view.artists:
        for claim in view.influence_graph.list_incoming_edges(artist):
            if not claim.struck and influencer in (None, claim.influencer.id):
                claims_by_pair[claim.pair].append(measure_influence(view, claim))
    return _iter_records(view, selection, claims_by_pair, progress)


def _iter_records(
    view: CollectionView,
    selection: EvidenceSelection,
    claims_by_pair: dict[Pair, list[Influence]],
    progress: Progress,
    default_rank: int | None = None,
) -> Iterator[EvidenceRecord]:
    is_aligned = None not in (selection.influenced, selection.influencer)
    options = selection.first, selection.lens, selection.from_year, selection.to_year, is_aligned
    for index, pairs in enumerate(batched(claims_by_pair, _BATCH_SIZE, strict=False)):
        progress("Exporting", index * _BATCH_SIZE, len(claims_by_pair))
        requests = [
            EvidenceRequest(influenced, influencer, *options) for influenced, influencer in pairs
        ]
        pages = find_evidence(view, requests)
        for (influenced, influencer), page in zip(pairs, pages, strict=True):
            claims = claims_by_pair[influenced, influencer]
            for position, evidence in enumerate(page, 1):
                yield EvidenceRecord(
                    influencer_id=influencer,
                    influenced_id=influenced,
                    influencer=view.artists[influencer].name,
                    influenced=view.artists[influenced].name,
                    kind="|".join(dict.fromkeys(claim.kind for claim in claims)) or None,
                    citation="|".join(claim.source for claim in claims if claim.source) or None,
                    rank=claims[0].rank if claims else default_rank,
                    position=position,
                    likeness=evidence.likeness.value,
                    description=evidence.description,
                    distance=round(evidence.distance, 4),
                    percentile=evidence.percentile,
                    order=evidence.order.value,
                    mirrored=evidence.mirrored,
                    painting=ClaimSide(evidence.painting, evidence.box),
                    source=ClaimSide(evidence.source, evidence.source_box),
                )
