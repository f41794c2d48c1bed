"""Judge whether any painting fits a description. A search ranks them all regardless."""

from dataclasses import replace
from statistics import fmean

from paragone.model.edition import TEXT_VECTOR_NAME
from paragone.queries.search_inputs import Sentence, Vector, embed_sentence
from paragone.queries.view import CollectionView
from paragone.stores.vectors import VectorQuery

NO_FIT_NOTICE = "No painting fits this description well. These are only the nearest."

_HIT_COUNT = 3
_MIN_BEST_COSINE = 0.29
_MIN_ADJUSTED_COSINE = 0.42
_GENERIC_SENTENCE = "a painting"
_GENERIC_WEIGHT = 0.2

_generic_vector_by_feature: dict[str, Vector] = {}


def has_fit(best_cosines: list[float], generic_cosine: float) -> bool:
    """Judge a sentence by its cosines to its nearest paintings and to a generic sentence.

    CLIP gives a short sentence, such as "snow", low cosines even to the images that show it. Such
    a sentence is also close to the generic one, which compensates.
    """
    adjusted_cosine = fmean(best_cosines) + _GENERIC_WEIGHT * generic_cosine
    return max(best_cosines) >= _MIN_BEST_COSINE or adjusted_cosine >= _MIN_ADJUSTED_COSINE


def check_text_fit(view: CollectionView, query: VectorQuery) -> str | None:
    """Return a notice if the nearest paintings that pass the filter of `query` fit it poorly."""
    snapshot = view.snapshot
    [hits] = snapshot.vectors.search(TEXT_VECTOR_NAME, [replace(query, limit=_HIT_COUNT)])
    if not hits:
        return None
    cosines = [1 - hit.distance**2 / 2 for hit in hits]
    generic_cosine = float(query.vector @ _embed_generic_sentence(view))
    return None if has_fit(cosines, generic_cosine) else NO_FIT_NOTICE


def _embed_generic_sentence(view: CollectionView) -> Vector:
    if (feature := view.snapshot.preset.text_feature) not in _generic_vector_by_feature:
        _generic_vector_by_feature[feature] = embed_sentence(view, Sentence(_GENERIC_SENTENCE))
    return _generic_vector_by_feature[feature]
