"""Pairs of artists who may be one person."""

import strawberry

from paragone_graphql.context import Info
from paragone_graphql.types.arguments import AfterArgument, FirstArgument
from paragone_graphql.types.artists import Artist
from paragone_graphql.types.fields import Cost, declare_attribute
from paragone_graphql.types.relay import (
    Connection,
    ConnectionSource,
    Edge,
    declare_edges,
    declare_nodes,
)


@strawberry.type(description="Two artists who may be one person.")
class PossibleDuplicate:
    one: Artist = declare_attribute("The artist with more works.")
    other: Artist = declare_attribute("The other artist.")
    reason: str = declare_attribute("Why the ingest did not merge them.")


@strawberry.type(description="A pair of possibly duplicate artists in a list.")
class PossibleDuplicateEdge(Edge):
    node: PossibleDuplicate = declare_attribute("The pair.")


@strawberry.type(description="A page of possibly duplicate artists, most works first.")
class PossibleDuplicateConnection(Connection):
    edges: list[PossibleDuplicateEdge] = declare_edges()
    nodes: list[PossibleDuplicate] = declare_nodes()


@Cost(1_000)
def resolve_possible_duplicate_artists(
    info: Info, first: FirstArgument = 20, after: AfterArgument = None
) -> ConnectionSource:
    """Pairs of artists that await `mergeArtists` or `separateArtists`."""
    return ConnectionSource(info.context.collection.possible_duplicate_artists(first, after))
