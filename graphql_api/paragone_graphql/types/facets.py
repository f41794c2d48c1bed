"""Facet counts for a list of paintings or a search."""

from collections.abc import Iterable, Mapping
from types import SimpleNamespace
from typing import Annotated

import strawberry

from paragone.model.rights import Rights
from paragone.parsing.names import fold_text
from paragone.queries import facets
from paragone_graphql.context import Info
from paragone_graphql.types.arguments import FirstArgument
from paragone_graphql.types.fields import Cost, declare_attribute, declare_resolver
from paragone_graphql.types.relay import ConnectionSource


@strawberry.type(description="A value to filter by.")
class Facet:
    value: str = declare_attribute("The filter value: a name or an artist id.")
    label: str = declare_attribute("The display text.")
    count: int = declare_attribute("The number of paintings with this value.")
    selected: bool = declare_attribute("Whether the filter has this value.")


@strawberry.type(description="A century to filter by.")
class CenturyFacet:
    from_year: int = declare_attribute("The first year, such as 1800.")
    to_year: int = declare_attribute("The last year, such as 1899.")
    count: int = declare_attribute("The number of paintings possibly made in this century.")


@strawberry.type(description="A rights status to filter by.")
class RightsFacet:
    value: Rights = declare_attribute("The filter value.")
    count: int = declare_attribute("The number of paintings with this status.")


def resolve_column_values(root: SimpleNamespace, first: FirstArgument = 50) -> list[Facet]:
    """Counts by value, most frequent first."""
    return _build_facets(root.counts, root.selected_values, first)


@strawberry.type(description="A public column to filter by.")
class ColumnFacet:
    name: str = declare_attribute("The column heading.")
    values: list[Facet] = declare_resolver(resolve_column_values)


def resolve_styles(root: facets.Facets, first: FirstArgument = 50) -> list[Facet]:
    """Counts by style, most frequent first."""
    return _build_facets(root.styles, root.filter.styles, first)


def resolve_collections(root: facets.Facets, first: FirstArgument = 50) -> list[Facet]:
    """Counts by collection, most frequent first."""
    return _build_facets(root.collections, root.filter.collections, first)


@Cost()
def resolve_artists(root: facets.Facets, info: Info, first: FirstArgument = 50) -> list[Facet]:
    """Counts by artist, most frequent first."""
    artist_facets = _build_facets(root.artists, root.filter.artists, first)
    for facet in artist_facets:
        facet.label = info.context.collection.artist(facet.value).name
    return artist_facets


def resolve_centuries(root: facets.Facets) -> list[CenturyFacet]:
    """Counts by century, earliest first."""
    counts = root.centuries.items()
    return [CenturyFacet(from_year=year, to_year=year + 99, count=count) for year, count in counts]


def resolve_rights(root: facets.Facets) -> list[RightsFacet]:
    """Counts by rights status, most frequent first."""
    return [RightsFacet(value=status, count=count) for status, count in root.rights.items()]


@Cost(1_000)
def resolve_columns(
    root: facets.Facets,
    names: Annotated[
        list[str] | None, strawberry.argument(description="Column headings; all if null.")
    ] = None,
) -> list[SimpleNamespace]:
    """Counts by public column."""
    requested_keys = set(map(fold_text, root.columns if names is None else names))
    return [
        SimpleNamespace(name=name, counts=counts, selected_values=root.filter.columns.get(name))
        for name, counts in root.columns.items()
        if fold_text(name) in requested_keys
    ]


@strawberry.type(
    description="Counts over all pages. Each facet ignores its own condition in the filter, so "
    "selecting a value does not hide the alternatives. Selected values are always listed."
)
class Facets:
    styles: list[Facet] = declare_resolver(resolve_styles)
    artists: list[Facet] = declare_resolver(resolve_artists)
    collections: list[Facet] = declare_resolver(resolve_collections)
    centuries: list[CenturyFacet] = declare_resolver(resolve_centuries)
    rights: list[RightsFacet] = declare_resolver(resolve_rights)
    columns: list[ColumnFacet] = declare_resolver(resolve_columns)


@Cost(1_000)
def resolve_facets(root: ConnectionSource, info: Info) -> facets.Facets | None:
    """Painting counts by the values that a filter can select, over all pages."""
    return info.context.collection.facets(root.request) if root.request else None


def _build_facets(
    counts: Mapping[str, int], selected_values: Iterable[str] | None, first: int
) -> list[Facet]:
    """Return the `first` values, followed by any other selected values."""
    selected_keys = set(map(fold_text, selected_values or ()))
    return [
        Facet(value=value, label=value, count=count, selected=fold_text(value) in selected_keys)
        for index, (value, count) in enumerate(counts.items())
        if index < first or (selected_keys and fold_text(value) in selected_keys)
    ]
