"""The properties of `Painting` nodes. docs/cypher.md lists them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from paragone.analysis.result import AnalysisArrays
from paragone.formats.uris import UriBuilder
from paragone.model.graph import ResolvedPainting
from paragone.parsing.names import fold_text
from paragone.settings import Settings
from paragone.stores.graph.search_text import build_search_text
from paragone.stores.serialization import compute_content_hash
from paragone.visibility import select_public_fields

MAX_PAINTINGS_WITH_VECTORS = 25_000
IMAGE_WIDTH = 800
_GRAPH_VERSION = 1
"""Raise it when a node or edge gains a property, so that each home's next ingest writes it."""


def compute_graph_fingerprint(settings: Settings, painting_count: int) -> str:
    """Hash what the graph's properties depend on, other than the paintings and their analysis."""
    has_vectors = painting_count <= MAX_PAINTINGS_WITH_VECTORS
    return compute_content_hash([_GRAPH_VERSION, UriBuilder.from_settings(settings), has_vectors])


@dataclass(frozen=True)
class PaintingProperties:
    uri_builder: UriBuilder
    arrays: AnalysisArrays
    lens: str

    def build_properties(self, painting: ResolvedPainting) -> dict[str, Any]:
        record, public_fields = painting.record, select_public_fields(painting)
        columns = {
            f"column_{fold_text(heading).replace(' ', '_')}": cell
            for heading, cell in public_fields.columns.items()
        }
        return columns | {
            "id": painting.id,
            "title": painting.title,
            "searchText": build_search_text(painting.title) if painting.title else None,
            "date": painting.date,
            "earliest": painting.earliest,
            "latest": painting.latest,
            "yearsInferred": painting.years_inferred,
            "source": painting.source,
            "image": record.image,
            "imageUrl": self.uri_builder.build_image_uri(painting, IMAGE_WIDTH),
            "pageUrl": self.uri_builder.build_painting_uri(painting.id),
            "catalog": record.catalog,
            "catalogId": record.key,
            "catalogUrl": public_fields.page,
            "collection": record.collection,
            "accession": record.accession,
            "rights": record.rights,
            "rightsStatus": public_fields.rights.value,
            "columnKeys": list(columns) or None,
            "vector": self._get_vector(painting.id),
        }

    def _get_vector(self, painting_id: str) -> list[float] | None:
        if len(self.arrays.painting_ids) > MAX_PAINTINGS_WITH_VECTORS:
            return None
        vector: list[float] = self.arrays.vectors[self.lens][self._row_by_id[painting_id]].tolist()
        return vector or None

    @cached_property
    def _row_by_id(self) -> dict[str, int]:
        return {id: row for row, id in enumerate(self.arrays.painting_ids.tolist())}
