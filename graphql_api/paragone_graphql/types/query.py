"""The root `Query` type and its resolvers."""

from collections.abc import Callable
from functools import partial
from operator import attrgetter
from types import SimpleNamespace
from typing import Annotated

import strawberry
from strawberry import ID, argument

from paragone.errors import EmptyCollectionError, InputError, NotFoundError
from paragone.queries import results
from paragone.queries.artists import ArtistOrder
from paragone.queries.copies import Scope
from paragone.queries.painting_index import PaintingOrder
from paragone.queries.paintings import Listing
from paragone.queries.paths import DEFAULT_MAX_STEPS
from paragone.queries.results import Via
from paragone_graphql import limits
from paragone_graphql.context import Info
from paragone_graphql.types import detail_resolvers, searches
from paragone_graphql.types.arguments import (
    AfterArgument,
    FirstArgument,
    FromYearArgument,
    LensArgument,
    MaxStepsArgument,
    PaintingFilter,
    PercentileArgument,
    TextArgument,
    ThresholdArgument,
    ToYearArgument,
    to_filter,
)
from paragone_graphql.types.artists import Artist, ArtistConnection, Network
from paragone_graphql.types.chronology import PaintingLineage, resolve_lineage
from paragone_graphql.types.communities import Community, resolve_communities
from paragone_graphql.types.corrections import CorrectionWarning, resolve_correction_warnings
from paragone_graphql.types.details import (
    DetailMatchConnection,
    Motif,
    MotifConnection,
    PaintingComparison,
    SharedDetailConnection,
)
from paragone_graphql.types.duplicate_artists import (
    PossibleDuplicateConnection,
    resolve_possible_duplicate_artists,
)
from paragone_graphql.types.editions import Edition
from paragone_graphql.types.fields import Cost, declare_resolver
from paragone_graphql.types.influences import Comparison, InfluenceConnection, InfluencePath
from paragone_graphql.types.maps import PaintingMap
from paragone_graphql.types.origins import OriginEstimate, estimate_upload_origin
from paragone_graphql.types.paintings import (
    MatchConnection,
    Painting,
    PaintingConnection,
    SuspectedCopyConnection,
)
from paragone_graphql.types.relay import ConnectionSource, Node
from paragone_graphql.types.reviews import ReviewConnection

UriArgument = Annotated[str | None, argument(description="A ULAN, Wikidata, VIAF or catalog URI.")]


@Cost()
def resolve_edition(info: Info) -> object:
    """The current edition; null before the first ingest."""
    try:
        return info.context.collection.get_overview()
    except EmptyCollectionError:
        return None


@Cost()
def resolve_can_review(info: Info) -> bool:
    """Whether this request has the token of the owner or of a named reviewer."""
    return info.context.user is not None


@Cost()
def resolve_user(info: Info) -> str | None:
    """The name that this request's token belongs to: "owner" or a reviewer. Null without one."""
    return info.context.user


@Cost()
async def resolve_nodes(info: Info, ids: list[ID]) -> list[object]:
    """The painting, artist or review that has each id, or null."""
    context = info.context
    reviews = {review.id: review for review in context.collection.reviews()} if context.user else {}
    artists = context.collection.artists_by_id(ids)
    candidates = zip(ids, artists, await context.painting_loader.load_many(ids), strict=True)
    return [painting or artist or reviews.get(id) for id, artist, painting in candidates]


@Cost()
async def resolve_node(info: Info, id: ID) -> object:
    """The painting, artist or review that has this id."""
    return (await resolve_nodes(info, [id]))[0]


@Cost()
def resolve_painting(
    info: Info, id: ID | None = None, accession: str | None = None, uri: UriArgument = None
) -> results.Painting | None:
    """One painting, by exactly one of `id`, `accession` and `uri`."""
    uri = uri and info.context.uri_builder.extract_id(uri)
    return _find_by_identifier(
        info.context.collection.painting, id=id, accession=accession, uri=uri
    )


