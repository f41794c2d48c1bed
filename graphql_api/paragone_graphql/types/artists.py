"""Artist and artist network types."""

from operator import attrgetter
from typing import Any

import strawberry

from paragone.queries import results
from paragone.queries.overview import LIFE_DATES_HINT
from paragone.queries.painting_index import PaintingOrder
from paragone.queries.paintings import Listing
from paragone.queries.paths import DEFAULT_MAX_STEPS
from paragone.queries.results import Via
from paragone_graphql.context import Info
from paragone_graphql.types.arguments import (
    AfterArgument,
    FirstArgument,
    FromYearArgument,
    LensArgument,
    MaxStepsArgument,
    PercentileArgument,
    StruckArgument,
    ToYearArgument,
)
from paragone_graphql.types.chronology import CareerLikeness, resolve_career_likeness
from paragone_graphql.types.communities import resolve_community_name
from paragone_graphql.types.fields import Cost, declare_attribute, declare_resolver
from paragone_graphql.types.influences import Influence, InfluenceConnection, RelativeConnection
from paragone_graphql.types.lazy import LazyArtist
from paragone_graphql.types.maps import Position
from paragone_graphql.types.paintings import Painting, PaintingConnection
from paragone_graphql.types.relay import (
    Connection,
    ConnectionSource,
    Edge,
    Node,
    declare_edges,
    declare_nodes,
)

get_influencer, get_influenced = attrgetter("influencer"), attrgetter("influenced")


@Cost(50)
async def resolve_paintings(
    root: results.Artist,
    info: Info,
    first: FirstArgument = 20,
    after: AfterArgument = None,
    order_by: PaintingOrder = PaintingOrder.DATE,
) -> ConnectionSource:
    """The artist's own works."""
    listing = Listing(artist=root.id, order=order_by, first=first, after=after)
    return ConnectionSource(await info.context.listing_loader.load(listing), request=listing)


@Cost(50)
async def resolve_credited_paintings(
    root: results.Artist, info: Info, first: FirstArgument = 20, after: AfterArgument = None
) -> ConnectionSource:
    """Other works that credit the artist: as a second maker, or as "workshop of" or "after"."""
    listing = Listing(credited_to=root.id, order=PaintingOrder.DATE, first=first, after=after)
    return ConnectionSource(await info.context.listing_loader.load(listing), request=listing)


@Cost(arguments=dict.fromkeys(("lens", "q", "fromYear", "toYear"), 5_000))
def resolve_suggested_influences(
    root: results.Artist,
    info: Info,
    first: FirstArgument = 5,
    after: AfterArgument = None,
    lens: LensArgument = None,
    q: PercentileArgument = None,
    struck: StruckArgument = False,
    from_year: FromYearArgument = None,
    to_year: ToYearArgument = None,
) -> ConnectionSource:
    """Influencers suggested by image analysis. `lens`, `q` or a year recomputes the ranking."""
    page = info.context.collection.suggested_sources(
        root.id, lens, q, struck, first, after, from_year=from_year, to_year=to_year
    )
    return ConnectionSource(page, get_influencer)


@Cost()
def resolve_suggested_followers(
    root: results.Artist,
    info: Info,
    first: FirstArgument = 10,
    after: AfterArgument = None,
    struck: StruckArgument = False,
) -> ConnectionSource:
    """Artists whose top five suggested influences include this artist."""
    page = info.context.collection.suggested_followers(root.id, struck, first, after)
    return ConnectionSource(page, get_influenced)


@Cost()
def resolve_documented_influences(
    root: results.Artist,
    info: Info,
    first: FirstArgument = 20,
    after: AfterArgument = None,
    struck: StruckArgument = False,
) -> ConnectionSource:
    """Artists who influenced this artist, according to a source or a review."""
    page = info.context.collection.documented_sources(root.id, struck, first, after)
    return ConnectionSource(page, get_influencer)


@Cost()
def resolve_documented_followers(
    root: results.Artist,
    info: Info,
    first: FirstArgument = 20,
    after: AfterArgument = None,
    struck: StruckArgument = False,
) -> ConnectionSource:
    """Artists whom this artist influenced, according to a source or a review."""
    page = info.context.collection.documented_followers(root.id, struck, first, after)
    return ConnectionSource(page, get_influenced)


@Cost(1_000)
def resolve_ancestors(
    root: results.Artist,
    info: Info,
    first: FirstArgument = 20,
    after: AfterArgument = None,
    via: Via = Via.BOTH,
    max_steps: MaxStepsArgument = DEFAULT_MAX_STEPS,
) -> ConnectionSource:
    """All artists with an influence path to this artist."""
    page = info.context.collection.ancestors(root.id, via, max_steps, first, after)
    return ConnectionSource(page, lambda path: path.artists[0])


@Cost(1_000)
def resolve_descendants(
    root: results.Artist,
    info: Info,
    first: FirstArgument = 20,
    after: AfterArgument = None,
    via: Via = Via.BOTH,
    max_steps: MaxStepsArgument = DEFAULT_MAX_STEPS,
) -> ConnectionSource:
    """All artists reachable by an influence path from this artist."""
    page = info.context.collection.descendants(root.id, via, max_steps, first, after)
    return ConnectionSource(page, lambda path: path.artists[-1])


