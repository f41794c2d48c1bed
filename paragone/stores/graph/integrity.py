"""Refuse a database that has lost owned data, or that another copy of the home is using."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from zipfile import ZipFile

from paragone.errors import DataLossError, HomeError, ParagoneError
from paragone.home import Home
from paragone.settings import Settings
from paragone.stores.archives import ARCHIVE_ERRORS, read_manifest
from paragone.stores.graph.database import Database
from paragone.stores.graph.recovery_copies import list_recovery_copies
from paragone.stores.review_journal import read_journal_documents


def check_database(database: Database, settings: Settings) -> None:
    """Raise `HomeError` unless the database belongs to this home alone and has all its data."""
    database.check_owner()
    check_home_is_not_copy(database, settings)
    if losses := list_losses(database):
        raise build_data_loss_error(database.home, losses)


def check_home_is_not_copy(database: Database, settings: Settings) -> None:
    """Raise `HomeError` if this home is a copy that would share a server with its original."""
    if not (settings.neo4j_uri or settings.qdrant_url):
        return
    home = database.home
    for edition in database.read_values("read/edition"):
        original = Path(edition.get("homePath", home.path))
        if _read_home_id(original) == home.id and not original.samefile(home.path):
            raise HomeError(
                f"{home.path} is a copy of {original}, and both would write to the same data on "
                "the Neo4j or Qdrant server.\nFor a second collection, use `paragone backup` and "
                "`paragone restore`. To move the home, rename or delete the original."
            )


def list_losses(database: Database) -> list[str]:
    """Compare Neo4j's counts with the home's files. This is quick enough for every command."""
    # The files are written after Neo4j, so reading them first is safe against concurrent writers.
    home = database.home
    copies, edition_numbers = list_recovery_copies(home), list_edition_numbers(home)
    expected_review_count = len({review["id"] for review in read_journal_documents(home)})
    [(number, record_count, review_count)] = database.run_read_statement("read/owned_counts")
    # The newest directory may belong to an edition that was never activated.
    expected_number = max([0, *copies, *sorted(edition_numbers)[:-1]])

    losses = []
    if not number and (expected_number or (edition_numbers and number is None)):
        losses.append("Neo4j has no collection, but this home had one.")
    elif number and number < expected_number:
        losses.append(f"Neo4j has edition {number}, but this home had {expected_number}.")
    elif number in copies and record_count < (expected := _read_record_count(copies[number])):
        losses.append(f"Neo4j has {record_count:,} of {expected:,} records.")
    if review_count < expected_review_count:
        losses.append(f"Neo4j has {review_count:,} of {expected_review_count:,} reviews.")
    return losses


def build_data_loss_error(home: Home, losses: Sequence[str]) -> DataLossError:
    next_step = (
        f"run `paragone verify --repair` to recover from {home.recovery}"
        if list_recovery_copies(home)
        else "run `paragone restore BACKUP --home NEW_HOME`: this home has no recovery copy"
    )
    return DataLossError(
        f"{' '.join(losses)} Nothing was changed.\nIf the data is on another server, check "
        f"PARAGONE_NEO4J_URI and PARAGONE_NEO4J_DATABASE. Otherwise {next_step}."
    )


def list_edition_numbers(home: Home) -> list[int]:
    return [int(path.name) for path in home.editions.glob("*") if path.name.isdecimal()]


def _read_record_count(copy_path: Path) -> int:
    # A damaged copy must not stop the collection from opening; `paragone verify` reports it.
    with suppress(OSError, *ARCHIVE_ERRORS), ZipFile(copy_path) as archive:
        return int(read_manifest(archive)["record_count"])
    return 0


def _read_home_id(path: Path) -> str | None:
    with suppress(OSError, ParagoneError):
        return Home.open(path).id
    return None
