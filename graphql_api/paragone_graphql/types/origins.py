"""Estimates of who painted an image, and when."""

import strawberry

from paragone.queries import origins, results
from paragone_graphql.context import Info
from paragone_graphql.types.arguments import ImageArgument, validate_upload
from paragone_graphql.types.fields import ENCODING_COST, Cost, declare_attribute
from paragone_graphql.types.lazy import LazyArtist, LazyPainting

ESTIMATE_COST = 10_000


@strawberry.type(description="An artist who may have painted an image.")
class ArtistEstimate:
    artist: LazyArtist = declare_attribute("The artist.")
    probability: float = declare_attribute("From 0 to 1, calibrated on this collection.")
    works: list[LazyPainting] = declare_attribute(
        "Up to four works by the artist, most similar first."
    )


@strawberry.type(description="An estimate from the image alone. It is never an attribution.")
class OriginEstimate:
    artists: list[ArtistEstimate] = declare_attribute(
        "Up to five, most probable first. Empty if the collection has fewer than three artists."
    )
    other_artist_probability: float = declare_attribute(
        "The probability that none of `artists` painted it."
    )
    earliest: int | None = declare_attribute(
        "The start of a range that is right for 80% of works. Null if too few works have dates."
    )
    latest: int | None = declare_attribute("The end of that range.")
    year: int | None = declare_attribute("The median estimate of the year.")
    dating_works: list[LazyPainting] = declare_attribute(
        "The four most similar of the dated works behind the range."
    )
    copies: list[LazyPainting] = declare_attribute(
        "Up to four suspected copies of the image. The estimate uses none of its copies."
    )


@Cost(ENCODING_COST + ESTIMATE_COST)
def estimate_upload_origin(info: Info, picture: ImageArgument) -> origins.OriginEstimate:
    """Who may have painted an uploaded image, and when. The upload is not stored."""
    return info.context.collection.estimate_origin(validate_upload(picture))


@Cost(ESTIMATE_COST)
def estimate_painting_origin(root: results.Painting, info: Info) -> origins.OriginEstimate:
    """Who may have painted this work, and when, ignoring its own record and its copies."""
    return info.context.collection.estimate_origin(root.id)
