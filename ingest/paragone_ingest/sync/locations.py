"""Compare and translate the locations of sources: absolute paths, URLs and museum searches."""

import os
from functools import lru_cache
from pathlib import Path
from urllib.parse import urlsplit

from paragone_ingest.downloads.urls import is_http_url
from paragone_ingest.sources.tables import TABLE_SUFFIXES, find_table


def is_local(location: str) -> bool:
    return Path(location).is_absolute()


def get_host(location: str) -> str | None:
    return urlsplit(location).hostname if is_http_url(location) else None


def normalize_location(location: str) -> str:
    """Return the directory of a paintings.csv, which is the same source, or else `location`."""
    path = Path(location)
    is_directory_table = path.stem.lower() == "paintings" and path.suffix.lower() in TABLE_SUFFIXES
    return str(path.parent) if is_local(location) and is_directory_table else location


def is_table(location: str) -> bool:
    """Return whether `location` is a table, or a directory that has a paintings.csv."""
    path = Path(location)
    if is_local(location) and path.is_dir():
        return find_table("paintings", path) is not None
    return path.suffix.lower() in TABLE_SUFFIXES


def relocate_path(path: str, old_location: str, new_location: str) -> str:
    """Translate `path` from the directory of `old_location` to that of `new_location`."""
    old_prefix, new_prefix = _get_prefixes(old_location, new_location)
    return new_prefix + path.removeprefix(old_prefix) if path.startswith(old_prefix) else path


@lru_cache(maxsize=16)
def _get_prefixes(old_location: str, new_location: str) -> tuple[str, str]:
    if not (is_local(old_location) and is_local(new_location)):
        return "", ""
    old, new = Path(old_location), Path(new_location)
    # The old location may have been deleted. It is then assumed to be of the same kind as the new.
    is_old_directory = old.is_dir() if old.exists() else new.is_dir()
    directories = old if is_old_directory else old.parent, new if new.is_dir() else new.parent
    old_prefix, new_prefix = (str(path).rstrip(os.sep) + os.sep for path in directories)
    return old_prefix, new_prefix
