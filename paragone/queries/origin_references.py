"""The works that origin estimates rest on, with the current reviews applied."""

import threading
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from paragone.analysis.array_types import MISSING_INDEX, IndexArray
from paragone.analysis.copies import select_originals
from paragone.analysis.origin.descriptors import Descriptors
from paragone.analysis.origin.estimator import LabelledWorks, OriginEstimator
from paragone.queries.copies import group_copies
from paragone.queries.painting_index import PaintingIndex
from paragone.queries.view import CollectionView

EXCLUDED_COPY_THRESHOLD = 0.2
"""Above the default threshold, to include separate photographs of one work."""


@dataclass(frozen=True)
class OriginReferences:
    works: LabelledWorks
    """Its artist indices refer to `artist_ids`."""
    artist_ids: list[str]
    copy_groups: IndexArray
    """A row of each painting's group of copies: the same for the whole group."""


def collect_references(view: CollectionView) -> OriginReferences:
    """Select the visible paintings, with one of each group of copies: the earliest attributed."""
    snapshot, index = view.snapshot, view.index
    arrays, rows = snapshot.arrays, np.arange(len(index.summaries))
    copy_groups = rows.copy()
    for id, group_id in group_copies(view, EXCLUDED_COPY_THRESHOLD).items():
        copy_groups[snapshot.row_by_id[id]] = snapshot.row_by_id[group_id]
    artists = index.artists.codes + MISSING_INDEX
    preference = np.lexsort((index.earliest, artists == MISSING_INDEX)).argsort().astype(float)
    works = LabelledWorks(
        descriptors=Descriptors(
            snapshot.preset, arrays.projections, arrays.vectors, arrays.copies.fingerprints
        ),
        artists=artists,
        years=np.column_stack([index.earliest, index.latest]),
        has_recorded_years=index.has_recorded_years,
        is_reference=select_originals(
            np.column_stack([rows, copy_groups]), index.is_visible, preference
        ),
    )
    return OriginReferences(works, index.artists.categories, copy_groups)


@dataclass(frozen=True)
class _CacheEntry:
    copy_verdicts: dict[tuple[str, str], bool | None]
    references: OriginReferences
    estimator: OriginEstimator | None


# A new view shares its predecessor's index unless a painting was corrected or hidden, so most
# reviews cause no new calibration.
_cache: WeakKeyDictionary[PaintingIndex, _CacheEntry] = WeakKeyDictionary()
_cache_lock = threading.Lock()


def load_estimator(view: CollectionView) -> tuple[OriginReferences, OriginEstimator | None]:
    """Return the references and their cached estimator, which is None if all works are hidden."""
    with _cache_lock:
        entry = _cache.get(view.index)
        if not entry or entry.copy_verdicts != view.review_state.copies:
            references = collect_references(view)
            has_references = references.works.is_reference.any()
            estimator = OriginEstimator(references.works) if has_references else None
            entry = _CacheEntry(dict(view.review_state.copies), references, estimator)
            _cache[view.index] = entry
    return entry.references, entry.estimator
