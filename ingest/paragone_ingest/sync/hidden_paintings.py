"""Keep a hidden painting hidden when it returns under another id."""

import base64
from collections import defaultdict
from collections.abc import Callable, Container, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime

import numpy as np
from numpy.typing import NDArray

from paragone.analysis.same_image import find_same_images
from paragone.model.records import ImageInfo, Record, StoredRecord
from paragone.model.reviews import Review, Verdict
from paragone.parsing.names import build_name_key, fold_text
from paragone_ingest.record_merge import RecordMerger

Miniatures = NDArray[np.uint8]
LoadMiniatures = Callable[[Sequence[ImageInfo]], Miniatures]
"""Returns the `miniature` feature, with one row per image."""


@dataclass(frozen=True)
class HiddenMatch:
    """`painting` is the hidden painting `hidden_id`, because it has the same `reason`."""

    painting: StoredRecord
    hidden_id: str
    reason: str

    def describe(self) -> str:
        return f"it has the same {self.reason} as hidden painting {self.hidden_id}"


class HiddenPaintingGuard:
    """Compares the paintings after an ingest with the hidden paintings before it."""

    def __init__(self, merger: RecordMerger, load_miniatures: LoadMiniatures | None) -> None:
        """With no `load_miniatures`, as in a dry run, only an identical file is the same image."""
        self._previous: Mapping[str, StoredRecord] = merger.stored.paintings
        self._current, self._tombstones = merger.paintings, merger.previous_tombstones
        self._registry, self._report = merger.registry, merger.report
        self._load_miniatures = load_miniatures
        self._checked_ids: set[str] = set()

    def create_hides(self, reviews: Sequence[Review]) -> list[Review]:
        """Return a review for each arriving painting that is a hidden one, and report why.

        A repeated call checks only the paintings that have been hidden since the previous call.
        """
        hides = {r.subjects[0]: r for r in reviews if r.verdict is Verdict.HIDE and not r.undone}
        hidden_ids = sorted(hides.keys() - self._checked_ids)
        for id in hidden_ids:
            self._save_miniature(id)
            old, new = self._previous.get(id), self._current.get(id)
            if new and (not old or _get_origin(old) != _get_origin(new)):
                self._report.notes.append(
                    f"{new.record.image} stays hidden: it is painting {id}, which "
                    f"{hides[id].id} hid."
                )
        review_ids, new_reviews = {review.id for review in reviews}, []
        for match in self._find_matches(hidden_ids, hides):
            review = _build_inherited_hide(match, hides[match.hidden_id])
            # If this review already exists, a user has undone it.
            if review.id not in review_ids:
                new_reviews.append(review)
                self._report.hidden_ids.append(match.painting.id)
                self._report.notes.append(
                    f"{match.painting.record.image} is hidden: {match.describe()}. "
                    f"To show it, run `paragone review undo {review.id}`."
                )
        self._checked_ids |= {*hidden_ids, *self._report.hidden_ids}
        return new_reviews

    def _save_miniature(self, id: str) -> None:
        """Store the miniature of a hidden painting's image if the ingest removes or replaces it."""
        old = self._previous.get(id)
        if not (old and self._load_miniatures) or self._has_current_image(old):
            return
        source = self._registry.sources[self._current.get(id, old).source]
        text = base64.b64encode(self._load_miniatures([old.picture]).tobytes()).decode()
        texts = tuple(dict.fromkeys((*source.hidden_miniatures.get(id, ()), text)))
        self._registry.save(
            replace(source, hidden_miniatures=source.hidden_miniatures | {id: texts})
        )

    def _find_matches(self, ids: Sequence[str], hidden_ids: Container[str]) -> list[HiddenMatch]:
        """Match the new paintings and images against the hidden paintings `ids`."""
        versions = self._tombstones, self._previous, self._current
        hidden = [records[id] for id in ids for records in versions if id in records]
        arrivals = [
            new
            for id, new in (self._current.items() if hidden else ())
            if id not in hidden_ids
            and (not (old := self._previous.get(id)) or old.picture.digest != new.picture.digest)
        ]
        if not arrivals:
            return []
        # An image that is already public, such as a placeholder, identifies no hidden painting.
        public_digests = {
            old.picture.digest for id, old in self._previous.items() if id not in hidden_ids
        }
        new_paintings = [new for new in arrivals if new.id not in self._previous]
        matches = [
            *_match_identifiers(new_paintings, hidden),
            *self._match_images(
                [new for new in arrivals if new.picture.digest not in public_digests], hidden
            ),
        ]
        return list({match.painting.id: match for match in matches}.values())

    def _match_images(
        self, arrivals: Sequence[StoredRecord], hidden: Sequence[StoredRecord]
    ) -> Iterator[HiddenMatch]:
        id_by_digest = {painting.picture.digest: painting.id for painting in hidden}
        for painting in arrivals:
            if hidden_id := id_by_digest.get(painting.picture.digest):
                yield HiddenMatch(painting, hidden_id, "image")
        if not (self._load_miniatures and arrivals):
            return
        ids, hidden_miniatures = self._load_hidden_miniatures(hidden, self._load_miniatures)
        miniatures = self._load_miniatures([painting.picture for painting in arrivals])
        for row, hidden_row in find_same_images(miniatures, hidden_miniatures).items():
            old = self._previous.get(arrivals[row].id)
            # A visible duplicate of a hidden painting stays visible when its file is replaced.
            if not (
                old and find_same_images(self._load_miniatures([old.picture]), miniatures[[row]])
            ):
                yield HiddenMatch(arrivals[row], ids[hidden_row], "image")

    def _load_hidden_miniatures(
        self, hidden: Sequence[StoredRecord], load_miniatures: LoadMiniatures
    ) -> tuple[list[str], Miniatures]:
        """Return the miniatures of all current and former images of `hidden`, with their ids."""
        current = list({p.id: p for p in hidden if self._has_current_image(p)}.values())
        ids, hidden_ids = [painting.id for painting in current], {p.id for p in hidden}
        rows = [load_miniatures([painting.picture for painting in current])]
        for source in self._registry.sources.values():
            for id, texts in source.hidden_miniatures.items():
                for text in texts if id in hidden_ids else ():
                    ids.append(id)
                    rows.append(np.frombuffer(base64.b64decode(text), np.uint8)[None])
        return ids, np.concatenate(rows)

    def _has_current_image(self, painting: StoredRecord) -> bool:
        current = self._current.get(painting.id)
        return current is not None and current.picture.digest == painting.picture.digest


