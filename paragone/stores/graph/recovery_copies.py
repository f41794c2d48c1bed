"""Rotating copies of the owned data in the home, outside Neo4j's directory.

A copy is written after its edition is activated, so a Neo4j that is behind it has lost data.
"""

from pathlib import Path

from paragone.home import Home
from paragone.model.edition import Edition
from paragone.stores.archives import OwnedData, create_archive, write_owned_data
from paragone.stores.graph.database import Database
from paragone.stores.graph.records import iter_record_json
from paragone.stores.graph.reviews import read_reviews
from paragone.stores.review_journal import append_to_journal, find_missing_reviews, read_journal
from paragone.stores.serialization import to_json

KEPT_COPY_COUNT = 3


def read_owned_data(database: Database, edition_number: int) -> OwnedData:
    """Return the owned data as stored, to be iterated once under the home's write lock."""
    return {
        "paintings": iter_record_json(database, edition_number),
        "sources": database.read_values("read/sources"),
        "artists": database.read_values("read/identities"),
        "reviews": list(map(to_json, read_reviews(database))),
    }


def save_recovery_copy(database: Database, edition: Edition) -> None:
    """Copy the owned data of the current `edition`, and delete the oldest copies."""
    home = database.home
    _complete_journal(database)
    with create_archive(home.recovery / f"edition-{edition.number}.zip") as archive:
        write_owned_data(archive, edition, read_owned_data(database, edition.number))
    for path in [*list_recovery_copies(home).values()][KEPT_COPY_COUNT:]:
        path.unlink()


def ensure_recovery_copy(database: Database, edition: Edition) -> None:
    """Write whatever an interrupted ingest or review left out of the recovery directory."""
    if edition.number in list_recovery_copies(database.home):
        _complete_journal(database)
    else:
        save_recovery_copy(database, edition)


def list_recovery_copies(home: Home) -> dict[int, Path]:
    """Return the path of each copy by edition number, newest first."""
    paths = {
        int(number): path
        for path in home.recovery.glob("edition-*.zip")
        if (number := path.stem.removeprefix("edition-")).isdecimal()
    }
    return dict(sorted(paths.items(), reverse=True))


def _complete_journal(database: Database) -> None:
    journaled = read_journal(database.home).values()
    append_to_journal(database.home, find_missing_reviews(read_reviews(database), journaled))
