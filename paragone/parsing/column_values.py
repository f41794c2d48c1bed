"""Normalise the cells of public columns, for filtering in memory and in Qdrant alike."""

import re
from functools import lru_cache
from hashlib import blake2b

from paragone.parsing.names import fold_text


def split_cell(cell: str) -> list[str]:
    """Return the values of a cell such as "Portrait; Landscape"."""
    return [value.strip() for value in re.split(r"[;|]", cell) if fold_text(value)]


def compute_term(heading: str, value: str) -> str:
    """Return a short keyword for `value` in column `heading`, ignoring case and accents."""
    return blake2b(f"{fold_text(heading)}\0{fold_text(value)}".encode(), digest_size=8).hexdigest()


@lru_cache(maxsize=1 << 14)
def list_cell_terms(heading: str, cell: str) -> tuple[str, ...]:
    """Return the terms that match a cell: its whole text, and each of its values."""
    values = dict.fromkeys([cell, *split_cell(cell)])
    return tuple(compute_term(heading, value) for value in values)
