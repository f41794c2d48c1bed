"""Painting types and their connections."""

from typing import Annotated, Any

import strawberry
from strawberry import argument

from paragone.model.graph import Credit
from paragone.model.records import Attribution
from paragone.model.rights import Rights
from paragone.queries import results
from paragone.queries.pagination import Page
from paragone.queries.results import Via
from paragone.queries.similarity import MAX_RESULTS, Search
from paragone.visibility import select_public_fields
from paragone_graphql.context import Info
from paragone_graphql.types import detail_resolvers
from paragone_graphql.types.arguments import (
    AfterArgument,
    CollapseCopiesArgument,
    EarlierArgument,
    FirstArgument,
    InfluencersViaArgument,
    InfluencersWithinArgument,
    LaterArgument,
    LensArgument,
    MaxPerArtistArgument,
    OtherStylesArgument,
    PaintingFilter,
    Region,
    SameArtistArgument,
    to_filter,
    to_region,
)
from paragone_graphql.types.details import (
    Borrowing,
    DetailMatchConnection,
    MotifConnection,
    SharedDetailConnection,
)
from paragone_graphql.types.facets import Facets, resolve_facets
from paragone_graphql.types.fields import (
    ENCODING_COST,
    PERCENTILE_DESCRIPTION,
    SEARCH_COST,
    Cost,
    declare_attribute,
    declare_resolver,
)
from paragone_graphql.types.images import Image, resolve_crop, resolve_image
from paragone_graphql.types.influences import InfluencePath
from paragone_graphql.types.lazy import LazyArtist, LazyPainting
from paragone_graphql.types.maps import Position
from paragone_graphql.types.origins import OriginEstimate, estimate_painting_origin
from paragone_graphql.types.relay import (
    Connection,
    ConnectionSource,
    Edge,
    EdgeSource,
    Node,
    declare_edges,
    declare_nodes,
)
from paragone_graphql.types.text_search import TextInterpretation, resolve_interpretation


@Cost()
def resolve_credited_artist(root: Credit, info: Info) -> results.Artist | None:
    """Null for an unknown maker, a school, a culture or a firm."""
    return info.context.collection.artist(root.artist_id) if root.artist_id else None


@strawberry.type(description="A maker named in a painting's record.")
class Maker:
    name: str = declare_attribute("The maker's name.")
    attribution: Attribution = declare_attribute("The work's relationship to the maker.")
    artist: LazyArtist | None = declare_resolver(resolve_credited_artist)


@strawberry.type(description="A source column that is not mapped to a Paragone field.")
class Metadatum:
    name: str = declare_attribute("The column heading.")
    value: str = declare_attribute("The cell value.")
    is_public: bool = declare_attribute("Whether a request without a token gets this column.")


@Cost(50)
def resolve_influence_path(
    root: EdgeSource, info: Info, via: Via = Via.BOTH
) -> results.InfluencePath | None:
    """The best path between the two paintings' artists, in either direction, if there is one."""
    query_artist, match_artist = root.connection.origin, root.painting.artist
    return (
        info.context.collection.find_best_path(query_artist.id, match_artist.id, via)
        if query_artist and match_artist
        else None
    )


@strawberry.type(description="A search result.")
class MatchEdge(Edge):
    node: LazyPainting = declare_attribute("The painting.")
    distance: float = declare_attribute("The distance from the search input; 0 is identical.")
    percentile: float | None = declare_attribute(
        f"{PERCENTILE_DESCRIPTION} Also null for a text or a copy, whose scales differ."
    )
    influence_path: InfluencePath | None = declare_resolver(resolve_influence_path)


@strawberry.type(description="A page of search results, best first.")
class MatchConnection(Connection):
    edges: list[MatchEdge] = declare_edges()
    nodes: list[LazyPainting] = declare_nodes()
    facets: Facets | None = declare_resolver(
        resolve_facets, "Counts of the paintings that the search ranks; null for `copiesOf`."
    )
    notice: str | None = declare_attribute(
        "A warning that no painting fits the text of `searchByText`; otherwise null.", "page.notice"
    )


def build_match_connection(
    page: Page[results.Match], artist: results.Artist | None = None, search: Search | None = None
) -> ConnectionSource:
    return ConnectionSource(page, lambda match: match.painting, artist, search)


@Cost(
    SEARCH_COST,
    # A later page is found by searching for all the results before it too.
    arguments={
        "region": ENCODING_COST,
        "influencersWithin": 1_000,
        "after": MAX_RESULTS,
        "maxPerArtist": 2 * SEARCH_COST,
        "collapseCopies": SEARCH_COST,
    },
)
async def resolve_similar(
    root: results.Painting,
    info: Info,
    first: FirstArgument = 10,
    after: AfterArgument = None,
    lens: LensArgument = None,
    filter: PaintingFilter | None = None,
    region: Annotated[Region | None, argument(description="Search by this region only.")] = None,
    same_artist: SameArtistArgument = False,
    other_styles: OtherStylesArgument = False,
    earlier: EarlierArgument = False,
    later: LaterArgument = False,
    max_per_artist: MaxPerArtistArgument = None,
    collapse_copies: CollapseCopiesArgument = False,
    influencers_within: InfluencersWithinArgument = None,
    via: InfluencersViaArgument = Via.BOTH,
) -> ConnectionSource:
    """Visually similar paintings, searched per request. Excludes the same artist by default."""
    search = Search(
        root.id,
        region=to_region(region),
        lens=lens,
        filter=to_filter(filter),
        first=first,
        after=after,
        same_artist=same_artist,
        other_styles=other_styles,
        earlier=earlier,
        later=later,
        max_per_artist=max_per_artist,
        collapse_copies=collapse_copies,
        influencers_within=influencers_within,
        via=via,
    )
    return build_match_connection(
        await info.context.search_loader.load(search), root.artist, search
    )


