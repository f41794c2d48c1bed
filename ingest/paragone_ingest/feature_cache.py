"""Persistent cache of image digests, sizes and features, so that each image is encoded once.

Each feature has its own SQLite file, named by its fingerprint, with one float16 vector per
digest. `pictures.sqlite` maps files to digests and digests to image sizes.
"""

import json
import sqlite3
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from paragone.analysis.array_types import IndexArray
from paragone.errors import HomeError
from paragone.home import Home
from paragone.vision.encoders import Matrix
from paragone.vision.encoding import FEATURE_DIMENSIONS, compute_encoder_fingerprint
from paragone.vision.limits import Size

_IMAGES_SCHEMA = """
CREATE TABLE IF NOT EXISTS files (path BLOB PRIMARY KEY, size, modified, digest) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS sizes (digest TEXT PRIMARY KEY, width, height) WITHOUT ROWID;
"""
_VECTORS_SCHEMA = """
PRAGMA page_size = 16384;
CREATE TABLE IF NOT EXISTS vectors (digest TEXT PRIMARY KEY, vector BLOB NOT NULL);
"""
_FLOAT16 = np.dtype("<f2")

FileVersion = tuple[bytes, int, int]
"""A file's (path, size, mtime_ns). Its content is assumed unchanged while these are equal."""


class FeatureCache:
    def __init__(
        self,
        images_database: sqlite3.Connection,
        vector_databases: Mapping[str, sqlite3.Connection],
    ) -> None:
        self._images_database = images_database
        self._vector_databases = vector_databases

    def read_digests(self) -> dict[FileVersion, str]:
        rows = self._images_database.execute("SELECT path, size, modified, digest FROM files")
        return {(path, size, modified): digest for path, size, modified, digest in rows}

    def read_sizes(self) -> dict[str, Size]:
        rows = self._images_database.execute("SELECT digest, width, height FROM sizes")
        return {digest: (width, height) for digest, width, height in rows}

    def find_missing_digests(self, feature_name: str, digests: Collection[str]) -> set[str]:
        query = "SELECT value FROM json_each(?) WHERE value NOT IN (SELECT digest FROM vectors)"
        rows = self._vector_databases[feature_name].execute(query, [json.dumps(sorted(digests))])
        return {digest for (digest,) in rows}

    def read_matrix(self, feature_name: str, digests: Sequence[str]) -> Matrix:
        query = "SELECT vector FROM json_each(?) CROSS JOIN vectors ON digest = value"
        rows = self._vector_databases[feature_name].execute(query, [json.dumps(list(digests))])
        matrix = np.empty((len(digests), FEATURE_DIMENSIONS[feature_name]), np.float32)
        # CROSS JOIN fixes SQLite's loop order, so the rows follow `digests`.
        for row, (vector,) in zip(matrix, rows, strict=True):
            row[:] = np.frombuffer(vector, _FLOAT16)
        return matrix

    def add_digests(self, digests: Mapping[FileVersion, str]) -> None:
        rows = ((*version, digest) for version, digest in digests.items())
        self._images_database.executemany("REPLACE INTO files VALUES (?, ?, ?, ?)", rows)

    def add_sizes(self, sizes: Mapping[str, Size]) -> None:
        rows = ((digest, *size) for digest, size in sizes.items())
        self._images_database.executemany("REPLACE INTO sizes VALUES (?, ?, ?)", rows)

    def add_vectors(self, feature_name: str, digests: Iterable[str], matrix: Matrix) -> None:
        rows = zip(digests, map(bytes, matrix.astype(_FLOAT16)), strict=True)
        self._vector_databases[feature_name].executemany(
            "INSERT OR IGNORE INTO vectors VALUES (?, ?)", rows
        )

    def commit(self) -> None:
        for database in (*self._vector_databases.values(), self._images_database):
            database.commit()


@dataclass(frozen=True)
class CachedMatrix:
    """A `LazyMatrix` of one feature, with a row for each of `digests`. Thread-safe."""

    home: Home
    feature_name: str
    digests: NDArray[np.object_]

    @property
    def shape(self) -> tuple[int, int]:
        return len(self), FEATURE_DIMENSIONS[self.feature_name]

    @property
    def dtype(self) -> np.dtype[np.float32]:
        return np.dtype(np.float32)

    def __len__(self) -> int:
        return len(self.digests)

    def __getitem__(self, rows: slice | IndexArray, /) -> Matrix:
        with open_cache(self.home, [self.feature_name]) as cache:
            return cache.read_matrix(self.feature_name, self.digests[rows].tolist())


@contextmanager
def open_cache(home: Home, feature_names: Collection[str]) -> Iterator[FeatureCache]:
    home.features.mkdir(exist_ok=True)
    with ExitStack() as exit_stack:

        def open_database(file_stem: str, schema: str) -> sqlite3.Connection:
            database = sqlite3.connect(home.features / f"{file_stem}.sqlite", timeout=60)
            exit_stack.enter_context(closing(database))
            database.executescript(schema)
            return database

        try:
            vector_databases = {
                feature_name: open_database(
                    f"{feature_name}-{compute_encoder_fingerprint([feature_name])}", _VECTORS_SCHEMA
                )
                for feature_name in feature_names
            }
            cache = FeatureCache(open_database("pictures", _IMAGES_SCHEMA), vector_databases)
            try:
                yield cache
            finally:
                cache.commit()
        except sqlite3.Error as error:
            raise HomeError(
                f"Cannot use the feature cache in {home.features}: {error}.\n"
                "Free disk space or, if it is corrupt, delete that directory and ingest again."
            ) from error
