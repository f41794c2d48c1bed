"""Convert an analysis to the points and links that the stores accept."""

from collections.abc import Sequence

from paragone.analysis.array_types import MISSING_INDEX, LazyFeatures, Mask
from paragone.analysis.result import AnalysisArrays
from paragone.model.graph import ResolvedPainting
from paragone.parsing.column_values import list_cell_terms
from paragone.stores.graph.paintings import Links
from paragone.stores.vectors import Points
from paragone.visibility import select_public_fields


def build_points(paintings: Sequence[ResolvedPainting], vectors: LazyFeatures) -> Points:
    public_fields = list(map(select_public_fields, paintings))
    return Points(
        ids=[painting.id for painting in paintings],
        vectors=vectors,
        artist_ids=[painting.artist_id for painting in paintings],
        styles=[painting.style for painting in paintings],
        collections=[painting.record.collection for painting in paintings],
        earliest=[painting.earliest for painting in paintings],
        latest=[painting.latest for painting in paintings],
        rights=[fields.rights.value for fields in public_fields],
        column_terms=[
            [term for column in fields.columns.items() for term in list_cell_terms(*column)]
            for fields in public_fields
        ],
    )


def build_links(arrays: AnalysisArrays, row_mask: Mask | slice = slice(None)) -> Links:
    ids = arrays.painting_ids.tolist()
    columns = arrays.painting_ids, arrays.links.rows, arrays.links.distances
    return {
        id: [
            (ids[target_row], distance)
            for target_row, distance in zip(*row, strict=True)
            if target_row != MISSING_INDEX
        ]
        for id, *row in zip(*(column[row_mask].tolist() for column in columns), strict=True)
    }
