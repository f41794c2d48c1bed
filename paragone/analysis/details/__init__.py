"""Find details that recur in paintings, from patch features. See docs/details-methods.md."""

from paragone.analysis.details.box_search import DetailHit
from paragone.analysis.details.comparison import compare_grids
from paragone.analysis.details.discovery import (
    CANDIDATE_COUNT,
    DISCOVERY_VERSION,
    discover_matches,
    select_candidates,
)
from paragone.analysis.details.grid_index import GridIndex, InMemoryGridIndex
from paragone.analysis.details.grids import GRID_FORMAT, Grid, quantize_grid
from paragone.analysis.details.indirect_pairs import select_indirect_pairs
from paragone.analysis.details.matching import (
    REPRODUCTION_SCORE,
    MatchKind,
    RegionMatch,
    match_grids,
)
from paragone.analysis.details.motifs import (
    Detail,
    DetailLink,
    Discovery,
    Motif,
    PictureCopy,
    group_motifs,
)
from paragone.analysis.details.region_vectors import (
    MAX_REGION_COUNT,
    REGION_DIMENSION,
    compute_region_vectors,
)
from paragone.analysis.details.search import search_detail

__all__ = [
    "CANDIDATE_COUNT",
    "DISCOVERY_VERSION",
    "GRID_FORMAT",
    "MAX_REGION_COUNT",
    "REGION_DIMENSION",
    "REPRODUCTION_SCORE",
    "Detail",
    "DetailHit",
    "DetailLink",
    "Discovery",
    "Grid",
    "GridIndex",
    "InMemoryGridIndex",
    "MatchKind",
    "Motif",
    "PictureCopy",
    "RegionMatch",
    "compare_grids",
    "compute_region_vectors",
    "discover_matches",
    "group_motifs",
    "match_grids",
    "quantize_grid",
    "search_detail",
    "select_candidates",
    "select_indirect_pairs",
]
