"""Helpers that declare a Strawberry field with a description and a cost."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from inspect import cleandoc
from operator import attrgetter
from typing import Any

import strawberry

from paragone_graphql import limits

SEARCH_COST = 150
"""The cost of one vector search."""
ENCODING_COST = 20_000
"""The cost of running an image or text encoder once."""
PATCH_ENCODING_COST = 50_000
"""The cost of encoding the patch features of one image."""
DETAIL_SEARCH_COST = 60_000
LINEAGE_COST = 20_000

PERCENTILE_DESCRIPTION = (
    "From 0 to 100: `distance` is closer than this percentage of the collection's links between "
    "artists, under the same lens. Null if the collection has no links."
)


@dataclass(frozen=True)
class Cost:
    """A resolver's declared cost, in units of roughly the time to serialize one field (15 µs).

    Use it as a decorator: `@Cost(SEARCH_COST, arguments={"region": ENCODING_COST})`. Every
    resolver that takes `info` can reach the collection, so a test requires it to declare one.
    """

    base: int = 0
    arguments: Mapping[str, int] = field(default_factory=dict)
    """The additional cost of each argument that is neither null nor false, by GraphQL name."""
    with_detail_index: int = 0
    """The additional cost in a collection that has a detail index."""
    max_page_size: int = limits.MAX_PAGE_SIZE
    list_length: int = 4
    """The assumed length of a list whose size is not requested, such as the steps of a path."""

    def __call__[Resolver: Callable[..., object]](self, resolver: Resolver) -> Resolver:
        vars(resolver)["cost"] = self
        return resolver


def declare_attribute(description: str, path: str | None = None) -> Any:
    """Declare a field that reads the root's attribute of the same name, or the dotted `path`."""
    if path is None:
        return strawberry.field(description=description)
    get_value = attrgetter(path)
    return strawberry.field(description=description, resolver=lambda root: get_value(root))


def declare_resolver(resolver: Callable[..., object], description: str | None = None) -> Any:
    """Declare a field resolved by `resolver`. The default `description` is its docstring."""
    return strawberry.field(
        description=description or cleandoc(resolver.__doc__ or ""),
        resolver=resolver,
        metadata={"cost": getattr(resolver, "cost", None)},
    )


def get_declared_cost(graphql_field: Any) -> Cost | None:
    """Return the `Cost` of a graphql-core field's resolver, or None if it declares none."""
    definition = graphql_field.extensions.get("strawberry-definition")
    return definition.metadata.get("cost") if definition else None
