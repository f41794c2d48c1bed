"""The home: the directory that stores one collection's files."""

import json
import logging
import os
import secrets
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from paragone.errors import EmptyCollectionError, HomeError

logger = logging.getLogger(__name__)

FORMAT_VERSION = 2
THUMBNAIL_DIRECTORY = "thumbnails"


@dataclass(frozen=True)
class Home:
    path: Path
    id: str
    """Pairs the home with its Neo4j database and prefixes its Qdrant collection names."""

    @classmethod
    def open(cls, path: Path) -> Home:
        """Open the home at `path`. A newer format version raises `HomeError` before any write."""
        try:
            manifest = json.loads((path / "home.json").read_bytes())
        except FileNotFoundError:
            raise EmptyCollectionError(
                f"There is no collection in {path}.\n"
                "Create one with `paragone ingest DIRECTORY`, or try `paragone demo`."
            ) from None
        if manifest["format"] > FORMAT_VERSION:
            raise HomeError(
                f"{path} has format {manifest['format']}; "
                f"this Paragone reads up to {FORMAT_VERSION}.\n"
                "Upgrade Paragone to open it."
            )
        _restrict_to_owner(path)
        return cls(path, manifest["id"])

    @classmethod
    def create(cls, path: Path) -> Home:
        """Open the home at `path`, creating it if it does not exist."""
        manifest_file = path / "home.json"
        has_other_files = any(not entry.name.startswith((".", "home.")) for entry in path.glob("*"))
        if manifest_file.exists():
            return cls.open(path)
        # Paragone deletes stale subdirectories of a home, so never adopt a non-empty directory.
        if has_other_files:
            raise HomeError(
                f"{path} contains other files and is not a Paragone home.\n"
                "Pass a new or empty directory as --home."
            )
        path.mkdir(0o700, parents=True, exist_ok=True)
        with FileLock(path / "home.lock"):
            if not manifest_file.exists():
                cls(path, secrets.token_hex(6)).write_manifest()
        return cls.open(path)

    def read_format_version(self) -> int:
        return int(json.loads((self.path / "home.json").read_bytes())["format"])

    def write_manifest(self) -> None:
        """Record the home's id, and that it has the current format."""
        manifest = {"format": FORMAT_VERSION, "id": self.id}
        write_atomically(self.path / "home.json", json.dumps(manifest).encode(), durable=True)

    @property
    def neo4j(self) -> Path:
        """Directory of the local Neo4j's data, configuration and logs."""
        return self.path / "neo4j"

    @property
    def recovery(self) -> Path:
        """Directory of the copies of owned data from which a lost Neo4j is recovered."""
        return self.path / "recovery"

    @property
    def vectors(self) -> Path:
        """Directory of the embedded Qdrant's shards."""
        return self.path / "vectors"

    @property
    def features(self) -> Path:
        """Directory of cached raw features, keyed by image digest and encoder."""
        return self.path / "features"

    @property
    def thumbnails(self) -> Path:
        return self.path / THUMBNAIL_DIRECTORY

    @property
    def editions(self) -> Path:
        """Directory of projections and arrays, with one subdirectory per edition number."""
        return self.path / "editions"

    @property
    def history(self) -> Path:
        """Directory of the description of every edition, including deleted ones."""
        return self.path / "history"

    @property
    def details(self) -> Path:
        """Directory of the detail indexes, with one subdirectory per edition number."""
        return self.path / "details"


def _restrict_to_owner(directory: Path) -> None:
    """Remove group and other permissions: a home holds private columns, notes and passwords."""
    mode = stat.S_IMODE(directory.stat().st_mode)
    if mode & 0o077:
        try:
            directory.chmod(mode & ~0o077)
        except OSError as error:
            logger.warning("Other users can read %s: chmod failed: %s.", directory, error.strerror)


def get_background_lock(home: Home) -> BaseFileLock:
    """Return the lock of a write that the user did not start, for which other writers wait."""
    return FileLock(home.path / "background.lock", is_singleton=True)


def _wait_for_background_write(home: Home) -> None:
    if not Path((lock := get_background_lock(home)).lock_file).exists():
        return
    try:
        lock.acquire(blocking=False)
    except Timeout:
        logger.warning("Waiting for the demo to finish its detail index.")
        lock.acquire()
    lock.release()


@contextmanager
def acquire_write_lock(home: Home, *, blocking: bool = False) -> Iterator[None]:
    """Exclude other ingests, repairs, backups and migrations of `home`."""
    _wait_for_background_write(home)
    lock = FileLock(home.path / "ingest.lock")
    try:
        lock.acquire(blocking=blocking)
    except Timeout:
        raise HomeError(
            f"Another ingest is writing to {home.path}.\nWait for it to finish, then try again."
        ) from None
    try:
        yield
    finally:
        lock.release()


def write_atomically(
    path: Path, content: bytes, mode: int = 0o644, *, durable: bool = False
) -> None:
    """Write `content` via a rename, so that neither a reader nor a crash sees a partial file.

    With `durable`, the content is flushed to disk before the rename, to survive a power failure.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary_file = path.with_name(f".{path.name}.{secrets.token_hex(4)}")
    temporary_file.touch(mode)
    try:
        with temporary_file.open("wb") as file:
            file.write(content)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        temporary_file.replace(path)
    finally:
        temporary_file.unlink(missing_ok=True)
