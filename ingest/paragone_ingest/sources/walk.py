"""List the files under a directory once each, ignoring hidden and operating system files."""

import os
import re
from collections import deque
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from paragone.model.records import SkippedItem
from paragone.vision.image_loading import IMAGE_SUFFIXES

MAX_DEPTH = 40
_IGNORED_NAMES = frozenset({"thumbs.db", "desktop.ini", "__macosx", "$recycle.bin", "@eadir"})


@dataclass
class DirectoryListing:
    file_paths: list[str] = field(default_factory=list)
    """Sorted. They are strings, because a `Path` takes longer to build than a file to list."""
    skipped: list[SkippedItem] = field(default_factory=list)
    """Directories that are unreadable or too deep, and entries whose names are not UTF-8."""

    @cached_property
    def files(self) -> list[Path]:
        return list(map(Path, self.file_paths))

    @cached_property
    def image_paths(self) -> list[Path]:
        return [file for file in self.files if file.suffix.lower() in IMAGE_SUFFIXES]


def walk_directory(root: Path) -> DirectoryListing:
    """List `root` recursively. Follow symlinks, except to visited directories or ancestors."""
    listing = DirectoryListing()
    visited = {str(directory) for directory in root.resolve().parents}
    queue = deque([root])
    while queue:
        directory = queue.popleft()
        real_path = os.path.realpath(directory)
        if real_path in visited:
            continue
        visited.add(real_path)
        if len(directory.parts) - len(root.parts) > MAX_DEPTH:
            reason = f"The directory is over {MAX_DEPTH} levels deep. Ingest it separately."
            listing.skipped.append(SkippedItem(str(directory), reason))
            continue
        try:
            entries = sorted(os.scandir(directory), key=lambda entry: entry.name)
        except OSError as error:
            listing.skipped.append(
                SkippedItem(str(directory), f"Cannot list it: {error.strerror}.")
            )
            continue
        for entry in entries:
            if entry.name.startswith((".", "~$")) or entry.name.lower() in _IGNORED_NAMES:
                continue
            if not entry.name.isascii() and re.search("[\\ud800-\\udfff]", entry.name):
                printable_path = str(Path(entry)).encode(errors="replace").decode()
                listing.skipped.append(
                    SkippedItem(printable_path, "Its name is not UTF-8. Rename it.")
                )
                continue
            if entry.is_symlink() and Path(entry).is_dir():
                # Visit symlinks last, so that a directory is listed under its real name.
                queue.append(Path(entry))
            elif entry.is_dir(follow_symlinks=False):
                queue.appendleft(Path(entry))
            else:
                listing.file_paths.append(entry.path)
    listing.file_paths.sort()
    return listing
