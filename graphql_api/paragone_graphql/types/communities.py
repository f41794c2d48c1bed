"""The communities of the artist graph."""

import strawberry

from paragone.queries import communities, results
from paragone_graphql.context import Info
from paragone_graphql.types.arguments import FirstArgument
from paragone_graphql.types.fields import Cost, declare_attribute, declare_resolver
from paragone_graphql.types.lazy import LazyArtist


def resolve_artist_count(root: communities.Community) -> int:
    """The number of artists."""
    return len(root.artists)


def resolve_artists(root: communities.Community, first: FirstArgument = 5) -> list[results.Artist]:
    """The artists, starting with those that have the most works."""
    return list(root.artists[: max(first, 0)])


@strawberry.type(description="A cluster of artists whose paintings resemble each other.")
class Community:
    index: int = declare_attribute("The value of its artists' `community`.")
    name: str = declare_attribute("A label made of its styles, years and leading artists.")
    styles: list[str] = declare_attribute("Up to two styles that a quarter of its artists have.")
    from_year: int | None = declare_attribute("The median start of its artists' active years.")
    to_year: int | None = declare_attribute("The median end of its artists' active years.")
    artist_count: int = declare_resolver(resolve_artist_count)
    artists: list[LazyArtist] = declare_resolver(resolve_artists)


@Cost(100)
def resolve_communities(info: Info, first: FirstArgument = 50) -> list[communities.Community]:
    """The communities of the resemblance graph, largest first."""
    return list(info.context.collection.communities().values())[: max(first, 0)]


@Cost()
def resolve_community_name(root: results.Artist, info: Info) -> str:
    """A label for the artist's cluster, made of its styles, years and leading artists."""
    community = info.context.collection.communities().get(root.community)
    # An artist whose works are all hidden may be the only member of theirs.
    return community.name if community else root.name
