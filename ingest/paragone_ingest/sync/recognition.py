"""Decide whether records from an unknown location are the next version of a stored source."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path, PurePath

from paragone.model.records import Record, StoredRecord
from paragone.model.sources import Source, SourceOptions
from paragone_ingest.sync.locations import is_table, normalize_location

GetDigest = Callable[[Record], str | None]


class Evidence(IntEnum):
    """Why two records are taken for one painting, from weakest to strongest."""

    DESCRIPTION = 1
    """The same id or accession number, title and makers, which unrelated tables can share."""
    CONTENT = 2
    """The same image content, or the same id, accession number, title and makers."""
    REFERENCE = 3
    """The same image path or catalog key, which matches a record in any source."""


class Likelihood(IntEnum):
    UNRELATED = 0
    DOUBTFUL = 1
    PARTIAL_VERSION = 2
    """The file is named like the source's, and one of them contains most of the other."""
    NEXT_VERSION = 3


@dataclass(frozen=True, kw_only=True)
class Overlap:
    """Counts that compare the incoming records with the paintings of one source."""

    incoming_count: int
    stored_count: int
    shared_count: int = 0
    content_count: int = 0
    """Shared paintings with at least `Evidence.CONTENT`."""
    reference_count: int = 0
    """Shared paintings with `Evidence.REFERENCE`."""
    rekeyed_count: int = 0
    """Shared paintings whose incoming and stored keys differ."""
    has_shared_keys: bool = False


class RecordIndex:
    """Incoming records, indexed for comparison with any number of sources."""

    def __init__(
        self, records: Sequence[Record], get_digest: GetDigest, *, requires_description: bool
    ) -> None:
        """With `requires_description`, two records match only if titles and makers agree too."""
        self._requires_description = requires_description
        self._record_count = len(records)
        self._keys = {record.key for record in records if record.key}
        self._keys_by_signature: dict[Hashable, set[str | None]] = defaultdict(set)
        for record in records:
            for _, signature in self._iter_signatures(record, get_digest(record)):
                self._keys_by_signature[signature].add(record.key)

    def measure_overlap(self, paintings: Sequence[StoredRecord]) -> Overlap:
        evidence, rekeyed_count = [], 0
        for painting in paintings:
            digest = painting.picture.digest
            for strength, signature in self._iter_signatures(painting.record, digest):
                if keys := self._keys_by_signature.get(signature):
                    evidence.append(strength)
                    key = painting.record.key
                    rekeyed_count += bool(key and key not in keys and None not in keys)
                    break
        return Overlap(
            incoming_count=self._record_count,
            stored_count=len(paintings),
            shared_count=min(len(evidence), self._record_count),
            content_count=sum(strength >= Evidence.CONTENT for strength in evidence),
            reference_count=evidence.count(Evidence.REFERENCE),
            rekeyed_count=rekeyed_count,
            has_shared_keys=any(painting.record.key in self._keys for painting in paintings),
        )

    def _iter_signatures(
        self, record: Record, digest: str | None
    ) -> Iterator[tuple[Evidence, Hashable]]:
        """Yield values that identify the painting of `record`, strongest first."""
        key, accession, title = record.key, record.accession, record.title
        description = title, tuple(maker.name for maker in record.makers)
        qualifier = description if self._requires_description else None
        if record.catalog and key:
            yield Evidence.REFERENCE, ("catalog", record.catalog, key, qualifier)
        if record.image:
            yield Evidence.REFERENCE, ("image", record.image, qualifier)
        if digest:
            yield Evidence.CONTENT, ("digest", digest, qualifier)
        if key and accession and title:
            yield Evidence.CONTENT, ("record", key, accession, description)
        if key and title:
            yield Evidence.DESCRIPTION, ("key", key, description)
        if accession:
            yield Evidence.DESCRIPTION, ("accession", accession, description)


def estimate_likelihood(
    overlap: Overlap, source: Source, location: str, *, prune: bool, has_withheld_rows: bool
) -> Likelihood:
    """Estimate whether the records read from `location` are a version of `source`.

    `has_withheld_rows` is true if the source's `where` option would exclude some of them.
    """
    location, source_location = map(normalize_location, (location, source.location))
    is_named_alike = _get_name_pattern(location) == _get_name_pattern(source_location)
    shared_count = overlap.shared_count
    if not shared_count:
        is_expected = has_withheld_rows or (prune and overlap.has_shared_keys)
        return Likelihood.DOUBTFUL if is_named_alike and is_expected else Likelihood.UNRELATED
    if _are_nested_directories(location, source_location):
        return Likelihood.DOUBTFUL if source.options.where else Likelihood.UNRELATED

    counts = overlap.stored_count, overlap.incoming_count
    stored_share, incoming_share = (shared_count / count for count in counts)
    smaller_share, larger_share = sorted((stored_share, incoming_share))
    if overlap.content_count > shared_count / 2:
        is_nearly_equal = all(count - shared_count <= max(2, count / 5) for count in counts)
        has_same_keys = overlap.rekeyed_count <= shared_count / 2
        if smaller_share > 1 / 2 and (is_named_alike or (is_nearly_equal and has_same_keys)):
            return Likelihood.NEXT_VERSION
        if is_named_alike and larger_share > 1 / 2 and not overlap.rekeyed_count:
            return Likelihood.PARTIAL_VERSION

    # A new source takes over these paintings with their ids, so nothing is duplicated or retained.
    is_absorbed = overlap.reference_count == overlap.stored_count and not overlap.rekeyed_count
    loses_metadata = Path(location).is_dir() and is_table(source_location)
    if is_absorbed and source.options == SourceOptions() and not loses_metadata:
        return Likelihood.UNRELATED
    is_doubtful = (
        has_withheld_rows
        or stored_share > 1 / 2
        or smaller_share > 1 / 3
        or (is_named_alike and larger_share > 1 / 5)
        or (prune and incoming_share > 1 / 2)
    )
    return Likelihood.DOUBTFUL if is_doubtful else Likelihood.UNRELATED


def _get_name_pattern(location: str) -> str:
    """Return the file name without its suffix and numbers, which vary between dated exports."""
    return re.sub(r"[\W\d_]+", "", PurePath(location.partition("?")[0]).stem.casefold())


def _are_nested_directories(location: str, other_location: str) -> bool:
    outer, inner = sorted(map(Path, (location, other_location)), key=lambda path: len(path.parts))
    return inner.is_relative_to(outer) and outer.is_dir() and inner.is_dir()
