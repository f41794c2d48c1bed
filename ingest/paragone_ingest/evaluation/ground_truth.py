"""Load the documented influences that are the ground truth for rankings."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from paragone.analysis.array_types import IndexArray
from paragone.errors import InputError
from paragone.model.records import DocumentedPair
from paragone.queries.view import CollectionView
from paragone.stores.graph.records import read_sources
from paragone_ingest.sources.influence_table import read_influence_table


@dataclass(frozen=True)
class GroundTruth:
    pairs: IndexArray
    """Unique (influenced, influencer) artist indices, with shape (pair_count, 2)."""
    unmatched_names: list[str]
    notes: list[str]


def read_ground_truth(view: CollectionView, path: Path | None) -> GroundTruth:
    """Read the pairs in `path`, or if it is None the collection's undisputed documented pairs.

    Confirmed suggestions are excluded: they would score the ranker against its own output.
    """
    if path is None:
        sources = read_sources(view.snapshot.database).values()
        pairs = [pair for source in sources for pair in source.pairs]
        return _resolve_pairs(view, pairs, view.review_state.disputed, [])
    pairs, skipped = read_influence_table(path)
    if not pairs:
        raise InputError(
            f"{path.name} has no row that names two artists. Add rows, or omit --influences."
        )
    return _resolve_pairs(
        view, pairs, set(), [f"Skipped {row.source}: {row.reason}" for row in skipped]
    )


def _resolve_pairs(
    view: CollectionView,
    pairs: list[DocumentedPair],
    disputed: set[tuple[str, str]],
    notes: list[str],
) -> GroundTruth:
    names = [(pair.influenced, pair.influencer) for pair in pairs]
    ids = {name: view.artist_lookup.find_id(name) for pair in names for name in pair}
    resolved_pairs = {
        (a, b)
        for influenced, influencer in names
        if (a := ids[influenced]) and (b := ids[influencer])
    }
    excluded_counts = {
        "naming an artist who is not in the collection": sum(
            not (ids[influenced] and ids[influencer]) for influenced, influencer in set(names)
        ),
        "naming one artist twice": sum(a == b for a, b in resolved_pairs),
        "disputed in a review": len(resolved_pairs & disputed),
    }
    index_by_id = {id: index for index, id in enumerate(view.snapshot.influence_model.artist_ids)}
    scored = sorted(
        (index_by_id[a], index_by_id[b]) for a, b in resolved_pairs - disputed if a != b
    )
    return GroundTruth(
        pairs=np.array(scored, np.intp).reshape(-1, 2),
        unmatched_names=sorted(name for name, id in ids.items() if id is None),
        notes=[
            *notes,
            *(f"Pairs left out as {reason}: {n:,}." for reason, n in excluded_counts.items() if n),
        ],
    )
