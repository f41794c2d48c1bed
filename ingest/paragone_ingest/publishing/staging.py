"""Write an edition's files and vectors, which no reader opens until it is activated."""

from itertools import compress

from paragone.analysis.array_types import LazyMatrix
from paragone.analysis.result import AnalysisArrays
from paragone.home import Home
from paragone.model.edition import TEXT_VECTOR_NAME, Edition
from paragone.model.painting_summary import PaintingSummary
from paragone.queries.search_files import ensure_search_files
from paragone.stores.edition_files import get_edition_directory, read_analysis, write_edition_files
from paragone.stores.vectors import VectorStore
from paragone_ingest.publishing.change_set import ChangeSet
from paragone_ingest.publishing.conversion import build_points


def stage_files(
    home: Home, edition_number: int, changes: ChangeSet, arrays: AnalysisArrays
) -> AnalysisArrays:
    """Write the files, and return `arrays` memory-mapped, so that the caller can free them."""
    summaries = list(map(PaintingSummary.from_painting, changes.paintings))
    write_edition_files(home, edition_number, summaries, changes.iter_records(), arrays)
    return read_analysis(home, edition_number)


def stage_search_files(home: Home, edition_number: int, changes: ChangeSet) -> None:
    ensure_search_files(get_edition_directory(home, edition_number), changes.paintings)


def stage_vectors(
    vector_store: VectorStore,
    edition_number: int,
    changes: ChangeSet,
    arrays: AnalysisArrays,
    text_search_vectors: LazyMatrix,
    base_edition: Edition | None,
) -> str:
    """Write the vectors of the changed paintings, and return the name of their collection."""
    is_changed = changes.previous_analysis.is_changed
    vectors = {
        lens: matrix if is_changed.all() else matrix[is_changed]
        for lens, matrix in arrays.vectors.items()
    }
    points = build_points(
        [*compress(changes.paintings, is_changed)],
        {**vectors, TEXT_VECTOR_NAME: text_search_vectors},
    )
    return vector_store.write(
        "edition",
        edition_number,
        points,
        removed_ids=changes.removed_ids,
        base_name=base_edition.vectors if base_edition else None,
    )
