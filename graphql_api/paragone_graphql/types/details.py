"""Types for detail matches, shared details, motifs, comparisons and borrowings."""

from typing import Annotated, Any

import strawberry
from strawberry import ID, argument

from paragone.analysis.details import MatchKind
from paragone.errors import InputError
from paragone.model.reviews import MatchStatus
from paragone.queries import detail_results
from paragone_graphql.context import Info
from paragone_graphql.types.downloads import declare_figure_url
from paragone_graphql.types.fields import (
    PERCENTILE_DESCRIPTION,
    Cost,
    declare_attribute,
    declare_resolver,
)
from paragone_graphql.types.images import (
    DEFAULT_CROP_SIZE,
    CropSizeArgument,
    Image,
    build_crop_image,
)
from paragone_graphql.types.lazy import LazyPainting
from paragone_graphql.types.relay import Connection, Edge, declare_edges, declare_nodes


@strawberry.type(description="A rectangle in an image, in fractions of its width and height.")
class Box:
    x: float = declare_attribute("The left edge, from 0 to 1.")
    y: float = declare_attribute("The top edge, from 0 to 1.")
    width: float = declare_attribute("The width, up to 1.")
    height: float = declare_attribute("The height, up to 1.")


def _declare_crop(prefix: str = "") -> Any:
    """Declare the crop of the root's attributes `painting` and `box`, named with `prefix`."""

    @Cost(2)
    def resolve_crop(root: Any, info: Info, size: CropSizeArgument = DEFAULT_CROP_SIZE) -> Image:
        painting, box = getattr(root, f"{prefix}painting"), getattr(root, f"{prefix}box")
        return build_crop_image(info, painting, box, size)

    return declare_resolver(resolve_crop, f"The image of the {prefix.replace('_', ' ')}box.")


@strawberry.type
class ScoredMatch:
    score: float = declare_attribute("From 0 to 1; higher is better.")
    mirrored: bool = declare_attribute("Whether one region is the mirror image of the other.")
    status: MatchStatus = declare_attribute("The combined verdict of reviewers on the match.")


@strawberry.type(description="A painting that contains the detail that was searched for.")
class DetailMatchEdge(Edge, ScoredMatch):
    node: LazyPainting = declare_attribute("The painting.")
    box: Box = declare_attribute("The detail's position in the painting.")
    crop: Image = _declare_crop()


@strawberry.type(description="A page of detail matches, one for each painting.")
class DetailMatchConnection(Connection):
    edges: list[DetailMatchEdge] = declare_edges()
    nodes: list[LazyPainting] = declare_nodes()


@strawberry.type(description="A detail that was discovered in two paintings.")
class SharedDetail(ScoredMatch):
    id: ID = declare_attribute("The same from both sides. It changes if a box does.")
    own_painting: LazyPainting = declare_attribute("The painting that the detail is listed for.")
    own_box: Box = declare_attribute("The detail's position in `ownPainting`.")
    own_crop: Image = _declare_crop("own_")
    painting: LazyPainting = declare_attribute("The other painting.")
    box: Box = declare_attribute("The detail's position in the other painting.")
    crop: Image = _declare_crop()
    motif_id: ID | None = declare_attribute("The id of the motif that both boxes show.")


@strawberry.type(description="A shared detail in a list.")
class SharedDetailEdge(Edge, SharedDetail):
    node: LazyPainting = declare_attribute("The other painting.")


@strawberry.type(description="A page of shared details. A painting may occur more than once.")
class SharedDetailConnection(Connection):
    edges: list[SharedDetailEdge] = declare_edges()
    nodes: list[LazyPainting] = declare_nodes()


@strawberry.type(description="One appearance of a motif.")
class Occurrence:
    id: ID = declare_attribute("It changes if the box does.")
    painting: LazyPainting = declare_attribute("The painting.")
    box: Box = declare_attribute("The motif's position in the painting.")
    crop: Image = _declare_crop()


@Cost(list_length=10)
def resolve_occurrences(
    root: detail_results.Motif,
    first: Annotated[int | None, argument(description="The maximum number; all if null.")] = None,
) -> tuple[detail_results.Occurrence, ...]:
    """The occurrences, in order of date."""
    if first is not None and first < 0:
        raise InputError(f"`first` must be at least 0; got {first}.")
    return root.occurrences[:first]


def resolve_occurrence_count(root: detail_results.Motif) -> int:
    """The number of occurrences."""
    return len(root.occurrences)


@strawberry.type(description="A figure or object that recurs in several paintings.")
class Motif:
    id: ID = declare_attribute("It can change when paintings are added or removed.")
    occurrence_count: int = declare_resolver(resolve_occurrence_count)
    occurrences: list[Occurrence] = declare_resolver(resolve_occurrences)
    figure_url: str | None = declare_figure_url("motif", lambda motif: {"id": motif.id})


@strawberry.type(description="A motif in a list.")
class MotifEdge(Edge):
    node: Motif = declare_attribute("The motif.")


@strawberry.type(description="A page of motifs, best first.")
class MotifConnection(Connection):
    edges: list[MotifEdge] = declare_edges()
    nodes: list[Motif] = declare_nodes()


@strawberry.type(description="A box in each of two compared images that show the same thing.")
class Correspondence(ScoredMatch):
    one_box: Box = declare_attribute("The region of the first image.")
    other_box: Box = declare_attribute("The region of the second image.")
    kind: MatchKind = declare_attribute("What the images share.")
    transform: list[float] = declare_attribute(
        "The affine transform [a, b, c, d, e, f]: the point (x, y) of the first image is at "
        "(ax + by + c, dx + ey + f) in the second, in fractions of each image."
    )


@strawberry.type(description="A comparison of two images, as wholes and region by region.")
class PaintingComparison:
    one: LazyPainting | None = declare_attribute("The first painting; null for an upload.")
    other: LazyPainting | None = declare_attribute("The second painting; null for an upload.")
    distance: float = declare_attribute("The distance between the whole images, as in `similar`.")
    percentile: float | None = declare_attribute(PERCENTILE_DESCRIPTION)
    matches: list[Correspondence] = declare_attribute("Best first; empty if nothing corresponds.")
    figure_url: str | None = declare_figure_url(
        "comparison",
        lambda root: root.one and root.other and {"one": root.one.id, "other": root.other.id},
    )


@strawberry.type(description="A reviewer's claim that one painting borrows from another.")
class Borrowing:
    painting: LazyPainting = declare_attribute("The painting that borrows.")
    source: LazyPainting = declare_attribute("The painting that it borrows from.")
    box: Box | None = declare_attribute("The detail's position in `painting`, if recorded.")
    source_box: Box | None = declare_attribute("The detail's position in `source`, if recorded.")
    citation: str = declare_attribute("The publication that supports the claim.")
