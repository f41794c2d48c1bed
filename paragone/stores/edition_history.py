"""A small file for each edition, which outlives the edition so that its URI can be cited."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from paragone.home import Home, write_atomically
from paragone.model.edition import Edition, EditionDescription
from paragone.stores.serialization import from_json, to_json
from paragone.version import __version__


def record_edition(
    home: Home, edition: Edition, previous: Edition | None, painting_count: int, artist_count: int
) -> None:
    """Call this before activating `edition`. If that fails, the next attempt rewrites the file."""
    # An earlier release described no edition.
    if previous and not read_edition_description(home, previous.number):
        _write_description(home, EditionDescription.from_edition(previous))
    description = replace(
        EditionDescription.from_edition(edition),
        version=__version__,
        painting_count=painting_count,
        artist_count=artist_count,
    )
    _write_description(home, description)


def read_edition_description(home: Home, number: int) -> EditionDescription | None:
    with suppress(FileNotFoundError):
        return from_json(EditionDescription, _get_path(home, number).read_bytes())
    return None


def _write_description(home: Home, description: EditionDescription) -> None:
    content = to_json(description).encode()
    write_atomically(_get_path(home, description.number), content, durable=True)


def _get_path(home: Home, number: int) -> Path:
    return home.history / f"{number}.json"
