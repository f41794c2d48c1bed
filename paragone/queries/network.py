"""The artist network: nodes and edges for visualisation."""

# Keeps `inspect.signature` working although networkx is imported only for type checking.
from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from paragone.errors import InputError
from paragone.model.graph import Resemblance
from paragone.queries.pagination import Page, sort_and_paginate
from paragone.queries.results import Artist, Influence, Via, get_field_values
from paragone.queries.view import CollectionView

if TYPE_CHECKING:
    import networkx


@dataclass(frozen=True)
class Neighbour:
    artist: Artist
    links: int


@dataclass(frozen=True)
class Network:
    """A set of artists and the edges between them."""

    artists: Page[Artist]
    resemblances: Page[Resemblance]
    influences: Page[Influence]

    def to_networkx(self) -> networkx.Graph[str]:
        """Return the undirected resemblance graph, on which centrality is computed."""
        import networkx

        graph: networkx.Graph[str] = networkx.Graph()
        graph.add_nodes_from((artist.id, get_field_values(artist)) for artist in self.artists)
        graph.add_edges_from(
            (edge.one, edge.other, {"links": edge.links}) for edge in self.resemblances
        )
        return graph

    def influences_to_networkx(self) -> networkx.DiGraph[str]:
        """Return the influence graph, with edges from influencer to influenced."""
        import networkx

        graph: networkx.DiGraph[str] = networkx.DiGraph()
        graph.add_nodes_from((artist.id, get_field_values(artist)) for artist in self.artists)
        for step in self.influences:
            graph.add_edge(*step.pair[::-1], kind=step.kind.value, score=step.score)
        return graph


def build_network(
    view: CollectionView,
    from_year: int | None = None,
    to_year: int | None = None,
    first: int | None = None,
    via: Via = Via.BOTH,
    max_rank: int = 2,
) -> Network:
    """Build the network of artists active in a period, limited to the `first` by PageRank.

    Suggestions with a rank above `max_rank` are omitted.
    """
    if from_year is not None and to_year is not None and from_year > to_year:
        raise InputError(
            f"The period starts in {from_year}, after it ends in {to_year}. Swap the two years."
        )

    def is_active(artist: Artist) -> bool:
        start_year, end_year = artist.active_from, artist.active_to
        return (from_year, to_year) == (None, None) or (
            artist.is_dated
            and (from_year is None or end_year is None or end_year >= from_year)
            and (to_year is None or start_year is None or start_year <= to_year)
        )

    active_artists = filter(is_active, view.listed_artists.values())
    artists = sort_and_paginate(
        active_artists, lambda artist: (-artist.page_rank, artist.id), first, None
    )
    ids = {artist.id for artist in artists}
    resemblances = view.snapshot.graph.resemblances
    steps = view.influence_graph.get_steps(via).values()
    return Network(
        artists,
        Page.from_items(edge for edge in resemblances if edge.one in ids and edge.other in ids),
        Page.from_items(
            step for step in steps if ids.issuperset(step.pair) and (step.rank or 0) <= max_rank
        ),
    )


def list_resemblances(view: CollectionView, artist: str) -> list[Neighbour]:
    """List an artist's neighbours in the resemblance graph, by descending link count."""
    id = view.get_artist(artist).id
    edges = (
        edge
        for edge in view.snapshot.graph.resemblances
        if id in (edge.one, edge.other) and view.unlisted_ids.isdisjoint((edge.one, edge.other))
    )
    neighbours = [
        Neighbour(view.artists[edge.other if edge.one == id else edge.one], edge.links)
        for edge in edges
    ]
    return sorted(neighbours, key=lambda neighbour: -neighbour.links)
