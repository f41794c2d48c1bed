"""Resolve the image paths written in a table to files."""

# Paths are strings, because a table may have a million rows and constructing a `Path` is slow.
# ruff: noqa: PTH114, PTH118

import os
import posixpath
import re
import unicodedata
from collections import defaultdict
from functools import cache, cached_property
from pathlib import Path
from urllib.parse import unquote

from paragone.errors import InputError
from paragone_ingest.downloads.urls import is_http_url
from paragone_ingest.sources.walk import walk_directory

_UNSUPPORTED_URL_PATTERN = re.compile(r"(?!file:)\w{2,}://")


class ImagePathResolver:
    """Resolves image paths, rejecting any outside the user-specified `directories`."""

    def __init__(self, directories: list[Path]) -> None:
        self._directories = [directory.resolve() for directory in directories]
        self._prefixes = tuple(
            str(directory).rstrip(os.sep) + os.sep for directory in self._directories
        )
        self._resolve_directory = cache(os.path.realpath)
        self._files_by_directory: dict[str, dict[str, str]] = {}

    def resolve_image(self, cell: str) -> str:
        """Return the URL or real path for `cell`.

        A missing file still gets a path, so that its painting is not treated as removed.
        """
        if is_http_url(cell):
            return cell
        if "\0" in cell or _UNSUPPORTED_URL_PATTERN.match(cell):
            raise InputError(f"{cell[:200]!r} is neither a path nor an http or https URL.")
        path_text = cell
        if cell.startswith("file:"):
            path_text = unquote(re.sub(r"^file:(?://localhost|//)?", "", cell))
        path_text = posixpath.normpath(path_text.strip('"').replace("\\", "/"))
        real_path = self._find_listed_file(path_text) or self._resolve_symlinks(
            self._search_for_file(path_text)
        )
        if not real_path.startswith(self._prefixes):
            raise InputError(
                f"The image {cell[:200]} is not inside the table's directory. "
                "Pass the directory that contains it with --images."
            )
        return real_path

    def _find_listed_file(self, path_text: str) -> str | None:
        """Return the real path of a regular file in the first root, with no `stat` call."""
        parent, separator, name = path_text.rpartition("/")
        parent += separator
        if (files := self._files_by_directory.get(parent)) is None:
            directory = os.path.normpath(os.path.join(self._prefixes[0], parent))
            files = self._files_by_directory[parent] = _list_regular_files(directory)
        return files.get(name)

    def _search_for_file(self, path_text: str) -> str:
        """Return the file that `path_text` denotes in any root, or else its path in the first."""
        paths = [os.path.normpath(os.path.join(prefix, path_text)) for prefix in self._prefixes]
        return (
            next(filter(os.path.isfile, paths), None)
            or self._find_by_trailing_parts(path_text)
            or paths[0]
        )

    def _resolve_symlinks(self, path: str) -> str:
        """Return `os.path.realpath(path)`, caching the result for the parent directory."""
        directory, name = os.path.split(path)
        resolved_path = os.path.join(self._resolve_directory(directory), name)
        return os.path.realpath(resolved_path) if os.path.islink(resolved_path) else resolved_path

    def _find_by_trailing_parts(self, path_text: str) -> str | None:
        """Return the unique file whose path ends with `path_text`, ignoring case, or None."""
        parts = _normalize_path_parts(path_text)
        if re.match(r"/|\w:", path_text):
            # An absolute path from another machine must end with a full root-relative path.
            trailing_parts = [("", *parts[start:]) for start in range(len(parts))]
        else:
            trailing_parts = [("", *parts), parts]
        matches = next(filter(None, map(self._paths_by_trailing_parts.get, trailing_parts)), [])
        if len(matches) > 1:
            raise InputError(
                f"{path_text} matches {matches[0]} and {matches[1]}. Use the full path."
            )
        return matches[0] if matches else None

    @cached_property
    def _paths_by_trailing_parts(self) -> dict[tuple[str, ...], list[str]]:
        """Image paths indexed by "/a/b.jpg", "a/b.jpg" and "b.jpg", with and without extension."""
        index = defaultdict(list)
        root_by_image = {
            image_path: directory
            for directory in self._directories[::-1]
            for image_path in walk_directory(directory).image_paths
        }
        for image_path, directory in root_by_image.items():
            *directories, name = _normalize_path_parts(image_path.relative_to(directory).as_posix())
            rooted_parts = (*_normalize_path_parts(directory.name), *directories)
            for parent_parts in [
                ("", *directories),
                *(rooted_parts[start:] for start in range(len(rooted_parts) + 1)),
            ]:
                for filename in (name, name.rpartition(".")[0]):
                    index[*parent_parts, filename].append(str(image_path))
        return index


def _list_regular_files(directory: str) -> dict[str, str]:
    """Return the real path of each file in `directory` that is not a symlink, by name."""
    try:
        with os.scandir(os.path.realpath(directory)) as entries:
            return {e.name: e.path for e in entries if e.is_file(follow_symlinks=False)}
    except OSError, ValueError:
        return {}


def _normalize_path_parts(path: str) -> tuple[str, ...]:
    return tuple(map(str.strip, unicodedata.normalize("NFC", path).casefold().split("/")))