@strawberry.type(description="A neighbour in the resemblance graph.")
class Neighbour:
    artist: LazyArtist = declare_attribute("The other artist.")
    links: int = declare_attribute("The number of visual links between the two artists' paintings.")


@Cost(50)
def resolve_resembles(root: results.Artist, info: Info, first: FirstArgument = 20) -> list[object]:
    """Neighbours in the resemblance graph, which is undirected and does not use dates."""
    return [*info.context.collection.resemblances(root.id)[: max(first, 0)]]


@Cost()
def resolve_uri(root: results.Artist, info: Info) -> str:
    """The artist's URI, which resolves to HTML, Linked Art or Turtle."""
    return info.context.uri_builder.build_artist_uri(root.id)


@Cost(20)
def resolve_representative_painting(root: results.Artist, info: Info) -> results.Painting | None:
    """The artist's most typical work; null if they have no own works."""
    return info.context.collection.representative_painting(root.id)


def resolve_notice(root: results.Artist) -> str | None:
    """A warning about the reliability of results for this artist, if there is one."""
    message = f"{root.name} has no dates, so suggestions may violate chronology. {LIFE_DATES_HINT}"
    return None if root.is_dated else message


@strawberry.type(description="A painter. Unknown makers, schools and firms are not artists.")
class Artist(Node):
    name: str = declare_attribute("The artist's name.")
    other_names: list[str] = declare_attribute("Other spellings that the sources use.")
    born: int | None = declare_attribute("The year of birth.")
    died: int | None = declare_attribute("The year of death.")
    active_from: int | None = declare_attribute(
        "The first year in which the artist could be an influence."
    )
    active_to: int | None = declare_attribute(
        "The last year in which the artist could be influenced; null if possibly living."
    )
    dates_source: str | None = declare_attribute(
        "The source of the dates, if it is not the catalog."
    )
    nationality: str | None = declare_attribute("The artist's nationality.")
    styles: list[str] = declare_attribute("The styles listed in the artist's biography.")
    main_style: str | None = declare_attribute(
        "The most frequent style among the artist's own works."
    )
    description: str | None = declare_attribute("A short biography.")
    uri: str = declare_resolver(resolve_uri)
    same_as: list[str] = declare_attribute(
        "Equivalent URIs in ULAN, Wikidata, VIAF and catalogs.", "uris"
    )
    notice: str | None = declare_resolver(resolve_notice)
    painting_count: int = declare_attribute("The number of the artist's own works.", "works")
    degree: int = declare_attribute("The number of neighbours in the resemblance graph.")
    closeness: float = declare_attribute(
        "Closeness centrality, from 0 to 1: proximity to all artists."
    )
    betweenness: float = declare_attribute(
        "Betweenness centrality, from 0 to 1: share of shortest paths."
    )
    page_rank: float = declare_attribute("The artist's share of the graph's PageRank.")
    community: int = declare_attribute(
        "The index of the artist's cluster; 0 is the largest cluster."
    )
    community_name: str = declare_resolver(resolve_community_name)
    representative_painting: Painting | None = declare_resolver(resolve_representative_painting)
    position: Position | None = declare_attribute("The centre of the artist's works on the map.")
    paintings: PaintingConnection = declare_resolver(resolve_paintings)
    credited_paintings: PaintingConnection = declare_resolver(resolve_credited_paintings)
    resembles: list[Neighbour] = declare_resolver(resolve_resembles)
    suggested_influences: InfluenceConnection = declare_resolver(resolve_suggested_influences)
    suggested_followers: InfluenceConnection = declare_resolver(resolve_suggested_followers)
    documented_influences: InfluenceConnection = declare_resolver(resolve_documented_influences)
    documented_followers: InfluenceConnection = declare_resolver(resolve_documented_followers)
    career_likeness: CareerLikeness = declare_resolver(resolve_career_likeness)
    ancestors: RelativeConnection = declare_resolver(resolve_ancestors)
    descendants: RelativeConnection = declare_resolver(resolve_descendants)

    @classmethod
    def is_type_of(cls, value: object, _: Any) -> bool:
        return isinstance(value, results.Artist)


@strawberry.type(description="An artist in a list.")
class ArtistEdge(Edge):
    node: Artist = declare_attribute("The artist.")


@strawberry.type(description="A page of artists.")
class ArtistConnection(Connection):
    edges: list[ArtistEdge] = declare_edges()
    nodes: list[Artist] = declare_nodes()


@strawberry.type(description="An undirected edge of the resemblance graph.")
class Resemblance:
    one: strawberry.ID = declare_attribute("One artist's id.")
    other: strawberry.ID = declare_attribute("The other artist's id.")
    links: int = declare_attribute("The number of visual links between the two artists' paintings.")


@strawberry.type(description="A set of artists and the edges between them.")
class Network:
    total_count: int = declare_attribute("The number of artists in the period.", "artists.total")
    artists: list[Artist] = declare_attribute("The artists, in descending order of PageRank.")
    resemblances: list[Resemblance] = declare_attribute(
        "The edges from which centrality is computed."
    )
    influences: list[Influence] = declare_attribute("The influence edges that paths can follow.")
