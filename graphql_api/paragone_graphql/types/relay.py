"""Relay nodes, connections and edges."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import strawberry

from paragone.cancellation import check_cancelled
from paragone.queries.pagination import Page
from paragone.queries.paintings import Listing
from paragone.queries.similarity import Search
from paragone_graphql.types.fields import declare_attribute


@dataclass(frozen=True)
class ConnectionSource:
    """The root value for the resolvers of a connection."""

    page: Page[Any]
    get_node: Callable[[Any], object] = lambda item: item
    origin: Any = None
    """The artist that the page relates to, read by `influencePath`."""
    request: Listing | Search | None = None
    """The request that produced the page, read by `facets`."""

    @property
    def edges(self) -> list[EdgeSource]:
        check_cancelled()
        return [EdgeSource(self, index, item) for index, item in enumerate(self.page)]

    @property
    def nodes(self) -> list[object]:
        check_cancelled()
        return list(map(self.get_node, self.page))

    @property
    def start_cursor(self) -> str | None:
        return self.page.get_cursor(0) if self.page else None

    @property
    def has_previous_page(self) -> bool:
        return self.page.start > 0

    @property
    def page_info(self) -> ConnectionSource:
        return self


@dataclass(frozen=True, slots=True)
class EdgeSource:
    """The root value for an edge: `item` at `index` on a page. Proxies attributes to `item`."""

    connection: ConnectionSource
    index: int
    item: Any

    @property
    def cursor(self) -> str:
        return self.connection.page.get_cursor(self.index)

    @property
    def node(self) -> object:
        return self.connection.get_node(self.item)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.item, name)


@strawberry.interface(description="An object that can be refetched with `node(id:)`.")
class Node:
    id: strawberry.ID = declare_attribute("Unique among all nodes, and stable across ingests.")


@strawberry.type(description="Pagination information.")
class PageInfo:
    has_next_page: bool = declare_attribute("Whether more results follow.", "page.has_next")
    has_previous_page: bool = declare_attribute("Whether any results precede this page.")
    start_cursor: str | None = declare_attribute("The first edge's cursor.")
    end_cursor: str | None = declare_attribute(
        "Pass it as `after` for the next page.", "page.end_cursor"
    )


@strawberry.type
class Connection:
    total_count: int = declare_attribute("The number of results on all pages.", "page.total")
    page_info: PageInfo = declare_attribute("Pagination information.")


@strawberry.type
class Edge:
    cursor: str = declare_attribute("Pass it as `after` for the results that follow this one.")


def declare_edges() -> Any:
    return declare_attribute("The results, each with its cursor.")


def declare_nodes() -> Any:
    return declare_attribute("The results, without cursors.")
