"""Match incoming records to stored painting ids, and generate ids for new records."""

# Paths are strings, because a source may have a million records and constructing a `Path` is slow.
# ruff: noqa: PTH110, PTH117, PTH119, PTH122

import hashlib
import os
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from paragone.model.records import Record, StoredRecord


class IncomingRecord(NamedTuple):
    """A record with its source's id and its image digest (None if the image is unreadable)."""

    source: str
    record: Record
    digest: str | None


@dataclass(frozen=True)
class MatchRule:
    """Two records are one painting if `get_value` returns the same truthy value for both."""

    get_value: Callable[[str, Record, str | None], Hashable]
    """Takes the fields of an `IncomingRecord`."""
    ignores_keys: bool = False
    """Whether records with different catalog keys can match."""
    requires_unique: bool = False
    """Whether no other incoming or stored record may have the value."""
    requires_move: bool = False
    """Whether the stored image must have left its path. Otherwise a copy is a second painting."""
    requires_no_image: bool = False
    matches_current: bool = True
    matches_removed: bool = True


def _get_path_suffix(record: Record) -> tuple[str, str]:
    """Return the names of the image's directory and file."""
    directory, name = os.path.split(record.image or "")
    return os.path.basename(directory), name


def _pair_key_number(source: str, record: Record, value: str | None) -> Hashable:
    """Return `value` with the key's unformatted number: "00042" gives 42, "1933.110" 1933.11."""
    if not (value and record.key and (number := re.sub(r"[^\d.]", "", record.key).strip("."))):
        return None
    integer, _, fraction = number.partition(".")
    return source, integer.lstrip("0"), fraction.rstrip("0"), value


CATALOG_KEY = MatchRule(lambda _, r, __: r.catalog and r.key and (r.catalog, r.key))
SOURCE_KEY = MatchRule(lambda source, r, _: r.key and (source, r.key))
CONTENT_RULES = (
    MatchRule(lambda source, r, digest: r.key and (source, r.key, digest), ignores_keys=True),
    # The number format of a workbook's id column has changed, or was not applied before.
    MatchRule(_pair_key_number, ignores_keys=True, requires_unique=True),
    MatchRule(
        lambda source, r, digest: (
            (r.title or r.accession) and (source, digest, r.title, r.accession)
        ),
        ignores_keys=True,
        requires_unique=True,
    ),
    MatchRule(
        lambda source, r, _: r.title and r.accession and (source, r.title, r.accession),
        ignores_keys=True,
        requires_unique=True,
    ),
)
"""These precede `SOURCE_KEY`, because the ids of some tables are row numbers, which shift."""
FALLBACK_RULES = (
    MatchRule(lambda source, r, _: r.accession and (source, r.accession), requires_unique=True),
    MatchRule(lambda _, r, digest: (r.image, digest, r.title)),
    MatchRule(lambda _, r, digest: (r.image, digest)),
    MatchRule(lambda _, r, digest: digest and (_get_path_suffix(r), digest), requires_move=True),
    # Digest precedes path, so that ids follow images whose files swap names.
    MatchRule(lambda _, __, digest: digest, requires_move=True),
    MatchRule(lambda _, r, __: r.image, matches_removed=False),
    # The image was saved in another format.
    MatchRule(
        lambda source, r, _: r.image and (source, os.path.splitext(r.image)[0]),
        requires_move=True,
        matches_removed=False,
    ),
    # A column map has changed the catalog of the key.
    MatchRule(
        lambda source, r, _: r.key and r.title and (source, r.key, r.title), ignores_keys=True
    ),
    # The number format of the key has changed, and the image is replaced or unreadable.
    MatchRule(
        lambda source, r, _: _pair_key_number(source, r, r.image),
        ignores_keys=True,
        requires_unique=True,
    ),
    # The source was removed and then ingested again.
    MatchRule(
        lambda _, r, __: r.key and r.title and r.accession and (r.key, r.title, r.accession),
        matches_current=False,
    ),
    MatchRule(
        lambda source, r, _: (source, r.title, r.date, r.title or tuple(m.name for m in r.makers)),
        requires_no_image=True,
        matches_removed=False,
    ),
)
"""Most reliable first."""


def match_records(
    incoming_records: Sequence[IncomingRecord],
    stored_records: Mapping[str, StoredRecord],
    removed_ids: Container[str] = (),
    *,
    has_new_keys: bool = False,
) -> list[str]:
    """Return a distinct painting id for each of `incoming_records`, in linear time.

    `removed_ids` are the tombstones among `stored_records`. Pass `has_new_keys` if the source's
    keys now come from another column or catalog, so that a different key is not a mismatch.
    """
    rules: Sequence[MatchRule]
    if has_new_keys:
        rules = (*CONTENT_RULES, *FALLBACK_RULES, CATALOG_KEY)
    else:
        rules = (CATALOG_KEY, *CONTENT_RULES, SOURCE_KEY, *FALLBACK_RULES)
    matcher = _Matcher(incoming_records, stored_records, removed_ids, has_new_keys)
    for rule in rules:
        matcher.apply_rule(rule)
    ids = matcher.ids | _generate_ids(matcher.pending, stored_records)
    return [ids[index] for index in range(len(incoming_records))]


