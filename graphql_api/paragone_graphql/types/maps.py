"""Types for the two-dimensional similarity map."""

import strawberry

from paragone.queries import maps
from paragone_graphql.types.fields import declare_attribute, declare_resolver
from paragone_graphql.types.relay import ConnectionSource, PageInfo


@strawberry.type(description="Map coordinates. Paintings and artists share one coordinate system.")
class Position:
    x: float = declare_attribute("From 0 to 1.")
    y: float = declare_attribute("From 0 to 1.")


def resolve_page_info(root: maps.PaintingMap) -> ConnectionSource:
    """Pagination information."""
    return ConnectionSource(root.ids)


@strawberry.type(description="Map positions, as parallel arrays with one entry per painting.")
class PaintingMap:
    total_count: int = declare_attribute("The number of paintings on all pages.", "ids.total")
    page_info: PageInfo = declare_resolver(resolve_page_info)
    ids: list[strawberry.ID] = declare_attribute(
        "The painting ids. Fetch images with `nodes(ids:)`."
    )
    x: list[float] = declare_attribute("From 0 to 1.")
    y: list[float] = declare_attribute("From 0 to 1.")
    artists: list[strawberry.ID | None] = declare_attribute("Each painting's artist id.")
    styles: list[str | None] = declare_attribute("Each painting's style.")
    years: list[int | None] = declare_attribute("Each painting's earliest year.")
