"""Cypher statements, one per file, and the saved queries for Neo4j Browser."""

from functools import cache
from importlib.resources import files


@cache
def load_statement(name: str) -> str:
    """Return the text of `name`.cypher, where `name` is a path such as "read/artists"."""
    return files(__name__).joinpath(f"{name}.cypher").read_text(encoding="utf-8")
