"""Persistent cache of the matches between pairs of images, so that discovery can resume."""

import hashlib
import json
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from paragone.analysis.details import DISCOVERY_VERSION, MatchKind, RegionMatch
from paragone.detail_index.grid_cache import GridCache
from paragone.errors import HomeError
from paragone.home import Home
from paragone.model.region import Region

DigestPair = tuple[str, str]
"""Two image digests, sorted."""
Matches = Mapping[DigestPair, Sequence[RegionMatch]]

# A commit survives a kill without fsync, which would cost more than matching a pair.
_SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
CREATE TABLE IF NOT EXISTS searched (digest TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS linked (digest TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS pairs (one, other, matches, PRIMARY KEY (one, other)) WITHOUT ROWID;
"""


class MatchCache:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def read_searched_digests(self) -> set[str]:
        """Return the images that have been matched with all of their candidates."""
        return {digest for (digest,) in self._database.execute("SELECT digest FROM searched")}

    def read_linked_digests(self) -> set[str]:
        """Return the images whose indirect pairs have been matched."""
        return {digest for (digest,) in self._database.execute("SELECT digest FROM linked")}

    def read_compared_pairs(self) -> set[DigestPair]:
        return set(self._database.execute("SELECT one, other FROM pairs"))

    def read_matches(self) -> Matches:
        """Return the pairs that have at least one match."""
        rows = self._database.execute("SELECT one, other, matches FROM pairs WHERE matches != '[]'")
        return {
            (one, other): [_deserialize_match(*values) for values in json.loads(matches)]
            for one, other, matches in rows
        }

    def add_search(self, digest: str, matches: Matches) -> None:
        """Commit the results for the candidates of `digest`, empty ones included."""
        self.add_matches(matches)
        with self._database:
            self._database.execute("INSERT OR IGNORE INTO searched VALUES (?)", [digest])

    def add_linked_digests(self, digests: Iterable[str]) -> None:
        with self._database:
            self._database.executemany("INSERT OR IGNORE INTO linked VALUES (?)", zip(digests))

    def add_matches(self, matches: Matches) -> None:
        rows = [
            (*pair, json.dumps([*map(_serialize_match, pair_matches)], default=float))
            for pair, pair_matches in matches.items()
        ]
        with self._database:
            self._database.executemany("INSERT OR IGNORE INTO pairs VALUES (?, ?, ?)", rows)


def get_match_cache_path(home: Home) -> Path:
    version_hash = hashlib.sha256(DISCOVERY_VERSION.encode()).hexdigest()[:8]
    return GridCache(home).directory / f"matches-{version_hash}.sqlite"


@contextmanager
def open_match_cache(home: Home) -> Iterator[MatchCache]:
    path = get_match_cache_path(home)
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with closing(sqlite3.connect(path, timeout=60)) as database:
            database.executescript(_SCHEMA)
            yield MatchCache(database)
    except sqlite3.Error as error:
        raise HomeError(
            f"Cannot use the detail matches in {path}: {error}.\n"
            "Free disk space or, if the file is corrupt, delete it and ingest again."
        ) from error


def _serialize_match(match: RegionMatch) -> list[object]:
    return [
        *(match.one_box, match.other_box, match.score),
        *(bool(match.is_mirrored), match.kind, match.transform),
    ]


def _deserialize_match(
    one_box: list[float],
    other_box: list[float],
    score: float,
    is_mirrored: bool,
    kind: str,
    transform: list[float],
) -> RegionMatch:
    a, b, c, d, e, f = transform
    return RegionMatch(
        one_box=Region(*one_box),
        other_box=Region(*other_box),
        score=score,
        is_mirrored=is_mirrored,
        kind=MatchKind(kind),
        transform=(a, b, c, d, e, f),
    )
