"""The baseline: the benchmarks' queries as a conventional Strawberry service would answer them.

It has a DataLoader for each relation, one batched Cypher statement or Qdrant call for each level of
a query, Neo4j's asynchronous driver, and Strawberry's parser and validation caches. It reads
Paragone's own graph and vectors, and has no limits, reviews or metrics.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, override

import neo4j
import strawberry
from strawberry.asgi import GraphQL
from strawberry.dataloader import DataLoader
from strawberry.extensions import ParserCache, ValidationCache

import paragone
from paragone.model.filters import Filter
from paragone.model.records import Attribution
from paragone.parsing.names import fold_text
from paragone.queries.snapshot import EditionSnapshot
from paragone.stores.connection import DRIVER_OPTIONS
from paragone.stores.vectors import Hit, VectorQuery

PAINTINGS_STATEMENT = """UNWIND $keys AS id
MATCH (painting:Painting {id: id})
RETURN painting {.id, .title, artist: head(COLLECT {
  MATCH (artist:Artist)-[edge:PAINTED]->(painting) WHERE edge.attribution IN $ownWork
  RETURN artist {.id, .name} })}"""
PATHS_STATEMENT = """UNWIND $keys AS key
RETURN COLLECT {
  MATCH (source:Artist {id: key[0]}), (artist:Artist {id: key[1]})
  WHERE coalesce(source.activeFrom <= artist.activeTo, true)
  MATCH path = (artist) (()-[step:MAY_BE_INFLUENCED_BY]->(earlier) WHERE step.rank <= 5
    AND coalesce(source.activeFrom <= earlier.activeTo, true)){1,4} (source)
  WITH reverse(nodes(path)) AS line, reverse([each IN step | each.score]) AS scores
  WHERE all(i IN range(0, size(line) - 2) WHERE all(later IN line[i + 1..]
    WHERE later <> line[i] AND coalesce(line[i].activeFrom <= later.activeTo, true)))
  WITH line, scores, reduce(product = 1.0, score IN scores | product * score) AS score
  ORDER BY score DESC LIMIT 3
  RETURN {artists: [each IN line | each {.id, .name}], scores: scores, score: score} }"""
ARTISTS_STATEMENT = """UNWIND $keys AS key
RETURN COLLECT { MATCH (artist:Artist) WHERE artist.searchText CONTAINS key[0]
  WITH artist ORDER BY artist.name RETURN artist {.id, .name} }[..key[1]]"""
OWN_WORK_ATTRIBUTIONS = [str(item) for item in Attribution if item.is_own_work]


@dataclass
class Loaders:
    driver: neo4j.AsyncDriver
    snapshot: EditionSnapshot

    def __post_init__(self) -> None:
        self.paintings = self._create_cypher_loader(PAINTINGS_STATEMENT)
        self.paths = self._create_cypher_loader(PATHS_STATEMENT)
        self.artists = self._create_cypher_loader(ARTISTS_STATEMENT)
        self.searches = DataLoader(self._search_vectors)

    def _create_cypher_loader(self, statement: str) -> DataLoader[Any, Any]:
        async def load_batch(keys: list[Any]) -> list[Any]:
            # An auto-commit statement takes one round trip, and a managed transaction two.
            async with self.driver.session(database="neo4j") as session:
                result = await session.run(statement, keys=keys, ownWork=OWN_WORK_ATTRIBUTIONS)
                return await result.value()

        return DataLoader(load_batch)

    async def _search_vectors(self, keys: Sequence[tuple[str, str, int]]) -> list[list[Hit]]:
        snapshot, lens = self.snapshot, self.snapshot.preset.links
        queries = [
            VectorQuery(
                snapshot.get_vector(lens, id), first, Filter(without_artists=(artist,)), [id]
            )
            for id, artist, first in keys
        ]
        return snapshot.vectors.search(lens, queries)


Info = strawberry.Info[Loaders, None]


@strawberry.type
class Artist:
    id: strawberry.ID
    name: str


@strawberry.type
class ArtistConnection:
    nodes: list[Artist]


@strawberry.type
class Step:
    score: float
    kind: str = "SUGGESTED"


@strawberry.type
class InfluencePath:
    artists: list[Artist]
    steps: list[Step]


def build_path(row: dict[str, Any]) -> InfluencePath:
    return InfluencePath(
        artists=[Artist(**artist) for artist in row["artists"]],
        steps=[Step(score=score) for score in row["scores"]],
    )


@strawberry.type
class Painting:
    id: strawberry.ID
    title: str | None
    artist: Artist | None

    @strawberry.field
    async def similar(self, info: Info, first: int) -> "MatchConnection":  # noqa: UP037
        artist_id = self.artist.id if self.artist else ""
        hits = await info.context.searches.load((self.id, artist_id, first))
        rows = await info.context.paintings.load_many(hit.id for hit in hits)
        return MatchConnection(
            edges=[
                MatchEdge(distance=hit.distance, node=build_painting(row), origin=self.artist)
                for hit, row in zip(hits, rows, strict=True)
            ]
        )


def build_painting(row: dict[str, Any]) -> Painting:
    return Painting(**row | {"artist": row["artist"] and Artist(**row["artist"])})


@strawberry.type
class MatchEdge:
    distance: float
    node: Painting
    origin: strawberry.Private[Artist | None]

    @strawberry.field
    async def influence_path(self, info: Info) -> InfluencePath | None:
        if not (self.origin and self.node.artist):
            return None
        ids = self.origin.id, self.node.artist.id
        forward, backward = await info.context.paths.load_many([ids, ids[::-1]])
        rows = [*forward, *backward]
        return build_path(max(rows, key=lambda row: row["score"])) if rows else None


@strawberry.type
class MatchConnection:
    edges: list[MatchEdge]


@strawberry.type
class Query:
    @strawberry.field
    async def painting(self, info: Info, id: strawberry.ID) -> Painting:
        return build_painting(await info.context.paintings.load(id))

    @strawberry.field
    async def influence_paths(
        self,
        info: Info,
        start: Annotated[strawberry.ID, strawberry.argument(name="from")],
        to: strawberry.ID,
        first: int,
    ) -> list[InfluencePath]:
        return [*map(build_path, await info.context.paths.load((start, to)))][:first]

    @strawberry.field
    async def artists(self, info: Info, text: str, first: int) -> ArtistConnection:
        rows = await info.context.artists.load((fold_text(text), first))
        return ArtistConnection(nodes=[Artist(**row) for row in rows])


class BaselineApp(GraphQL[Loaders, None]):
    """A uvicorn application factory for the home in PARAGONE_HOME."""

    def __init__(self) -> None:
        super().__init__(strawberry.Schema(Query, extensions=[ParserCache, ValidationCache]))
        self._collection = paragone.open()
        browser = self._collection.database.connection.browser
        assert browser, "The baseline needs the local Neo4j."
        auth = browser.user, browser.password_file.read_text().strip()
        self._driver = neo4j.AsyncGraphDatabase.driver(
            browser.bolt_uri, auth=auth, **DRIVER_OPTIONS
        )
        self._snapshot = self._collection.view.snapshot

    @override
    async def get_context(self, request: object, response: object) -> Loaders:
        return Loaders(self._driver, self._snapshot)
