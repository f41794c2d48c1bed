"""The results of a few read statements, recorded as the local Neo4j stops.

They answer those statements without Neo4j, for as long as nothing can have changed its data:

- Without a supervisor, the data files must have the sizes and modification times that they had
  when Neo4j stopped. A snapshot is therefore invalid once they are deleted, replaced or damaged.
- Starting Neo4j changes the files, so a supervisor checks them once and deletes an invalid
  snapshot. From then on, the first client to connect deletes it before it can write.
"""

import hashlib
import json
import shutil
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

from filelock import BaseFileLock, FileLock

from paragone.stores.leases import is_lock_held
from paragone.stores.local_neo4j.runtime_directory import RuntimeDirectory

_FINGERPRINT_FILE_NAME = "fingerprint"


class ShutdownSnapshot:
    def __init__(self, runtime_directory: RuntimeDirectory) -> None:
        self._runtime_directory = runtime_directory
        self._directory = runtime_directory.path / "run" / "snapshot"
        self._staging_directory = self._directory.with_suffix(".staging")

    def create_lock(self) -> BaseFileLock:
        """Return the lock that readers wait for while a supervisor records or validates."""
        return FileLock(self._directory.with_suffix(".lock"), poll_interval=0.005)

    def read_result(self, statement: str, home_id: str) -> list[Any] | None:
        """Return the rows of the Cypher text `statement`, or None without a valid record."""
        if not self._directory.parent.is_dir():
            return None
        with suppress(OSError, ValueError), self.create_lock():
            data = (self._directory / _build_file_name(statement, home_id)).read_bytes()
            with self._runtime_directory.create_lease_lock():
                is_supervised = is_lock_held(self._runtime_directory.supervisor_lock_file)
            if is_supervised or self._matches_data_files():
                rows: list[Any] = json.loads(data)
                return rows
        return None

    def stage_result(self, statement: str, home_id: str, rows: Iterable[Sequence[object]]) -> None:
        self._staging_directory.mkdir(exist_ok=True)
        path = self._staging_directory / _build_file_name(statement, home_id)
        path.write_text(json.dumps(list(rows)))

    def commit(self) -> None:
        """Publish the staged results. Neo4j must have stopped, with no write since staging."""
        with suppress(OSError):  # Without a snapshot, the next reader starts Neo4j.
            fingerprint = self._compute_fingerprint()
            (self._staging_directory / _FINGERPRINT_FILE_NAME).write_text(fingerprint)
            self._staging_directory.rename(self._directory)

    def delete(self) -> None:
        """Delete the snapshot and any staged results. The caller must hold the lock."""
        for directory in (self._directory, self._staging_directory):
            with suppress(FileNotFoundError):
                shutil.rmtree(directory)

    def delete_if_invalid(self) -> None:
        if not self._matches_data_files():
            self.delete()

    def _matches_data_files(self) -> bool:
        with suppress(OSError):
            fingerprint = (self._directory / _FINGERPRINT_FILE_NAME).read_text(errors="replace")
            return fingerprint == self._compute_fingerprint()
        return False

    def _compute_fingerprint(self) -> str:
        root = self._runtime_directory.path / "data"
        files = sorted(
            (path.relative_to(root).as_posix(), status.st_size, status.st_mtime_ns)
            for directory, _, names in root.walk(follow_symlinks=True)
            for path in map(directory.joinpath, names)
            for status in [path.stat()]
        )
        return hashlib.sha256(json.dumps(files).encode()).hexdigest()


def _build_file_name(statement: str, home_id: str) -> str:
    # Hash the text, so that another release's statement of the same name does not match.
    return hashlib.sha256(f"{home_id} {statement}".encode()).hexdigest()
