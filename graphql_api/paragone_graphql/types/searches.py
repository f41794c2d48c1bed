"""Resolvers for search by text, by uploaded image and by user feedback."""

import base64
import io
from typing import Annotated

from strawberry import ID, argument

from paragone.queries.search_inputs import Sentence, Taste
from paragone.queries.similarity import Search
from paragone.vision.image_loading import open_image
from paragone_graphql.context import Info
from paragone_graphql.types.arguments import (
    AfterArgument,
    CollapseCopiesArgument,
    FirstArgument,
    ImageArgument,
    LensArgument,
    MaxPerArtistArgument,
    PaintingFilter,
    Region,
    ThresholdArgument,
    to_filter,
    to_region,
    validate_upload,
)
from paragone_graphql.types.fields import (
    DETAIL_SEARCH_COST,
    ENCODING_COST,
    PATCH_ENCODING_COST,
    Cost,
)
from paragone_graphql.types.paintings import build_match_connection
from paragone_graphql.types.relay import ConnectionSource

PREVIEW_SIDE = 1024


@Cost(ENCODING_COST)
def search_by_text(
    info: Info,
    text: Annotated[str, argument(description='In English, such as "a ship in a storm".')],
    first: FirstArgument = 20,
    after: AfterArgument = None,
    filter: PaintingFilter | None = None,
    max_per_artist: MaxPerArtistArgument = None,
    collapse_copies: CollapseCopiesArgument = False,
) -> ConnectionSource:
    """Paintings that match a text description."""
    search = Search(
        Sentence(text),
        filter=to_filter(filter),
        first=first,
        after=after,
        max_per_artist=max_per_artist,
        collapse_copies=collapse_copies,
    )
    return _run_search(info, search)


@Cost(ENCODING_COST)
def search_by_picture(
    info: Info,
    picture: ImageArgument,
    region: Region | None = None,
    first: FirstArgument = 20,
    after: AfterArgument = None,
    lens: LensArgument = None,
    filter: PaintingFilter | None = None,
    max_per_artist: MaxPerArtistArgument = None,
    collapse_copies: CollapseCopiesArgument = False,
) -> ConnectionSource:
    """Paintings similar to an uploaded image, or to a region of it. The upload is not stored."""
    search = Search(
        validate_upload(picture),
        region=to_region(region),
        lens=lens,
        filter=to_filter(filter),
        first=first,
        after=after,
        max_per_artist=max_per_artist,
        collapse_copies=collapse_copies,
    )
    return _run_search(info, search)


@Cost(10_000)
def resolve_recommendations(
    info: Info,
    liked: list[ID],
    disliked: list[ID] | None = None,
    first: FirstArgument = 20,
    after: AfterArgument = None,
    lens: LensArgument = None,
    filter: PaintingFilter | None = None,
    max_per_artist: MaxPerArtistArgument = None,
    collapse_copies: CollapseCopiesArgument = False,
    same_artist: Annotated[
        bool, argument(description="Include works by the artist of the first liked painting.")
    ] = True,
    earlier: Annotated[
        bool, argument(description="Only works made before the first liked painting.")
    ] = False,
    influencers_within: Annotated[
        int | None,
        argument(description="Only works by influencers of its artist within this many steps."),
    ] = None,
    later: Annotated[
        bool, argument(description="Only works made after the first liked painting.")
    ] = False,
) -> ConnectionSource:
    """Paintings similar to `liked` and dissimilar to `disliked`, diversified across artists."""
    feedback = Taste(tuple(liked), tuple(disliked or ()))
    search = Search(
        feedback,
        relative_to=liked[0] if liked else None,
        same_artist=same_artist,
        earlier=earlier,
        later=later,
        influencers_within=influencers_within,
        lens=lens,
        filter=to_filter(filter),
        first=first,
        after=after,
        max_per_artist=max_per_artist,
        collapse_copies=collapse_copies,
    )
    return _run_search(info, search)


@Cost(ENCODING_COST, with_detail_index=PATCH_ENCODING_COST + DETAIL_SEARCH_COST)
def resolve_copies_of(
    info: Info,
    picture: ImageArgument,
    threshold: ThresholdArgument = None,
    first: FirstArgument = 20,
    after: AfterArgument = None,
) -> ConnectionSource:
    """Paintings of which an uploaded image may be a copy."""
    return build_match_connection(
        info.context.collection.copies_of(validate_upload(picture), threshold, first, after)
    )


@Cost(ENCODING_COST)
def resolve_picture_preview(info: Info, picture: ImageArgument) -> str:
    """An upload as a JPEG data URL of at most 1,024 pixels. Browsers cannot display TIFF."""
    image = open_image(validate_upload(picture), min_side=PREVIEW_SIDE)
    image.thumbnail((PREVIEW_SIDE, PREVIEW_SIDE))
    image.save(file := io.BytesIO(), "JPEG")
    return f"data:image/jpeg;base64,{base64.b64encode(file.getvalue()).decode()}"


def _run_search(info: Info, search: Search) -> ConnectionSource:
    [page] = info.context.collection.similar_for_each([search])
    return build_match_connection(page, search=search)
