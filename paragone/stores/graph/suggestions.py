"""Read and write `MAY_BE_INFLUENCED_BY` edges. Only changed edges are written."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import batched
from typing import Any

from paragone.model.graph import Suggestion
from paragone.reviews.state import Pair
from paragone.stores.graph.database import BATCH_SIZE, Database, Transaction
from paragone.stores.serialization import compute_content_hash, from_properties, to_properties


@dataclass(frozen=True)
class SuggestionDiff:
    removed: list[dict[str, Any]]
    upserted: list[tuple[Suggestion, list[str] | None, str]]
    """Each suggestion with its evidence and content hash."""

    @classmethod
    def from_database(
        cls,
        database: Database,
        suggestions: Iterable[Suggestion],
        evidence: Mapping[Pair, list[str]],
    ) -> SuggestionDiff:
        """Compare `suggestions` with the stored edges by content hash.

        `evidence` maps some artist pairs to the ids of their closest two paintings, which are
        stored on the edge for ad hoc Cypher queries.
        """
        stale = {
            influenced: dict(zip(influencers, content_hashes, strict=True))
            for influenced, influencers, content_hashes in database.run_read_statement(
                "read/suggestion_hashes"
            )
        }
        upserted = []
        for suggestion in suggestions:
            painting_ids = evidence.get((suggestion.influenced, suggestion.influencer))
            content_hash = compute_content_hash([suggestion, painting_ids])
            stored_hashes = stale.get(suggestion.influenced, {})
            if stored_hashes.pop(suggestion.influencer, None) != content_hash:
                upserted.append((suggestion, painting_ids, content_hash))
        removed = [{"influenced": id, "influencers": [*stale[id]]} for id in stale if stale[id]]
        return cls(removed, upserted)

    def apply(self, tx: Transaction, element_ids: Mapping[str, str]) -> None:
        """Delete and upsert the edges. `element_ids` maps artist ids to Neo4j element ids."""
        tx.run_statement("write/remove_suggestions", rows=self.removed)
        rows = (
            _to_row(suggestion)
            | {
                "influenced": element_ids[suggestion.influenced],
                "influencer": element_ids[suggestion.influencer],
                "evidence": painting_ids,
                "stamp": content_hash,
            }
            for suggestion, painting_ids, content_hash in self.upserted
        )
        for batch in batched(rows, BATCH_SIZE, strict=False):
            tx.run_statement("write/suggestions", rows=batch)


def read_suggestions(database: Database) -> list[Suggestion]:
    return [_from_row(row) for rows in database.read_values("read/suggestions") for row in rows]


# A Neo4j property cannot be a map, so `parts` is stored as two parallel lists.
def _to_row(suggestion: Suggestion) -> dict[str, Any]:
    row = to_properties(suggestion)
    parts = row.pop("parts")
    return row | {"partNames": list(parts), "partValues": list(parts.values())}


def _from_row(row: dict[str, Any]) -> Suggestion:
    parts = dict(zip(row["partNames"], row["partValues"], strict=True))
    return from_properties(Suggestion, row | {"parts": parts})
