"""Resolvers for the detail fields of `Query` and `Painting`."""

from operator import attrgetter
from types import SimpleNamespace
from typing import Annotated

from strawberry import ID, argument
from strawberry.file_uploads import Upload

from paragone.errors import InputError
from paragone.queries import results
from paragone.queries.detail_results import Borrowing, DetailOrder, Motif
from paragone.queries.results import Via, get_field_values
from paragone_graphql.context import Info
from paragone_graphql.types.arguments import (
    AfterArgument,
    CollapseCopiesArgument,
    EarlierArgument,
    FirstArgument,
    ImageArgument,
    InfluencersViaArgument,
    InfluencersWithinArgument,
    LaterArgument,
    LensArgument,
    MaxPerArtistArgument,
    OtherStylesArgument,
    PaintingFilter,
    Region,
    SameArtistArgument,
    to_filter,
    to_region,
    validate_upload,
)
from paragone_graphql.types.fields import (
    DETAIL_SEARCH_COST,
    ENCODING_COST,
    PATCH_ENCODING_COST,
    SEARCH_COST,
    Cost,
)
from paragone_graphql.types.relay import ConnectionSource

DetailRegionArgument = Annotated[
    Region | None, argument(description="The detail to search for; the whole image if null.")
]
MirroredArgument = Annotated[bool, argument(description="Whether to include mirrored matches.")]
PageOrderArgument = Annotated[
    DetailOrder,
    argument(description="The order within a page. Each page has the best remaining matches."),
]
ComparedIdArgument = Annotated[ID | None, argument(description="A painting id.")]
ComparedUploadArgument = Annotated[
    Upload | None, argument(description="An image file, instead of the id. It is not stored.")
]

_get_painting = attrgetter("painting")


@Cost(DETAIL_SEARCH_COST, arguments={"influencersWithin": 1_000})
def resolve_detail_matches(
    root: results.Painting,
    info: Info,
    region: DetailRegionArgument = None,
    first: FirstArgument = 20,
    after: AfterArgument = None,
    mirrored: MirroredArgument = True,
    order_by: PageOrderArgument = DetailOrder.SCORE,
    filter: PaintingFilter | None = None,
    same_artist: SameArtistArgument = True,
    other_styles: OtherStylesArgument = False,
    earlier: EarlierArgument = False,
    later: LaterArgument = False,
    max_per_artist: MaxPerArtistArgument = None,
    collapse_copies: CollapseCopiesArgument = False,
    influencers_within: InfluencersWithinArgument = None,
    via: InfluencersViaArgument = Via.BOTH,
) -> ConnectionSource:
    """Other paintings that contain a detail of this one. Requires the detail index."""
    page = info.context.collection.search_by_detail(
        root.id,
        to_region(region),
        mirrored=mirrored,
        order=order_by,
        filter=to_filter(filter),
        first=first,
        after=after,
        max_per_artist=max_per_artist,
        collapse_copies=collapse_copies,
        same_artist=same_artist,
        other_styles=other_styles,
        earlier=earlier,
        later=later,
        influencers_within=influencers_within,
        via=via,
    )
    return ConnectionSource(page, _get_painting)


@Cost(PATCH_ENCODING_COST + DETAIL_SEARCH_COST)
def search_by_detail(
    info: Info,
    picture: ImageArgument,
    region: DetailRegionArgument = None,
    first: FirstArgument = 20,
    after: AfterArgument = None,
    mirrored: MirroredArgument = True,
    order_by: PageOrderArgument = DetailOrder.SCORE,
    filter: PaintingFilter | None = None,
    max_per_artist: MaxPerArtistArgument = None,
    collapse_copies: CollapseCopiesArgument = False,
) -> ConnectionSource:
    """Paintings that contain an uploaded detail, or that a photograph shows. Requires the index."""
    page = info.context.collection.search_by_detail(
        validate_upload(picture),
        to_region(region),
        mirrored=mirrored,
        order=order_by,
        filter=to_filter(filter),
        first=first,
        after=after,
        max_per_artist=max_per_artist,
        collapse_copies=collapse_copies,
    )
    return ConnectionSource(page, _get_painting)


@Cost(SEARCH_COST)
def resolve_painting_shared_details(
    root: results.Painting,
    info: Info,
    first: FirstArgument = 20,
    after: AfterArgument = None,
    order_by: DetailOrder = DetailOrder.SCORE,
    filter: PaintingFilter | None = None,
) -> ConnectionSource:
    """The details that it shares with paintings that match `filter`. Empty without the index."""
    page = info.context.collection.shared_details(
        root.id, filter=to_filter(filter), order=order_by, first=first, after=after
    )
    return ConnectionSource(page, _get_painting)


@Cost(10_000)
def resolve_shared_details(
    info: Info,
    first: FirstArgument = 20,
    after: AfterArgument = None,
    artist: Annotated[ID | None, argument(description="The artist of `ownPainting`.")] = None,
    order_by: DetailOrder = DetailOrder.SCORE,
    filter: PaintingFilter | None = None,
) -> ConnectionSource:
    """Each discovered match once. `filter` applies to the other painting."""
    page = info.context.collection.shared_details(
        artist_id=artist, filter=to_filter(filter), order=order_by, first=first, after=after
    )
    return ConnectionSource(page, _get_painting)


@Cost(2_000)
def resolve_painting_motifs(
    root: results.Painting, info: Info, first: FirstArgument = 20, after: AfterArgument = None
) -> ConnectionSource:
    """The motifs that occur in the painting. Empty without the detail index."""
    return ConnectionSource(info.context.collection.motifs(root.id, first=first, after=after))


@Cost(5_000)
def resolve_motifs(
    info: Info, first: FirstArgument = 20, after: AfterArgument = None
) -> ConnectionSource:
    """Figures and objects that recur in several paintings. Empty without the detail index."""
    return ConnectionSource(info.context.collection.motifs(first=first, after=after))


@Cost(SEARCH_COST)
def resolve_motif(info: Info, id: ID) -> Motif | None:
    """The motif that has this id, or null."""
    return info.context.collection.motif(id)


@Cost(20)
def resolve_borrowings(root: results.Painting, info: Info) -> list[Borrowing]:
    """The borrowings that reviewers have recorded, by this painting or from it."""
    return info.context.collection.borrowings(root.id)


@Cost(
    2 * PATCH_ENCODING_COST, arguments={"onePicture": ENCODING_COST, "otherPicture": ENCODING_COST}
)
def compare_paintings(
    info: Info,
    one: ComparedIdArgument = None,
    other: ComparedIdArgument = None,
    one_picture: ComparedUploadArgument = None,
    other_picture: ComparedUploadArgument = None,
    lens: LensArgument = None,
) -> object:
    """Compare two paintings or uploaded images. No detail index is needed."""
    collection = info.context.collection
    comparison = collection.compare_paintings(
        _select_image("one", one, one_picture),
        _select_image("other", other, other_picture),
        lens=lens,
    )
    return SimpleNamespace(
        one=collection.painting(one) if one else None,
        other=collection.painting(other) if other else None,
        **get_field_values(comparison),
    )


def _select_image(name: str, id: str | None, upload: object) -> str | bytes:
    if (id is None) == (upload is None):
        raise InputError(f"Pass exactly one of these arguments: {name}, {name}Picture.")
    return validate_upload(upload, f"{name}Picture") if id is None else id
