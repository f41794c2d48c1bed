"""The public API of `paragone`, apart from `open`. Every other name is internal."""

from paragone.analysis.details import MatchKind
from paragone.collection import Collection
from paragone.errors import ParagoneError
from paragone.model.careers import CareerPeriod
from paragone.model.edition import EditionDescription
from paragone.model.filters import Filter
from paragone.model.ranking import Ranking
from paragone.model.region import Region
from paragone.model.reviews import MatchStatus, Review, Verdict
from paragone.model.rights import Rights
from paragone.queries.artists import ArtistOrder
from paragone.queries.careers import CareerLikeness, CareerSeries
from paragone.queries.copies import Scope
from paragone.queries.detail_results import (
    Borrowing,
    Comparison,
    Correspondence,
    DetailMatch,
    DetailOrder,
    Motif,
    Occurrence,
    SharedDetail,
)
from paragone.queries.evidence import EvidenceRequest
from paragone.queries.evidence_export import EvidenceSelection
from paragone.queries.evidence_results import Evidence, Likeness
from paragone.queries.lineages import Lineage, LineageStep
from paragone.queries.origins import ArtistEstimate, OriginEstimate
from paragone.queries.pagination import Page
from paragone.queries.painting_index import PaintingOrder
from paragone.queries.paintings import Listing
from paragone.queries.reconciliation import ReconciliationQuery
from paragone.queries.results import (
    Artist,
    Influence,
    InfluencePath,
    Kind,
    Match,
    Painting,
    Via,
)
from paragone.queries.search_inputs import Sentence, Taste
from paragone.queries.similarity import Search
from paragone.text_search.ranking import TextInterpretation

__all__ = [
    "Artist",
    "ArtistEstimate",
    "ArtistOrder",
    "Borrowing",
    "CareerLikeness",
    "CareerPeriod",
    "CareerSeries",
    "Collection",
    "Comparison",
    "Correspondence",
    "DetailMatch",
    "DetailOrder",
    "EditionDescription",
    "Evidence",
    "EvidenceRequest",
    "EvidenceSelection",
    "Filter",
    "Influence",
    "InfluencePath",
    "Kind",
    "Likeness",
    "Lineage",
    "LineageStep",
    "Listing",
    "Match",
    "MatchKind",
    "MatchStatus",
    "Motif",
    "Occurrence",
    "OriginEstimate",
    "Page",
    "Painting",
    "PaintingOrder",
    "ParagoneError",
    "Ranking",
    "ReconciliationQuery",
    "Region",
    "Review",
    "Rights",
    "Scope",
    "Search",
    "Sentence",
    "SharedDetail",
    "Taste",
    "TextInterpretation",
    "Verdict",
    "Via",
]