@Cost()
def resolve_metadata(root: results.Painting, info: Info) -> list[Metadatum]:
    """Source columns that are not mapped to a field. Private ones require a token."""
    public_columns = select_public_fields(root).columns
    columns = root.record.metadata if info.context.user else public_columns
    return [
        Metadatum(name=name, value=value, is_public=name in public_columns)
        for name, value in columns.items()
    ]


def resolve_page(root: results.Painting) -> str | None:
    """The URL of the painting's catalog page."""
    return select_public_fields(root).page


def resolve_rights_status(root: results.Painting) -> Rights:
    """The copyright status of the image, classified from its rights statement."""
    return select_public_fields(root).rights


@Cost()
def resolve_uri(root: results.Painting, info: Info) -> str:
    """The painting's URI, which resolves to HTML, Linked Art or Turtle."""
    return info.context.uri_builder.build_painting_uri(root.id)


@Cost()
def resolve_iiif_manifest(root: results.Painting, info: Info) -> str:
    """The URL of the painting's IIIF manifest."""
    return info.context.uri_builder.build_manifest_uri(root.id)


@Cost()
def resolve_iiif_links(root: results.Painting, info: Info) -> str:
    """The URL of a IIIF collection of the painting and the most similar works."""
    return info.context.uri_builder.build_links_uri(root.id)


def resolve_corrected_fields(root: results.Painting) -> list[str]:
    """Which of "title", "maker" and "date" a review has corrected."""
    return sorted(root.correction)


@strawberry.type(description="A painting.")
class Painting(Node):
    title: str | None = declare_attribute("The title.")
    artist: LazyArtist | None = declare_attribute(
        "The artist; null for a workshop piece or a copy."
    )
    makers: list[Maker] = declare_attribute(
        "All makers named in the record, with their attribution."
    )
    date: str | None = declare_attribute("The date text, as written in the source.")
    earliest: int | None = declare_attribute("The earliest possible year of creation.")
    latest: int | None = declare_attribute("The latest possible year of creation.")
    years_inferred: bool = declare_attribute(
        "Whether the years are inferred from the artist's activity."
    )
    style: str | None = declare_attribute("The style.")
    style_inferred: bool = declare_attribute(
        "Whether the style is inferred from the artist's style."
    )
    collection: str | None = declare_attribute("The museum or collection.", "record.collection")
    accession: str | None = declare_attribute("The accession number.", "record.accession")
    uri: str = declare_resolver(resolve_uri)
    same_as: list[str] = declare_attribute(
        "Equivalent URIs in catalogs and authorities.", "record.uris"
    )
    page: str | None = declare_resolver(resolve_page)
    rights_status: Rights = declare_resolver(resolve_rights_status)
    file_name: str | None = declare_attribute(
        "The image file name; null if the image was downloaded."
    )
    metadata: list[Metadatum] = declare_resolver(resolve_metadata)
    corrected: list[str] = declare_resolver(resolve_corrected_fields)
    hidden: bool = declare_attribute(
        "Whether a review hides it. If so, only reviews return the painting."
    )
    image: Image = declare_resolver(resolve_image)
    crop: Image = declare_resolver(resolve_crop)
    iiif_manifest: str = declare_resolver(resolve_iiif_manifest)
    iiif_links: str = declare_resolver(resolve_iiif_links)
    position: Position = declare_attribute("The position on the map.")
    similar: MatchConnection = declare_resolver(resolve_similar)
    estimate_origin: OriginEstimate = declare_resolver(estimate_painting_origin)
    detail_matches: DetailMatchConnection = declare_resolver(
        detail_resolvers.resolve_detail_matches
    )
    shared_details: SharedDetailConnection = declare_resolver(
        detail_resolvers.resolve_painting_shared_details
    )
    motifs: MotifConnection = declare_resolver(detail_resolvers.resolve_painting_motifs)
    borrowings: list[Borrowing] = declare_resolver(detail_resolvers.resolve_borrowings)

    @classmethod
    def is_type_of(cls, value: object, _: Any) -> bool:
        return isinstance(value, results.Painting)


@strawberry.type(description="A painting in a list.")
class PaintingEdge(Edge):
    node: Painting = declare_attribute("The painting.")


@strawberry.type(description="A page of paintings.")
class PaintingConnection(Connection):
    edges: list[PaintingEdge] = declare_edges()
    nodes: list[Painting] = declare_nodes()
    facets: Facets = declare_resolver(resolve_facets)
    interpretation: TextInterpretation | None = declare_resolver(resolve_interpretation)


@strawberry.type(description="Two near-duplicate images that may show the same work.")
class SuspectedCopy:
    one: Painting = declare_attribute("One of the paintings.")
    other: Painting = declare_attribute("The other painting.")
    distance: float = declare_attribute("The distance between the two images; 0 is identical.")
    is_copy: bool | None = declare_attribute(
        "The review verdict; null if the pair is unreviewed or reviewers disagree."
    )


@strawberry.type(description="A suspected copy in a list.")
class SuspectedCopyEdge(Edge):
    node: SuspectedCopy = declare_attribute("The pair.")


@strawberry.type(description="A page of suspected copies, closest first.")
class SuspectedCopyConnection(Connection):
    edges: list[SuspectedCopyEdge] = declare_edges()
    nodes: list[SuspectedCopy] = declare_nodes()