def _build_inherited_hide(match: HiddenMatch, parent: Review) -> Review:
    root_id = parent.inherited_from or parent.id
    return Review(
        id=f"{root_id}-{match.painting.id}",
        verdict=Verdict.HIDE,
        subjects=(match.painting.id,),
        created=datetime.now(UTC),
        author=parent.author,
        inherited_from=root_id,
        note=f"Hidden by an ingest: {match.describe()}.",
    )


def _get_origin(painting: StoredRecord) -> Hashable:
    record = painting.record
    return painting.source, record.catalog, record.key, record.image, painting.picture.digest


def _match_identifiers(
    new_paintings: Sequence[StoredRecord], hidden: Sequence[StoredRecord]
) -> Iterator[HiddenMatch]:
    hidden_by_identifier = defaultdict(list)
    for painting in hidden:
        for identifier in _iter_identifiers(painting.record):
            hidden_by_identifier[identifier].append(painting)
    for painting in new_paintings:
        for kind, value in _iter_identifiers(painting.record):
            for other in hidden_by_identifier.get((kind, value), ()):
                if kind == "URI" or _is_same_accession(painting.record, other.record):
                    yield HiddenMatch(painting, other.id, kind)


def _iter_identifiers(record: Record) -> Iterator[tuple[str, str]]:
    yield from (("URI", uri) for uri in record.uris)
    # "n/a" and "unknown" are not accession numbers.
    if record.accession and any(map(str.isdigit, record.accession)):
        yield "accession number", record.accession.casefold()


def _is_same_accession(record: Record, other: Record) -> bool:
    """Return whether an equal accession number denotes one work, and not two museums' works."""
    if record.title and fold_text(record.title) == fold_text(other.title or ""):
        return True
    if record.collection and other.collection:
        return fold_text(record.collection) == fold_text(other.collection)
    names, other_names = ({build_name_key(m.name) for m in r.makers} for r in (record, other))
    if names and other_names and names.isdisjoint(other_names):
        return False
    accession = record.accession or ""
    return len(accession) > 4 and not accession.isdigit()
