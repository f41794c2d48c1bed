"""An append-only file of every review and undo, kept outside Neo4j for recovery.

A line is appended after Neo4j commits and before the caller returns. So the journal has every
acknowledged review, and a review that is in the journal but not in Neo4j has been lost.
"""

import json
import os
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path

from paragone.home import FORMAT_VERSION, Home
from paragone.model.reviews import Review
from paragone.stores.migrations import Document
from paragone.stores.serialization import from_document, to_json


def append_to_journal(home: Home, reviews: Iterable[Review]) -> None:
    """Append `reviews` durably. Concurrent processes may call this."""
    home.recovery.mkdir(mode=0o700, exist_ok=True)
    # The newline comes first, to end a line that a crash or a full disk left incomplete.
    content = "".join(f"\n{to_json(review)}" for review in reviews).encode()
    with open(_get_path(home, FORMAT_VERSION), "ab", opener=partial(os.open, mode=0o600)) as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


def read_journal_documents(home: Home, format_version: int = FORMAT_VERSION) -> list[Document]:
    path, documents = _get_path(home, format_version), []
    for line in path.read_bytes().splitlines() if path.exists() else ():
        with suppress(ValueError):  # An incomplete line was never acknowledged.
            documents.append(json.loads(line))
    return documents


def read_journal(home: Home) -> dict[str, Review]:
    return index_reviews(from_document(Review, line) for line in read_journal_documents(home))


def index_reviews(reviews: Iterable[Review]) -> dict[str, Review]:
    """Return the final version of each review by id. An undo is final, whatever its position."""
    ordered = sorted(reviews, key=lambda review: review.undone is not None)
    return {review.id: review for review in ordered}


def find_missing_reviews(expected: Iterable[Review], actual: Iterable[Review]) -> list[Review]:
    """Return the reviews of `expected` that `actual` lacks, or has without their undo."""
    actual_by_id = index_reviews(actual)
    return [
        review
        for review in expected
        if review.id not in actual_by_id or (review.undone and not actual_by_id[review.id].undone)
    ]


def _get_path(home: Home, format_version: int) -> Path:
    return home.recovery / f"reviews-format-{format_version}.jsonl"
