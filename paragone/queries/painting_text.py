"""What the text search of paintings indexes, and how it follows reviews."""

import re
from collections.abc import Iterator, Mapping
from functools import partial

import numpy as np

from paragone.model.graph import ResolvedPainting
from paragone.queries.painting_index import PaintingIndex
from paragone.text_search.index import Entry, Field, TextIndex
from paragone.text_search.ranking import Scores, Segment, TextSearch
from paragone.visibility import PublicFields, select_public_fields

_YEAR_OR_DECADE = re.compile(r"([0-9]{3,4})((?<=0)s)?")


def iter_entries(row: int, painting: ResolvedPainting, fields: PublicFields) -> Iterator[Entry]:
    yield row, Field.TITLE, painting.title
    yield row, Field.IDENTIFIER, painting.record.accession
    yield row, Field.OTHER, painting.record.collection
    for maker in painting.makers:
        yield row, Field.NAME, maker.name
    for style in painting.record.styles or [painting.style]:
        yield row, Field.STYLE, style
    for cell in fields.columns.values():
        yield row, Field.OTHER, cell


def build_painting_search(
    published_index: TextIndex,
    paintings: PaintingIndex,
    corrected_paintings: Mapping[int, ResolvedPainting],
) -> TextSearch:
    """Search the visible paintings. `corrected_paintings`, by row, replace the published ones."""
    is_published = paintings.is_visible.copy()
    is_published[list(corrected_paintings)] = False
    segments = [Segment(published_index, is_published)]
    if corrected_paintings:
        corrected_index = TextIndex.from_entries(
            entry
            for row, painting in corrected_paintings.items()
            for entry in iter_entries(row, painting, select_public_fields(painting))
        )
        segments.append(Segment(corrected_index, paintings.is_visible))
    return TextSearch(segments, partial(_score_years, paintings))


def _score_years(paintings: PaintingIndex, word: str) -> Scores | None:
    """Weigh the paintings possibly made in the year or decade `word`, the most precise first."""
    if not (match := _YEAR_OR_DECADE.fullmatch(word)):
        return None
    first_year = int(match[1])
    last_year = first_year + 9 if match[2] else first_year
    earliest, latest = paintings.earliest, paintings.latest
    is_match = (earliest <= last_year) & (latest >= first_year) & paintings.has_recorded_years
    weights = Field.OTHER.weight + Field.TITLE.weight / (1 + np.abs(latest - earliest))
    return np.asarray(np.where(is_match & paintings.is_visible, weights, 0), np.float32)
