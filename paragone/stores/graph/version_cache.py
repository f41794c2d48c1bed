"""Cache the edition number and review revision, to avoid a Neo4j query per request.

After each commit, a writer stores a new random token in the home. Readers query Neo4j when the
token changes, and also once a second, in case a writer was killed before it wrote the token.
"""

import secrets
import time
from contextlib import suppress

from paragone.stores.graph.database import Database

CACHE_TTL_SECONDS = 1
_CHANGE_TOKEN_FILE = "changed"

Version = tuple[int, int]
"""The current edition number (0 before the first ingest) and the review revision."""


def invalidate_version_caches(database: Database) -> None:
    # The transaction is already committed, so do not report a full disk as a failure.
    with suppress(OSError):
        (database.home.path / _CHANGE_TOKEN_FILE).write_bytes(secrets.token_bytes(16))


class VersionCache:
    def __init__(self, database: Database) -> None:
        self._database, self._token_file = database, database.home.path / _CHANGE_TOKEN_FILE
        self._cached: tuple[bytes, float, Version] | None = None

    def get_version(self) -> Version:
        token, now, cached = self._read_change_token(), time.monotonic(), self._cached
        if cached and cached[0] == token and now < cached[1]:
            return cached[2]
        rows = self._database.run_read_statement("read/version")
        version = (rows[0][0], rows[0][1]) if rows else (0, 0)
        self._cached = token, now + CACHE_TTL_SECONDS, version
        return version

    def _read_change_token(self) -> bytes:
        try:
            return self._token_file.read_bytes()
        except FileNotFoundError:
            return b""
