"""Influence and influence path types."""

import strawberry

from paragone.model import ranking
from paragone.model.graph import Caveat
from paragone.queries import results
from paragone.queries.influences import ArtistComparison
from paragone_graphql.context import Info
from paragone_graphql.types.downloads import resolve_dossier_url, resolve_evidence_table_url
from paragone_graphql.types.evidence import (
    Evidence,
    resolve_direction_evidence,
    resolve_influence_evidence,
)
from paragone_graphql.types.fields import (
    PERCENTILE_DESCRIPTION,
    Cost,
    declare_attribute,
    declare_resolver,
)
from paragone_graphql.types.lazy import LazyArtist
from paragone_graphql.types.relay import Connection, Edge, EdgeSource, declare_edges, declare_nodes

STABILITY_DESCRIPTION = (
    "The fraction of resamples of the artists' works in which the source is in the top five. It "
    "measures consistency, not strength: a weak match can be stable."
)
ASSESSMENT_DESCRIPTION = "The strength of the likeness and the stability of the rank, in words."


@strawberry.type(description="One term of a suggestion's score.")
class ScorePart:
    name: str = declare_attribute("The term's name; docs/methods.md gives each formula.")
    value: float = declare_attribute(
        "The term's signed contribution, before the sum is mapped to 0 to 1."
    )


def resolve_parts(root: results.Influence | ranking.Ranking) -> list[ScorePart]:
    """The terms of the score that determines the rank."""
    return [ScorePart(name=name, value=value) for name, value in root.parts.items()]


@strawberry.type(
    description="A source's rank by images and biography. No documented influence contributes."
)
class Ranking:
    rank: int = declare_attribute("From 1 to `candidateCount`.")
    candidate_count: int = declare_attribute("The number of the artist's possible sources.")
    score: float = declare_attribute("From 0 to 1. It is not a probability.")
    parts: list[ScorePart] = declare_resolver(resolve_parts)
    stability: float = declare_attribute(STABILITY_DESCRIPTION)
    assessment: str = declare_attribute(ASSESSMENT_DESCRIPTION)
    caveats: list[Caveat] = declare_attribute("Reasons for low confidence.")


@Cost()
def resolve_also(root: results.Influence, info: Info) -> list[results.Kind]:
    """Other active kinds of influence for this pair, as when a suggestion is also documented."""
    influences = info.context.collection.list_influences_between(*root.pair)
    return [
        influence.kind
        for influence in influences
        if influence.kind is not root.kind and not influence.struck
    ]


@strawberry.type(description="A claim that one artist influenced another.")
class Influence:
    influencer: LazyArtist = declare_attribute("The influencing artist.")
    influenced: LazyArtist = declare_attribute("The influenced artist.")
    kind: results.Kind = declare_attribute(
        "The claim's origin. A suggestion is not a documented fact."
    )
    also: list[results.Kind] = declare_resolver(resolve_also)
    score: float = declare_attribute("From 0 to 1. Documented and confirmed influences have 1.")
    rank: int | None = declare_attribute(
        "A suggestion's rank among the artist's candidate influencers. For another kind, this, "
        "`parts`, `stability` and `caveats` are from the pair's `Ranking`, except in a path or a "
        "network."
    )
    parts: list[ScorePart] = declare_resolver(resolve_parts)
    stability: float | None = declare_attribute(STABILITY_DESCRIPTION)
    assessment: str | None = declare_attribute(ASSESSMENT_DESCRIPTION)
    caveats: list[Caveat] = declare_attribute("Reasons for low confidence in a suggestion.")
    source: str | None = declare_attribute(
        "The source that documents it, or its review's citation."
    )
    struck: bool = declare_attribute("Whether a review has rejected or disputed it.")
    contested: bool = declare_attribute(
        "Whether one reviewer confirms the influence and another rejects or disputes it."
    )
    evidence: list[Evidence] = declare_resolver(resolve_influence_evidence)


@strawberry.type(description="An influence in the list of one of its two artists.")
class InfluenceEdge(Edge, Influence):
    node: LazyArtist = declare_attribute("The other artist; in `openSuggestions`, the influencer.")


@strawberry.type(description="A page of influences, strongest first.")
class InfluenceConnection(Connection):
    edges: list[InfluenceEdge] = declare_edges()
    nodes: list[LazyArtist] = declare_nodes()


def resolve_is_dated(root: results.InfluencePath) -> bool:
    """Whether every artist on the path has dates. If not, the path may violate chronology."""
    return all(artist.is_dated for artist in root.artists)


@strawberry.type(
    description="A chain of influences. No artist's activity starts after a successor's has ended."
)
class InfluencePath:
    artists: list[LazyArtist] = declare_attribute(
        "From the first influencer to the last influenced."
    )
    steps: list[Influence] = declare_attribute(
        "One per pair of consecutive artists; empty for one artist."
    )
    score: float = declare_attribute("The product of the steps' scores.")
    is_dated: bool = declare_resolver(resolve_is_dated)


def resolve_path(root: EdgeSource) -> object:
    """The best path between the two artists."""
    return root.item


@strawberry.type(description="An ancestor or a descendant.")
class RelativeEdge(Edge):
    node: LazyArtist = declare_attribute("The artist.")
    path: InfluencePath = declare_resolver(resolve_path)


@strawberry.type(description="A page of ancestors or descendants, nearest first.")
class RelativeConnection(Connection):
    edges: list[RelativeEdge] = declare_edges()
    nodes: list[LazyArtist] = declare_nodes()


@Cost(50)
def resolve_best_path(root: ArtistComparison, info: Info) -> results.InfluencePath | None:
    """The best path from the influencer to the influenced, if there is one."""
    return next(
        iter(info.context.collection.paths(root.influencer.id, root.influenced.id, 1)), None
    )


@strawberry.type(description="An assessment of one artist as a possible influencer of another.")
class Direction:
    influencer: LazyArtist = declare_attribute("The candidate influencer.")
    influenced: LazyArtist = declare_attribute("The possibly influenced artist.")
    possible: bool = declare_attribute(
        "Whether the influencer began work before the other artist stopped."
    )
    distance: float | None = declare_attribute(
        "The percentile distance from the influenced artist's works to the influencer's."
    )
    percentile: float | None = declare_attribute(PERCENTILE_DESCRIPTION)
    claims: list[Influence] = declare_attribute(
        "Suggested, documented and confirmed influences, including rejected and disputed ones."
    )
    ranking: Ranking | None = declare_attribute(
        "Null if the influencer is not a possible source, by their dates or for lack of works."
    )
    evidence: list[Evidence] = declare_resolver(resolve_direction_evidence)
    influence_path: InfluencePath | None = declare_resolver(resolve_best_path)
    evidence_table_url: str = declare_resolver(resolve_evidence_table_url)
    dossier_url: str = declare_resolver(resolve_dossier_url)


@strawberry.type(description="A comparison of two artists in both directions.")
class Comparison:
    one: LazyArtist = declare_attribute("The first artist.", "one_on_other.influencer")
    other: LazyArtist = declare_attribute("The second artist.", "one_on_other.influenced")
    one_on_other: Direction = declare_attribute("The first artist as an influencer of the second.")
    other_on_one: Direction = declare_attribute("The second artist as an influencer of the first.")
