"""The image type and its resolvers."""

from typing import Annotated

import strawberry

from paragone.errors import InputError
from paragone.formats.iiif_image import build_crop
from paragone.model import region as region_model
from paragone.queries import results
from paragone.queries.search_inputs import validate_region
from paragone_graphql.context import Info
from paragone_graphql.types.arguments import Region
from paragone_graphql.types.fields import Cost, declare_attribute

DEFAULT_CROP_SIZE = 400
CropSizeArgument = Annotated[
    int, strawberry.argument(description="The maximum width and height in pixels.")
]


@strawberry.type(description="A JPEG of a painting, or of a region of it.")
class Image:
    url: str = declare_attribute("The image URL. A whole image's may be cached indefinitely.")
    width: int = declare_attribute("The width in pixels.")
    height: int = declare_attribute("The height in pixels.")
    rights: str | None = declare_attribute(
        "The licence or rights statement, as its catalog gives it."
    )
    credit: str | None = declare_attribute("The credit line to display with the image.")


@Cost()
def resolve_image(
    root: results.Painting,
    info: Info,
    width: Annotated[int | None, strawberry.argument(description="Full size if null.")] = None,
) -> Image:
    """The painting's image. It is never upscaled, and is limited in size if it is restricted."""
    if width is not None and width < 1:
        raise InputError(f"`width` must be at least 1 pixel; got {width}.")
    width, height = info.context.uri_builder.compute_image_size(root, width)
    return Image(
        url=info.context.uri_builder.build_image_uri(root, width),
        width=width,
        height=height,
        rights=root.record.rights,
        credit=root.record.credit,
    )


@Cost(2)
def resolve_crop(
    root: results.Painting, info: Info, region: Region, size: CropSizeArgument = DEFAULT_CROP_SIZE
) -> Image:
    """A region of the painting's image, at no higher resolution than `image` allows."""
    box = region_model.Region(**vars(region))
    validate_region(box)
    return build_crop_image(info, root, box, size)


def build_crop_image(
    info: Info, painting: results.Painting, box: region_model.Region, size: int
) -> Image:
    if size < 1:
        raise InputError(f"`size` must be at least 1 pixel; got {size}.")
    url, width, height = build_crop(painting, box, size, info.context.uri_builder)
    record = painting.record
    return Image(url=url, width=width, height=height, rights=record.rights, credit=record.credit)
