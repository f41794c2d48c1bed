"""An edition's text and column indices. An ingest saves them, so that no query has to wait."""

import logging
import sqlite3
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from paragone.home import write_atomically
from paragone.model.graph import ResolvedPainting
from paragone.queries.column_index import ColumnIndex
from paragone.queries.painting_text import iter_entries
from paragone.text_search.index import Entry, TextIndex
from paragone.version import __version__
from paragone.visibility import select_public_fields

logger = logging.getLogger(__name__)

# An index contains the columns that its release made public, so other releases rebuild it.
_TEXT_FILE_NAME = f"text-{__version__}.sqlite"
_COLUMNS_FILE_NAME = f"columns-{__version__}.json"


class SearchIndices(NamedTuple):
    text: TextIndex
    columns: ColumnIndex


def build_search_indices(paintings: Iterable[ResolvedPainting]) -> SearchIndices:
    entries: list[Entry] = []
    public_fields = []
    for row, painting in enumerate(paintings):
        public_fields.append(fields := select_public_fields(painting))
        entries += iter_entries(row, painting, fields)
    return SearchIndices(TextIndex.from_entries(entries), ColumnIndex.from_fields(public_fields))


def ensure_search_files(directory: Path, paintings: Iterable[ResolvedPainting]) -> None:
    """Save the indices of the edition in `directory`, unless they are there and readable."""
    if not (read_text_index(directory) and read_column_index(directory)):
        indices = build_search_indices(paintings)
        write_atomically(directory / _TEXT_FILE_NAME, indices.text.serialize())
        write_atomically(directory / _COLUMNS_FILE_NAME, indices.columns.serialize())


def read_text_index(directory: Path) -> TextIndex | None:
    """Return None if the file is missing or malformed."""
    try:
        data = (directory / _TEXT_FILE_NAME).read_bytes()
        return TextIndex(data) if data else None
    except (OSError, sqlite3.DatabaseError) as error:
        logger.info("No saved text index: %s", error)
        return None


def read_column_index(directory: Path) -> ColumnIndex | None:
    """Return None if the file is missing or malformed."""
    try:
        return ColumnIndex.deserialize((directory / _COLUMNS_FILE_NAME).read_bytes())
    except (OSError, ValueError) as error:
        logger.info("No saved column index: %s", error)
        return None