@Cost(150)
def resolve_artist(
    info: Info,
    id: ID | None = None,
    name: Annotated[str | None, argument(description="Ignores case and accents.")] = None,
    uri: UriArgument = None,
) -> results.Artist | None:
    """One artist, by exactly one of `id`, `name` and `uri`."""
    uri = uri and info.context.uri_builder.extract_id(uri)
    return _find_by_identifier(info.context.collection.artist, id=id, name=name, uri=uri)


@Cost(50, arguments={"text": 2_000})
async def resolve_paintings(
    info: Info,
    first: FirstArgument = 20,
    after: AfterArgument = None,
    text: TextArgument = None,
    filter: PaintingFilter | None = None,
    order_by: PaintingOrder = PaintingOrder.RELEVANCE,
) -> ConnectionSource:
    """Paintings that match `filter`, and `text` in title, maker, year, style or public columns."""
    listing = Listing(text, filter=to_filter(filter), order=order_by, first=first, after=after)
    return ConnectionSource(await info.context.listing_loader.load(listing), request=listing)


@Cost(arguments={"text": 2_000})
def resolve_artists(
    info: Info,
    first: FirstArgument = 20,
    after: AfterArgument = None,
    text: TextArgument = None,
    order_by: ArtistOrder = ArtistOrder.RELEVANCE,
) -> ConnectionSource:
    """Artists whose names match `text`."""
    return ConnectionSource(info.context.collection.artists(text, order_by, first, after))


@Cost(1_000)
def resolve_influence_paths(
    info: Info,
    start: Annotated[ID, argument(name="from", description="The influencer.")],
    end: Annotated[ID, argument(name="to", description="The influenced artist.")],
    first: FirstArgument = 3,
    via: Via = Via.BOTH,
    max_steps: MaxStepsArgument = DEFAULT_MAX_STEPS,
) -> list[results.InfluencePath]:
    """The best paths from one artist to another; an empty list if there are none."""
    return info.context.collection.paths(start, end, first, via, max_steps)


@Cost(1_500, arguments={"q": 5_000, "fromYear": 10_000, "toYear": 10_000})
def resolve_compare(
    info: Info,
    one: ID,
    other: ID,
    lens: LensArgument = None,
    q: PercentileArgument = None,
    from_year: FromYearArgument = None,
    to_year: ToYearArgument = None,
) -> object:
    """Compare two artists, each as a possible influencer of the other."""
    compare_artists = partial(info.context.collection.bearing, from_year=from_year, to_year=to_year)
    return SimpleNamespace(
        one_on_other=compare_artists(other, one, lens, q),
        other_on_one=compare_artists(one, other, lens, q),
    )


@Cost(5_000, max_page_size=limits.MAX_NETWORK_SIZE)
def resolve_network(
    info: Info,
    from_year: Annotated[int | None, argument(description="Active in or after this year.")] = None,
    to_year: Annotated[int | None, argument(description="Active in or before this year.")] = None,
    first: FirstArgument = 500,
    via: Via = Via.BOTH,
    max_rank: Annotated[int, argument(description="Suggestions per artist, up to 5.")] = 2,
) -> object:
    """The artist network of a period, as nodes and edges."""
    return info.context.collection.network(from_year, to_year, first, via, max_rank)


@Cost(5_000, max_page_size=limits.MAX_MAP_SIZE)
def resolve_painting_map(
    info: Info,
    first: FirstArgument = 10_000,
    after: AfterArgument = None,
    filter: PaintingFilter | None = None,
) -> object:
    """Painting positions on a two-dimensional map in which similar paintings are close."""
    return info.context.collection.painting_map(to_filter(filter), first, after)


@Cost(5_000)
def resolve_suspected_copies(
    info: Info,
    first: FirstArgument = 20,
    after: AfterArgument = None,
    threshold: ThresholdArgument = None,
    scope: Scope = Scope.ALL,
    unreviewed: Annotated[bool, argument(description="Exclude reviewed pairs.")] = False,
) -> ConnectionSource:
    """Pairs of paintings that may be the same work."""
    return ConnectionSource(
        info.context.collection.suspected_copies(threshold, scope, unreviewed, first, after)
    )


