"""Arguments, inputs and enums that several fields share."""

from io import BytesIO
from typing import Annotated, Any

import strawberry
from strawberry import ID, argument
from strawberry.file_uploads import Upload

from paragone.analysis.details import MatchKind
from paragone.errors import InputError
from paragone.model import filters, graph, records, region, reviews
from paragone.model.rights import Rights
from paragone.queries import artists, copies, detail_results, painting_index, results
from paragone.vision.image_loading import FORMAT_NAMES
from paragone_graphql.types.fields import declare_attribute

for _enum, _name, _description in [
    (records.Attribution, "Attribution", "Only BY and ATTRIBUTED count as an artist's own work."),
    (
        graph.DateOrder,
        "Order",
        "The chronological order of two paintings, according to their dates.",
    ),
    (
        graph.Caveat,
        "Caveat",
        "A reason for low confidence: one artist has few works in the collection, the closest "
        "match is weak, or one artist has no dates (supply them with "
        "`paragone ingest --artists FILE`).",
    ),
    (
        results.Kind,
        "InfluenceKind",
        "SUGGESTED by image analysis, DOCUMENTED in a source, or CONFIRMED in a review.",
    ),
    (results.Via, "Via", "The kinds of influence to follow. DOCUMENTED includes confirmed ones."),
    (
        painting_index.PaintingOrder,
        "PaintingOrder",
        "Sort order. ID is stable and pseudorandom. RELEVANCE without a text is the same as ID.",
    ),
    (
        artists.ArtistOrder,
        "ArtistOrder",
        "NAME and BORN sort ascending; the others descending. RELEVANCE without a text is NAME.",
    ),
    (copies.Scope, "CopyScope", "Whether the two paintings of a pair have the same artist."),
    (
        Rights,
        "RightsStatus",
        "LICENSED allows redistribution, as Creative Commons licences do. A RESTRICTED image is "
        "served at a limited size.",
    ),
    (reviews.Verdict, "Verdict", "The action that a review performs."),
    (
        reviews.MatchStatus,
        "MatchStatus",
        "CONTESTED means that reviewers disagree. No query returns a REJECTED match.",
    ),
    (
        MatchKind,
        "MatchKind",
        "A shared DETAIL, a freely repeated COMPOSITION, or a COPY of all of one image.",
    ),
    (detail_results.DetailOrder, "DetailOrder", "Best first, or earliest first."),
]:
    strawberry.enum(_enum, name=_name, description=_description)

FirstArgument = Annotated[int, argument(description="The maximum number of results.")]
AfterArgument = Annotated[
    str | None, argument(description="The cursor of the result to start after.")
]
TextArgument = Annotated[
    str | None,
    argument(
        description="Words or parts of words, in any order. Tolerates case, accents and typos."
    ),
]
LensArgument = Annotated[
    str | None, argument(description="A name from `edition.lenses`; the default lens if null.")
]
PercentileArgument = Annotated[
    float | None,
    argument(description="Distance percentile, from 0 (the closest work) to 100 (all works)."),
]
FromYearArgument = Annotated[
    int | None,
    argument(description="Use only the influenced artist's works of this year or later."),
]
ToYearArgument = Annotated[
    int | None,
    argument(description="Use only the influenced artist's works of this year or earlier."),
]
MaxStepsArgument = Annotated[
    int, argument(description="The maximum path length in steps, up to 6.")
]
StruckArgument = Annotated[
    bool, argument(description="Whether to include influences rejected or disputed in a review.")
]
ImageArgument = Annotated[Upload, argument(description=f"A {FORMAT_NAMES} file.")]
ThresholdArgument = Annotated[
    float | None, argument(description="The maximum distance; `edition.copyThreshold` if null.")
]

MaxPerArtistArgument = Annotated[
    int | None, argument(description="The maximum number of results by one artist, on all pages.")
]
CollapseCopiesArgument = Annotated[
    bool,
    argument(
        description="Return only the nearest of each set of copies, and no copy of the input."
    ),
]
SameArtistArgument = Annotated[bool, argument(description="Include works by the same artist.")]
OtherStylesArgument = Annotated[bool, argument(description="Only works in another style.")]
EarlierArgument = Annotated[bool, argument(description="Only works made before this one.")]
LaterArgument = Annotated[bool, argument(description="Only works made after this one.")]
InfluencersWithinArgument = Annotated[
    int | None,
    argument(description="Only works by influencers of its artist within this many steps."),
]
InfluencersViaArgument = Annotated[
    results.Via, argument(description="The kinds of influence that `influencersWithin` follows.")
]


def declare_optional_field(description: str) -> Any:
    return strawberry.field(description=description, default=None)


@strawberry.input(description="A condition on a public column. Ignores case and accents.")
class ColumnFilter:
    name: str = declare_attribute('The column heading, such as "Medium".')
    values: list[str] = declare_attribute("The cell must have one of these values.")


@strawberry.input(description="A painting must match all of the given conditions.")
class PaintingFilter:
    artists: list[ID] | None = declare_optional_field("By any of these artists.")
    without_artists: list[ID] | None = declare_optional_field("By none of these artists.")
    styles: list[str] | None = declare_optional_field("In any of these styles.")
    collections: list[str] | None = declare_optional_field("In any of these collections.")
    from_year: int | None = declare_optional_field("Possibly made in this year or later.")
    to_year: int | None = declare_optional_field("Possibly made in this year or earlier.")
    columns: list[ColumnFilter] | None = declare_optional_field("With these column values.")
    rights: list[Rights] | None = declare_optional_field("With any of these rights statuses.")


@strawberry.input(description="A rectangle in an image, in fractions of its width and height.")
class Region:
    x: float = declare_attribute("The left edge, from 0 to 1.")
    y: float = declare_attribute("The top edge, from 0 to 1.")
    width: float = declare_attribute("The width, up to 1.")
    height: float = declare_attribute("The height, up to 1.")


def to_filter(filter_input: PaintingFilter | None) -> filters.Filter:
    filter_input = filter_input or PaintingFilter()
    columns: dict[str, tuple[str, ...]] = {}
    for column in filter_input.columns or ():
        columns[column.name] = (*columns.get(column.name, ()), *column.values)
    statuses = filter_input.rights
    return filters.Filter(
        artists=None if filter_input.artists is None else tuple(filter_input.artists),
        without_artists=tuple(filter_input.without_artists or ()),
        styles=None if filter_input.styles is None else tuple(filter_input.styles),
        collections=None if filter_input.collections is None else tuple(filter_input.collections),
        from_year=filter_input.from_year,
        to_year=filter_input.to_year,
        columns=columns,
        rights=None if statuses is None else tuple(statuses),
    )


def validate_upload(upload: object, name: str = "picture") -> bytes:
    # The Upload scalar accepts any value. Reject strings, which would be treated as a path or id.
    if not isinstance(upload, BytesIO):
        raise InputError(f"`{name}` must be a file, sent as a GraphQL multipart request.")
    return upload.getvalue()


def to_region(region_input: Region | None) -> region.Region | None:
    return (
        region.Region(region_input.x, region_input.y, region_input.width, region_input.height)
        if region_input
        else None
    )
