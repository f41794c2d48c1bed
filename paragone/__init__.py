"""Visual links between paintings, and who may have influenced whom.

>>> collection = paragone.open()
>>> collection.similar(paragone.Sentence("a ship in a storm"))
"""

# Keep the signature of `open` introspectable in notebooks without importing `Collection`.
from __future__ import annotations

from importlib import import_module
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from paragone.version import __version__ as __version__

if TYPE_CHECKING:
    from paragone.public import *  # noqa: F403
    from paragone.public import Collection


def open(home: str | PathLike[str] | None = None) -> Collection:
    """Open a collection. The local Neo4j starts when a call needs it, as a review does.

    Args:
        home: The collection's directory. The default is PARAGONE_HOME, as for the CLI.

    Returns:
        The collection. Close it, or use it in a `with` block.

    Raises:
        ParagoneError: EMPTY_COLLECTION if `home` has no collection; BAD_HOME if it cannot be
            used; UNAVAILABLE if a store is unreachable.
    """
    from paragone.collection import Collection
    from paragone.home import Home
    from paragone.settings import load_settings

    settings = load_settings(None if home is None else Path(home))
    return Collection(Home.open(settings.home), settings)


def __dir__() -> list[str]:
    return sorted(["open", *import_module("paragone.public").__all__])


def __getattr__(name: str) -> object:
    # Import lazily, so that CLI startup does not load NumPy and the Neo4j driver.
    if name[0].isupper():
        return getattr(import_module("paragone.public"), name)
    hint = ". Use `from paragone_ingest import ingest`" if name == "ingest" else ""
    raise AttributeError(f"module 'paragone' has no attribute {name!r}{hint}")
