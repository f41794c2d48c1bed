"""An immutable, in-memory FTS5 index.

Each distinct field value is one FTS5 document, and arrays map it to the rows that have it. A value
that most rows share, such as "Oil on canvas", therefore costs one posting.
"""

import sqlite3
import threading
import weakref
from collections import defaultdict
from collections.abc import Iterable
from enum import Enum
from functools import cached_property
from itertools import chain
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import process
from rapidfuzz.distance import OSA

from paragone.parsing.names import fold_text

TRIGRAM_LENGTH = 3

# Text is folded before it is indexed, so the `ascii` tokenizer only splits at spaces.
_SCHEMA = """
CREATE VIRTUAL TABLE words USING fts5(text, content='', columnsize=0, tokenize=ascii, prefix=1);
CREATE VIRTUAL TABLE trigrams USING fts5(
    text, content='', columnsize=0, tokenize='trigram case_sensitive 1'
);
CREATE VIRTUAL TABLE terms USING fts5vocab(words, row);
CREATE TABLE substring_texts(id INTEGER PRIMARY KEY, text TEXT);
CREATE TABLE arrays(rows BLOB, starts BLOB, weights BLOB, vocabulary TEXT);
"""


class Field(Enum):
    """Each value is the weight of a match, and whether the middle of a word can match."""

    NAME = 5, True
    TITLE = 4, True
    STYLE = 3, False
    IDENTIFIER = 2, True
    OTHER = 1, False

    def __init__(self, weight: int, allows_substrings: bool) -> None:
        self.weight, self.allows_substrings = weight, allows_substrings


Entry = tuple[int, Field, str | None]
"""A row, and one value of one of its fields."""


class Hits(NamedTuple):
    rows: NDArray[np.int32]
    """A row is repeated for each of its values that matches."""
    weights: NDArray[np.float32]


class TextIndex:
    """Every argument of a query method must be text that `fold_text` has returned."""

    def __init__(self, data: bytes) -> None:
        """Open the result of `serialize`. Raises `sqlite3.DatabaseError` if it is malformed."""
        self._connection = sqlite3.connect(":memory:", check_same_thread=False)
        weakref.finalize(self, self._connection.close)
        self._lock = threading.Lock()
        self._connection.deserialize(data)
        arrays = self._connection.execute("SELECT * FROM arrays").fetchone()
        rows, starts, weights, self._vocabulary_text = arrays
        self._rows, self._starts = np.frombuffer(rows, "<i4"), np.frombuffer(starts, "<i4")
        self._weights = np.frombuffer(weights, "<f4")

    @classmethod
    def from_entries(cls, entries: Iterable[Entry]) -> Self:
        rows_by_value: dict[tuple[Field, str], list[int]] = defaultdict(list)
        for row, field, text in entries:
            if text:
                rows_by_value[field, text].append(row)
        values = [(field, fold_text(text)) for field, text in rows_by_value]
        row_lists = rows_by_value.values()
        # Within a field, a match in a shorter value weighs more.
        weights = [field.weight + 1 / (2 + text.count(" ")) for field, text in values]

        connection = sqlite3.connect(":memory:")
        connection.executescript(_SCHEMA)
        connection.executemany(
            "INSERT INTO words(rowid, text) VALUES (?, ?)", enumerate(text for _, text in values)
        )
        connection.executemany(
            "INSERT INTO substring_texts VALUES (?, ?)",
            ((id, text) for id, (field, text) in enumerate(values) if field.allows_substrings),
        )
        connection.execute("INSERT INTO trigrams(rowid, text) SELECT * FROM substring_texts")
        connection.commit()
        terms = connection.execute("SELECT term FROM terms WHERE term NOT GLOB '*[0-9]*'")
        connection.execute(
            "INSERT INTO arrays VALUES (?, ?, ?, ?)",
            (
                np.fromiter(chain.from_iterable(row_lists), "<i4").tobytes(),
                np.cumsum([0, *map(len, row_lists)], dtype="<i4").tobytes(),
                np.array(weights, "<f4").tobytes(),
                " ".join(term for (term,) in terms),
            ),
        )
        connection.commit()
        data = connection.serialize()
        connection.close()
        return cls(data)

    def serialize(self) -> bytes:
        with self._lock:
            return self._connection.serialize()

    def find_phrase(self, phrase: str, *, is_prefix: bool = False) -> Hits:
        """Find consecutive whole words. With `is_prefix`, the last word may be incomplete."""
        expression = f'"{phrase}"*' if is_prefix else f'"{phrase}"'
        return self._find_hits("words WHERE words MATCH ?", expression)

    def find_substring(self, text: str) -> Hits:
        """Find `text` anywhere in a value. Below `TRIGRAM_LENGTH`, this scans every value."""
        if len(text) < TRIGRAM_LENGTH:
            return self._find_hits("substring_texts WHERE instr(text, ?)", text)
        return self._find_hits("trigrams WHERE trigrams MATCH ?", f'"{text}"')

    def find_similar_words(self, word: str, max_distance: int) -> dict[str, int]:
        """Return the edit distance of each indexed word that is within `max_distance`."""
        matches = process.extract(
            word, self._vocabulary, scorer=OSA.distance, score_cutoff=max_distance, limit=None
        )
        return {term: int(distance) for term, distance, _ in matches}

    @cached_property
    def _vocabulary(self) -> list[str]:
        return str(self._vocabulary_text).split()

    def _find_hits(self, source: str, argument: str) -> Hits:
        # One concatenated string is several times faster to fetch than a tuple for each id.
        statement = f"SELECT group_concat(rowid) FROM {source}"
        with self._lock:
            [(id_list,)] = self._connection.execute(statement, [argument]).fetchall()
        ids = np.fromstring(id_list or "", np.intp, sep=",")
        starts, ends = self._starts[ids], self._starts[ids + 1]
        counts = ends - starts
        offsets = np.arange(counts.sum()) + np.repeat(ends - counts.cumsum(), counts)
        return Hits(self._rows[offsets], np.repeat(self._weights[ids], counts))
