"""The zip layout of owned data, shared by backups and recovery copies."""

import json
import os
import time
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import batched
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from paragone.errors import HomeError, InputError
from paragone.home import FORMAT_VERSION
from paragone.model.edition import Edition
from paragone.stores.migrations import Document, Documents, migrate_documents
from paragone.stores.serialization import to_json

OwnedData = Mapping[str, Iterable[str]]
"""One JSON text per stored value, under "paintings", "sources", "artists" and "reviews"."""

ARCHIVE_ERRORS = BadZipFile, EOFError, KeyError, zlib.error
"""What `zipfile` raises for a damaged archive or a missing member."""
_MANIFEST = "backup.json"
_LINES_PER_WRITE = 1000


@contextmanager
def create_archive(path: Path) -> Iterator[ZipFile]:
    """Create an archive atomically and durably, with mode 0600 since it has private data."""
    partial_path = path.with_name(f"{path.name}.partial")
    partial_path.touch(0o600)
    try:
        with partial_path.open("wb") as file:
            with ZipFile(file, "w", strict_timestamps=False) as archive:
                yield archive
            file.flush()
            os.fsync(file.fileno())
        partial_path.replace(path)
    finally:
        partial_path.unlink(missing_ok=True)


@contextmanager
def open_archive(path: Path) -> Iterator[ZipFile]:
    """Open an archive after verifying the checksum of every member."""
    try:
        archive = ZipFile(path)
        is_valid = archive.testzip() is None and _MANIFEST in archive.namelist()
    except ARCHIVE_ERRORS:
        is_valid = False
    if not is_valid:
        raise InputError(f"{path} is damaged or was not created by `paragone backup`.")
    with archive:
        yield archive


def write_owned_data(archive: ZipFile, edition: Edition, owned_data: OwnedData) -> None:
    line_counts = {name: _write_lines(archive, name, lines) for name, lines in owned_data.items()}
    manifest = json.loads(to_json(edition)) | {
        "format": FORMAT_VERSION,
        "record_count": line_counts["paintings"],
    }
    archive.writestr(_MANIFEST, json.dumps(manifest))


def _write_lines(archive: ZipFile, name: str, lines: Iterable[str]) -> int:
    """Stream `lines` into a member, and return their count."""
    member = ZipInfo(f"{name}.jsonl", time.localtime()[:6])
    # The fastest level: a recovery copy is written by every ingest.
    member.compress_type, member.compress_level = ZIP_DEFLATED, 1
    line_count = 0
    with archive.open(member, "w", force_zip64=True) as file:
        for batch in batched(lines, _LINES_PER_WRITE, strict=False):
            file.write("\n".join([*batch, ""]).encode())
            line_count += len(batch)
    return line_count


def read_manifest(archive: ZipFile) -> dict[str, Any]:
    manifest: dict[str, Any] = json.loads(archive.read(_MANIFEST))
    if manifest["format"] > FORMAT_VERSION:
        raise HomeError(
            f"{archive.filename} was created by a newer version of Paragone.\n"
            "Upgrade to restore it."
        )
    return manifest


def read_lines(archive: ZipFile, name: str) -> list[bytes]:
    return archive.read(f"{name}.jsonl").splitlines()


def read_documents(archive: ZipFile, later_reviews: Sequence[Document] = ()) -> Documents:
    """Read the owned data in `archive` and upgrade it to the current format.

    `later_reviews` are appended to its reviews, and must have the archive's format.
    """
    edition = read_manifest(archive)
    format_version = edition.pop("format")
    edition.pop("record_count", None)
    if member := find_projections_member(archive):
        edition["model"] = member.removeprefix("projections-").removesuffix(".npz")

    def parse_lines(name: str) -> list[Document]:
        return list(map(json.loads, read_lines(archive, name)))

    documents = Documents(
        edition=edition,
        records=parse_lines("paintings"),
        sources=parse_lines("sources"),
        identities=parse_lines("artists"),
        reviews=[*parse_lines("reviews"), *later_reviews],
    )
    migrate_documents(documents, format_version)
    return documents


def find_projections_member(archive: ZipFile) -> str | None:
    return next((name for name in archive.namelist() if name.startswith("projections-")), None)
