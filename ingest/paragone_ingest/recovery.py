"""Recover owned data that Neo4j has lost, from the home's recovery copies and review journal."""

import shutil
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from paragone.errors import CorruptStoreError, DataLossError, InputError, UnavailableError
from paragone.home import FORMAT_VERSION, Home
from paragone.model.edition import Edition
from paragone.model.reviews import Review
from paragone.progress import Progress
from paragone.server_state import get_server_url
from paragone.settings import Settings
from paragone.stores.archives import open_archive, read_documents, read_lines, read_manifest
from paragone.stores.connection import connect
from paragone.stores.graph.database import Database
from paragone.stores.graph.editions import read_current_edition
from paragone.stores.graph.integrity import (
    check_home_is_not_copy,
    list_edition_numbers,
    list_losses,
)
from paragone.stores.graph.paintings import clear_content_hashes
from paragone.stores.graph.recovery_copies import list_recovery_copies, read_owned_data
from paragone.stores.graph.reviews import read_reviews, write_reviews
from paragone.stores.local_neo4j.runtime_directory import RuntimeDirectory
from paragone.stores.review_journal import (
    find_missing_reviews,
    read_journal,
    read_journal_documents,
)
from paragone.stores.serialization import from_document
from paragone.stores.vectors import create_vector_store
from paragone_ingest.features import read_images
from paragone_ingest.publishing.publisher import Publisher
from paragone_ingest.stored_state import StoredState


def find_owned_data_losses(database: Database) -> list[str]:
    """Compare every owned node with the recovery copy and the review journal."""
    if losses := list_losses(database):
        return losses
    if reviews := _find_lost_reviews(database):
        losses.append(f"{len(reviews):,} reviews are missing or out of date in Neo4j.")
    edition = read_current_edition(database)
    if edition and (path := list_recovery_copies(database.home).get(edition.number)):
        with suppress(InputError), open_archive(path) as archive:
            losses += [
                f"The {name} in Neo4j differ from those in the recovery copy."
                for name, lines in read_owned_data(database, edition.number).items()
                if name != "reviews" and [*map(str.encode, lines)] != read_lines(archive, name)
            ]
    return losses


def find_recovery_copy_problems(home: Home, edition: Edition) -> Iterator[str]:
    if edition.number not in (copies := list_recovery_copies(home)):
        yield f"Edition {edition.number} has no recovery copy."
    elif not _is_intact(copies[edition.number]):
        yield f"The recovery copy of edition {edition.number} is damaged."


def recover_owned_data(home: Home, settings: Settings, progress: Progress) -> list[str]:
    """Restore whatever Neo4j has lost, and return a message for each problem that was repaired.

    The caller must hold the write lock. If this is interrupted, running it again completes it.
    """
    if not list_recovery_copies(home):
        return []
    try:
        return _recover_in_place(home, settings, progress)
    except CorruptStoreError as error:
        if settings.neo4j_uri:
            raise
        cause = str(error).splitlines()[0].rstrip(".")

    _read_recovery_copy(home)  # Keep the damaged files in place if nothing can replace them.
    damaged_directory = home.path / f"neo4j-damaged-{datetime.now(UTC):%Y%m%d-%H%M%S}"
    RuntimeDirectory(home.neo4j).move_and_stop(damaged_directory)
    try:
        connection = connect(home, settings, progress)
    except UnavailableError:
        # An empty Neo4j does not start either, so the files were not the cause.
        shutil.rmtree(home.neo4j)
        damaged_directory.rename(home.neo4j)
        raise
    with connection:
        losses = _recover_in_place(home, settings, progress)
    return [f"{cause}. Its files were moved to {damaged_directory}.", *losses]


def _recover_in_place(home: Home, settings: Settings, progress: Progress) -> list[str]:
    with connect(home, settings, progress) as connection:
        database = Database(connection, home)
        database.check_owner()
        check_home_is_not_copy(database, settings)
        if not (losses := find_owned_data_losses(database)):
            return []
        if read_current_edition(database):
            write_reviews(database, _find_lost_reviews(database))
        if find_owned_data_losses(database):
            publisher = Publisher(database, create_vector_store(home, settings), settings, progress)
            losses += _publish_recovery_copy(publisher)
    if get_server_url(home):
        losses[-1] += " Restart the server that is running."
    return losses


def _publish_recovery_copy(publisher: Publisher) -> list[str]:
    """Replace Neo4j's owned data by the newest intact copy; warn if that is not the last one."""
    database, home = publisher.database, publisher.database.home
    edition, stored = _read_recovery_copy(home)
    newest_number = max(list_recovery_copies(home))
    preset = edition.resolved_preset
    paths = [record.picture.path for record in stored.paintings.values()]
    read_images(paths, preset.features, home, publisher.settings, publisher.progress)

    database.prepare_for_writes()
    # With edition 0 and no records, every command refuses the database until this completes.
    database.run_statement("write/edition", edition={"number": 0})
    database.run_statement("write/delete_record_versions", oldestEdition=0, newestEdition=0)
    clear_content_hashes(database)
    write_reviews(database, find_missing_reviews(stored.reviews, read_reviews(database)))
    if home.read_format_version() < FORMAT_VERSION:
        home.write_manifest()
    stored = replace(stored, reviews=read_reviews(database))
    edition_data = stored.build_edition_data(publisher.load_feature)
    # Never reuse a number: its files may be open in a server, and clients cache by it.
    previous = replace(edition, number=max(newest_number, *list_edition_numbers(home), 0))
    publisher.rebuild_edition(edition_data, preset, StoredState(edition=previous))
    if edition.number == newest_number:
        return []
    return [
        f"The recovery copy of edition {newest_number} is damaged, so the records are those of "
        f"edition {edition.number}. Ingest your sources again."
    ]


def _read_recovery_copy(home: Home) -> tuple[Edition, StoredState]:
    """Return the newest intact copy, with the reviews that were recorded after it."""
    path = next(filter(_is_intact, list_recovery_copies(home).values()), None)
    if path is None:
        raise DataLossError(
            f"Every recovery copy in {home.recovery} is damaged.\n"
            "Run `paragone restore BACKUP --home NEW_HOME`."
        )
    with open_archive(path) as archive:
        later_reviews = read_journal_documents(home, read_manifest(archive)["format"])
        documents = read_documents(archive, later_reviews)
    return from_document(Edition, documents["edition"]), StoredState.from_documents(documents)


def _find_lost_reviews(database: Database) -> list[Review]:
    return find_missing_reviews(read_journal(database.home).values(), read_reviews(database))


def _is_intact(path: Path) -> bool:
    with suppress(InputError), open_archive(path):
        return True
    return False
