"""A copy of an edition's artist graph among its files, which loads faster than Neo4j's."""

import logging
from contextlib import suppress
from pathlib import Path

from pydantic_core import core_schema

from paragone.home import Home, write_atomically
from paragone.model.edition import ArtistGraph, Edition
from paragone.stores import schemas
from paragone.stores.edition_files import get_edition_directory
from paragone.stores.graph.database import Database
from paragone.stores.graph.editions import read_edition
from paragone.version import __version__

logger = logging.getLogger(__name__)

_GRAPH_SCHEMA = schemas.Schema(
    ArtistGraph,
    {
        "artists": core_schema.list_schema(schemas.ARTIST),
        "measures": core_schema.dict_schema(schemas.TEXT, schemas.CENTRALITY_SCORES),
        "resemblances": core_schema.list_schema(schemas.RESEMBLANCE),
        "suggestions": core_schema.list_schema(schemas.SUGGESTION),
        "documented": core_schema.list_schema(schemas.DOCUMENTED_INFLUENCE),
    },
)


def read_cached_edition(database: Database) -> tuple[Edition | None, ArtistGraph]:
    """As `read_edition`, but each edition's graph is read from Neo4j only once."""
    cached_graph = None

    def read_cached_graph(edition: Edition) -> ArtistGraph | None:
        nonlocal cached_graph
        return (cached_graph := _read_graph_file(_get_path(database.home, edition)))

    edition, graph = read_edition(database, read_cached_graph)
    if edition and graph is not cached_graph:
        path = _get_path(database.home, edition)
        if path.parent.is_dir():
            with suppress(OSError):  # A full disk must not stop a reader.
                write_atomically(path, _GRAPH_SCHEMA.serializer.to_json(graph, by_alias=True))
    return edition, graph


def _read_graph_file(path: Path) -> ArtistGraph | None:
    try:
        graph: ArtistGraph = _GRAPH_SCHEMA.validator.validate_json(path.read_bytes())
    except (OSError, ValueError) as error:
        logger.info("No saved artist graph: %s", error)
        return None
    return graph


def _get_path(home: Home, edition: Edition) -> Path:
    # The creation time tells apart two editions of one number, in different Neo4j databases.
    name = f"graph-{__version__}-{edition.created:%Y%m%d%H%M%S%f}.json"
    return get_edition_directory(home, edition.number) / name
