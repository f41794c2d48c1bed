"""The evidence for an influence."""

from typing import Annotated

import strawberry

from paragone.model.graph import DateOrder
from paragone.queries import evidence_results, results
from paragone.queries.evidence import EvidenceRequest
from paragone.queries.evidence_results import Likeness
from paragone.queries.influences import ArtistComparison
from paragone.queries.pagination import Page
from paragone_graphql.context import Info
from paragone_graphql.types.arguments import FirstArgument, FromYearArgument, ToYearArgument
from paragone_graphql.types.details import Box, SharedDetail
from paragone_graphql.types.fields import (
    PERCENTILE_DESCRIPTION,
    SEARCH_COST,
    Cost,
    declare_attribute,
)
from paragone_graphql.types.lazy import LazyPainting

ALIGNMENT_COST = 60_000
"""The cost of encoding and aligning the thumbnails of one shortlist."""

EvidenceLensArgument = Annotated[
    str | None,
    strawberry.argument(description="A name from `edition.lenses`, for its nearest pairs alone."),
]
AlignedArgument = Annotated[
    bool,
    strawberry.argument(
        description="Rerank the best pairs by their composition, which takes up to a second."
    ),
]

strawberry.enum(
    Likeness, description="What two paintings have in common. The first that applies is reported."
)


@strawberry.type(description="A painting and its possible source among the other artist's works.")
class Evidence:
    painting: LazyPainting = declare_attribute("The influenced artist's work.")
    source: LazyPainting = declare_attribute(
        "The influencer's work. It is never known to be the later one."
    )
    likeness: Likeness = declare_attribute("The kind of likeness. COMPOSITION needs `aligned`.")
    description: str = declare_attribute("The likeness and its strength, as a caption.")
    distance: float = declare_attribute("The distance between the two paintings under the lens.")
    percentile: float | None = declare_attribute(PERCENTILE_DESCRIPTION)
    closest_lens: str = declare_attribute(
        "Of the lenses that rank evidence, the one under which the percentile is highest."
    )
    closest_percentile: float | None = declare_attribute("The percentile under `closestLens`.")
    order: DateOrder = declare_attribute("Whether the source is known to be the earlier.")
    box: Box | None = declare_attribute("The shared detail or composition in `painting`.")
    source_box: Box | None = declare_attribute("The shared detail or composition in `source`.")
    mirrored: bool = declare_attribute("Whether one box is a mirror image of the other.")
    detail: SharedDetail | None = declare_attribute(
        "A detail that the two share: `ownBox` is in `painting`, and `box` is in `source`."
    )


@Cost(2 * SEARCH_COST, arguments={"aligned": ALIGNMENT_COST})
async def resolve_influence_evidence(
    root: results.Influence | ArtistComparison,
    info: Info,
    first: FirstArgument = 3,
    lens: EvidenceLensArgument = None,
    from_year: FromYearArgument = None,
    to_year: ToYearArgument = None,
    aligned: AlignedArgument = False,
) -> Page[evidence_results.Evidence]:
    """Pairs of the artists' works, best first. Shared details lead, and no work repeats."""
    if (from_year, to_year) == (None, None):
        from_year, to_year = root.years.from_year, root.years.to_year
    request = EvidenceRequest(
        root.influenced.id, root.influencer.id, first, lens, from_year, to_year, aligned
    )
    return await info.context.evidence_loader.load(request)


@Cost(2 * SEARCH_COST, arguments={"aligned": ALIGNMENT_COST})
async def resolve_direction_evidence(
    root: ArtistComparison,
    info: Info,
    first: FirstArgument = 3,
    lens: EvidenceLensArgument = None,
    from_year: FromYearArgument = None,
    to_year: ToYearArgument = None,
    aligned: AlignedArgument = True,
) -> Page[evidence_results.Evidence]:
    """Pairs of the artists' works, best first. Shared details lead, and no work repeats."""
    return await resolve_influence_evidence(root, info, first, lens, from_year, to_year, aligned)