class _Matcher:
    def __init__(
        self,
        incoming_records: Sequence[IncomingRecord],
        stored_records: Mapping[str, StoredRecord],
        removed_ids: Container[str],
        has_new_keys: bool,
    ) -> None:
        self._incoming_records, self._stored_records = incoming_records, stored_records
        self._removed_ids, self._has_new_keys = removed_ids, has_new_keys
        self._sources = {incoming.source for incoming in incoming_records}
        self._digest_by_path = {record.image: digest for _, record, digest in incoming_records}
        self._unmatched = dict(stored_records)
        self.pending = dict(enumerate(incoming_records))
        self.ids: dict[int, str] = {}

    def apply_rule(self, rule: MatchRule) -> None:
        if not self._unmatched:
            return
        values = {
            index: value
            for index, incoming in self.pending.items()
            if not (rule.requires_no_image and incoming.record.image)
            and (value := rule.get_value(*incoming))
        }
        queues = self._build_queues(rule, set(values.values())) if values else {}
        for index, value in values.items() if queues else ():
            record = self.pending[index].record
            has_key = record.key and not rule.ignores_keys
            for key in ((record.catalog, record.key), None) if has_key else (_ANY_KEY,):
                if id := self._pop_unmatched(queues.get((value, key))):
                    self.ids[index] = id
                    del self.pending[index], self._unmatched[id]
                    break

    def _build_queues(self, rule: MatchRule, values: set[Hashable]) -> dict[Hashable, list[str]]:
        """Index eligible stored ids by (value, key), so that no lookup scans conflicting keys.

        Each queue is a reversed list, since a `deque` of one id takes 760 bytes.
        """
        queues: dict[Hashable, list[str]] = defaultdict(list)
        candidates = [
            (value, stored)
            for stored in self._unmatched.values()
            if (value := _get_stored_value(rule, stored)) in values
            and self._is_eligible(rule, stored)
        ]
        repeated = self._find_repeated_values(rule) if rule.requires_unique and candidates else ()
        for value, stored in reversed(candidates):
            if value not in repeated:
                record = stored.record
                is_obsolete = self._has_new_keys and stored.source in self._sources
                key = (record.catalog, record.key) if record.key and not is_obsolete else None
                queues[value, key].append(stored.id)
                queues[value, _ANY_KEY].append(stored.id)
        return queues

    def _pop_unmatched(self, queue: list[str] | None) -> str | None:
        while queue:
            if (id := queue.pop()) in self._unmatched:
                return id
        return None

    def _find_repeated_values(self, rule: MatchRule) -> set[Hashable]:
        counters = (
            Counter(rule.get_value(*incoming) for incoming in self._incoming_records),
            Counter(_get_stored_value(rule, stored) for stored in self._stored_records.values()),
        )
        return {value for counter in counters for value, count in counter.items() if count > 1}

    def _is_eligible(self, rule: MatchRule, stored: StoredRecord) -> bool:
        if stored.id in self._removed_ids:
            return rule.matches_removed
        return rule.matches_current and (not rule.requires_move or self._has_moved(stored))

    def _has_moved(self, stored: StoredRecord) -> bool:
        if stored.record.image in self._digest_by_path:
            return self._digest_by_path[stored.record.image] != stored.picture.digest
        path = stored.picture.path
        return stored.source in self._sources or (os.path.isabs(path) and not os.path.exists(path))


_ANY_KEY = "any"


def _get_stored_value(rule: MatchRule, stored: StoredRecord) -> Hashable:
    return rule.get_value(stored.source, stored.record, stored.picture.digest)


def _generate_ids(
    new_records: Mapping[int, IncomingRecord], used_ids: Container[str]
) -> dict[int, str]:
    """Generate deterministic ids that are independent of the home and the images' directory."""

    def get_sort_key(index: int) -> str:
        _, record, digest = new_records[index]
        return str((record.image, digest, record.title))

    ids: dict[int, str] = {}
    attempt_counts: Counter[tuple[str, str]] = Counter()
    for index in sorted(new_records, key=get_sort_key):
        _, record, digest = new_records[index]
        if record.catalog and record.key:
            hash_input = record.catalog, record.key
        else:
            image = record.image or ""
            hash_input = digest or image, record.key or os.path.basename(image.rstrip("/"))
        while index not in ids:
            text = ascii((*hash_input, attempt_counts[hash_input]))
            attempt_counts[hash_input] += 1
            if (id := hashlib.blake2s(text.encode(), digest_size=8).hexdigest()) not in used_ids:
                ids[index] = id
    return ids
