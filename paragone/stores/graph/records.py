"""Painting records, versioned by edition range, and source metadata."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields
from operator import attrgetter

from paragone.errors import REPAIR_HINT, CorruptStoreError
from paragone.model.graph import ResolvedArtist
from paragone.model.records import StoredRecord
from paragone.model.sources import Source
from paragone.stores.graph.database import Database
from paragone.stores.serialization import from_json, to_json

_OWNED_FIELDS = [field.name for field in fields(StoredRecord)]
_get_owned_values = attrgetter(*_OWNED_FIELDS)


def read_all_paintings(database: Database, edition: int) -> dict[str, StoredRecord]:
    """Return every record of `edition`, keyed and sorted by id."""
    records = (from_json(StoredRecord, text) for text in iter_record_json(database, edition))
    try:
        return {record.id: record for record in records}
    except ValueError as error:
        raise CorruptStoreError(f"Neo4j has an unreadable record.\n{REPAIR_HINT}") from error


def iter_record_json(database: Database, edition: int) -> Iterator[str]:
    """Yield the stored JSON of each record of `edition`, sorted by id."""
    last_id: str | None = ""
    while last_id is not None:
        [(records, last_id)] = database.run_read_statement(
            "read/all_records", edition=edition, after=last_id
        )
        yield from records


def read_sources(database: Database) -> dict[str, Source]:
    sources = (from_json(Source, data) for [data] in database.run_read_statement("read/sources"))
    return {source.id: source for source in sources}


def read_identities(database: Database) -> list[ResolvedArtist]:
    return [
        from_json(ResolvedArtist, data) for [data] in database.run_read_statement("read/identities")
    ]


def stage_records(
    database: Database,
    edition: int,
    previous_records: Mapping[str, StoredRecord],
    paintings: Sequence[StoredRecord],
) -> None:
    """Write the records that `edition` adds or replaces, invisible until it is activated."""
    unchanged_ids = {
        painting.id
        for painting in paintings
        if (previous := previous_records.get(painting.id))
        and _get_owned_values(previous) == _get_owned_values(painting)
    }
    changed = (painting for painting in paintings if painting.id not in unchanged_ids)
    expired_ids = [id for id in previous_records if id not in unchanged_ids]
    database.run_statement(
        "write/delete_record_versions", oldestEdition=0, newestEdition=edition - 1
    )
    database.run_statement("write/rollback_record_expiry", newestEdition=edition - 1)
    database.run_in_batches("write/expire_records", expired_ids, edition=edition)
    rows = ({"id": p.id, "data": to_json(extract_stored_record(p))} for p in changed)
    database.run_in_batches("write/records", rows, edition=edition)


def extract_stored_record(painting: StoredRecord) -> StoredRecord:
    """Return the owned fields of `painting`, without the derived fields of a subclass."""
    return StoredRecord(**{name: getattr(painting, name) for name in _OWNED_FIELDS})


def delete_old_records(database: Database, oldest_edition: int, newest_edition: int) -> None:
    database.run_statement(
        "write/delete_record_versions", oldestEdition=oldest_edition, newestEdition=newest_edition
    )
