"""The stored name of each array of an analysis. These names are part of the stored format."""

from collections.abc import Mapping
from operator import attrgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from paragone.analysis.array_types import NamedArrays
from paragone.analysis.projection import Projection
from paragone.analysis.result import (
    AnalysisArrays,
    CopyIndex,
    MapLayout,
    NeighbourSearch,
    TrainedWeights,
)

# Each table maps a field to its stored name.
_COLLECTION_NAMES = {
    "painting_ids": "painting_ids",
    "artist_ids": "artist_ids",
    "artists": "artists",
    "is_visible": "shown",
    "is_counted": "counted",
    "years": "years",
    "artist_years": "careers",
}
_OPTIONAL_PAIR_NAMES = {
    "possible_duplicates": "possible_duplicates",
    "nationalities": "nationalities",
}
_COPY_NAMES = {
    "pairs": "copy_pairs",
    "distances": "copy_distances",
    "candidate_pairs": "overlaid_pairs",
    "mismatches": "mismatches",
    "fingerprints": "fingerprints",
    "local_scales": "spacings",
    "miniatures": "miniatures",
}
_MAP_NAMES = {"painting_points": "painting_map", "artist_points": "artist_map"}
_SEARCH_PREFIXES = {
    "links": "links",
    "copies.landmarks": "copy_search",
    "map.landmarks": "map_search",
}


def serialize_analysis(analysis: AnalysisArrays) -> dict[str, NDArray[Any]]:
    arrays = {
        name: getattr(part, field)
        for part, names in (
            (analysis, _COLLECTION_NAMES),
            (analysis.copies, _COPY_NAMES),
            (analysis.map, _MAP_NAMES),
        )
        for field, name in names.items()
    }
    for field, prefix in _SEARCH_PREFIXES.items():
        search: NeighbourSearch = attrgetter(field)(analysis)
        arrays |= {f"{prefix}.rows": search.rows, f"{prefix}.distances": search.distances}
        if search.candidate_mask is not None:
            arrays[f"{prefix}.among"] = search.candidate_mask
    for field, name in _OPTIONAL_PAIR_NAMES.items():
        if len(pairs := getattr(analysis, field)):
            arrays[name] = pairs
    if trained := analysis.trained_weights:
        arrays |= {
            "learned_pairs": trained.pairs,
            "learned_terms": np.array(list(trained.weights)),
            "learned_weights": np.array(list(trained.weights.values())),
        }
    vectors = {f"vectors.{lens}": matrix for lens, matrix in analysis.vectors.items()}
    return arrays | vectors | serialize_projections(analysis.projections)


def deserialize_analysis(arrays: NamedArrays) -> AnalysisArrays:
    def select_fields(names: Mapping[str, str]) -> dict[str, Any]:
        return {field: arrays[name] for field, name in names.items()}

    searches = {
        field: NeighbourSearch(
            arrays[f"{prefix}.rows"], arrays[f"{prefix}.distances"], arrays.get(f"{prefix}.among")
        )
        for field, prefix in _SEARCH_PREFIXES.items()
    }
    trained_weights = None
    if "learned_pairs" in arrays:
        terms, weights = arrays["learned_terms"].tolist(), arrays["learned_weights"].tolist()
        trained_weights = TrainedWeights(
            arrays["learned_pairs"], dict(zip(terms, weights, strict=True))
        )
    return AnalysisArrays(
        **select_fields(_COLLECTION_NAMES),
        vectors=_select_arrays_by_prefix(arrays, "vectors."),
        trained_weights=trained_weights,
        **select_fields(
            {field: name for field, name in _OPTIONAL_PAIR_NAMES.items() if name in arrays}
        ),
        projections=deserialize_projections(arrays),
        links=searches["links"],
        copies=CopyIndex(**select_fields(_COPY_NAMES), landmarks=searches["copies.landmarks"]),
        map=MapLayout(**select_fields(_MAP_NAMES), landmarks=searches["map.landmarks"]),
    )


def serialize_projections(projections: Mapping[str, Projection]) -> dict[str, NDArray[Any]]:
    return {
        f"projection.{lens}.{name}": array
        for lens, projection in projections.items()
        for name, array in projection.to_arrays().items()
    }


def deserialize_projections(arrays: NamedArrays) -> dict[str, Projection]:
    names = _select_arrays_by_prefix(arrays, "projection.")
    return {
        lens: Projection.from_arrays(_select_arrays_by_prefix(names, f"{lens}."))
        for lens in dict.fromkeys(name.rpartition(".")[0] for name in names)
    }


def _select_arrays_by_prefix(arrays: NamedArrays, prefix: str) -> dict[str, NDArray[Any]]:
    """Return the arrays whose names start with `prefix`, with `prefix` removed."""
    return {
        name.removeprefix(prefix): array
        for name, array in arrays.items()
        if name.startswith(prefix)
    }