@Cost(5_000)
def resolve_open_suggestions(
    info: Info, first: FirstArgument = 20, after: AfterArgument = None
) -> ConnectionSource:
    """The strongest suggestions that are neither documented nor reviewed."""
    return ConnectionSource(
        info.context.collection.open_suggestions(first, after), attrgetter("influencer")
    )


@Cost()
def resolve_reviews(
    info: Info,
    first: FirstArgument = 20,
    after: AfterArgument = None,
    about: Annotated[
        list[ID] | None, argument(description="Only reviews with all of these subjects.")
    ] = None,
    author: Annotated[str | None, argument(description="Only this reviewer's reviews.")] = None,
    contested: Annotated[
        bool, argument(description="Only reviews that another author's review contradicts.")
    ] = False,
) -> ConnectionSource:
    """The recorded reviews. Requires a token."""
    info.context.require_user()
    return ConnectionSource(
        info.context.collection.reviews(
            about or (), first, after, author=author, contested=contested
        )
    )


@strawberry.type(description="Paintings, artists, and who may have influenced whom.")
class Query:
    edition: Edition | None = declare_resolver(resolve_edition)
    can_review: bool = declare_resolver(resolve_can_review)
    user: str | None = declare_resolver(resolve_user)
    node: Node | None = declare_resolver(resolve_node)
    nodes: list[Node | None] = declare_resolver(resolve_nodes)
    painting: Painting | None = declare_resolver(resolve_painting)
    paintings: PaintingConnection = declare_resolver(resolve_paintings)
    artist: Artist | None = declare_resolver(resolve_artist)
    artists: ArtistConnection = declare_resolver(resolve_artists)
    search_by_text: MatchConnection = declare_resolver(searches.search_by_text)
    search_by_picture: MatchConnection = declare_resolver(searches.search_by_picture)
    estimate_origin: OriginEstimate = declare_resolver(estimate_upload_origin)
    picture_preview: str = declare_resolver(searches.resolve_picture_preview)
    search_by_detail: DetailMatchConnection = declare_resolver(detail_resolvers.search_by_detail)
    shared_details: SharedDetailConnection = declare_resolver(
        detail_resolvers.resolve_shared_details
    )
    motif: Motif | None = declare_resolver(detail_resolvers.resolve_motif)
    motifs: MotifConnection = declare_resolver(detail_resolvers.resolve_motifs)
    compare_paintings: PaintingComparison = declare_resolver(detail_resolvers.compare_paintings)
    recommendations: MatchConnection = declare_resolver(searches.resolve_recommendations)
    copies_of: MatchConnection = declare_resolver(searches.resolve_copies_of)
    suspected_copies: SuspectedCopyConnection = declare_resolver(resolve_suspected_copies)
    possible_duplicate_artists: PossibleDuplicateConnection = declare_resolver(
        resolve_possible_duplicate_artists
    )
    influence_paths: list[InfluencePath] = declare_resolver(resolve_influence_paths)
    lineage: PaintingLineage = declare_resolver(resolve_lineage)
    compare: Comparison = declare_resolver(resolve_compare)
    communities: list[Community] = declare_resolver(resolve_communities)
    network: Network = declare_resolver(resolve_network)
    painting_map: PaintingMap = declare_resolver(resolve_painting_map)
    open_suggestions: InfluenceConnection = declare_resolver(resolve_open_suggestions)
    reviews: ReviewConnection = declare_resolver(resolve_reviews)
    correction_warnings: list[CorrectionWarning] = declare_resolver(resolve_correction_warnings)


def _find_by_identifier[T](find: Callable[[str], T], **identifiers: str | None) -> T | None:
    provided = [identifier for identifier in identifiers.values() if identifier is not None]
    if len(provided) != 1:
        raise InputError(f"Pass exactly one of these arguments: {', '.join(identifiers)}.")
    try:
        return find(provided[0])
    except NotFoundError:
        return None
