"""The detail stage of an ingest: apply `--details` or `--no-details`, and report the outcome."""

from collections.abc import Sequence
from math import ceil

from joblib import cpu_count

from paragone.detail_index.index_files import list_manifests, read_digests
from paragone.errors import UnavailableError
from paragone.model.edition import Edition
from paragone.model.graph import ResolvedPainting
from paragone.stores.graph.editions import set_details_enabled
from paragone_ingest.details.indexer import DetailIndexer
from paragone_ingest.publishing.publisher import Publisher
from paragone_ingest.report import DetailCounts, IngestReport

_CORE_SECONDS_PER_IMAGE = 1.3
_BYTES_PER_IMAGE = 120_000


def run_detail_stage(
    publisher: Publisher,
    edition: Edition,
    paintings: Sequence[ResolvedPainting],
    is_requested: bool | None,
    report: IngestReport,
) -> None:
    """Update or delete the index. If `is_requested` is None, the remembered choice applies."""
    indexer = DetailIndexer.from_publisher(publisher)
    is_enabled = edition.details if is_requested is None else is_requested
    # A recovery copy is written before the choice, so an index may outlive the record of it.
    if is_enabled is None and not list_manifests(indexer.database.home):
        report.hint = _describe_cost(len(paintings)) if paintings else None
        return
    set_details_enabled(indexer.database, is_enabled is not False)
    if is_enabled is False:
        indexer.delete_index()
    else:
        try:
            discovery = indexer.update_index(edition.number, paintings)
        except UnavailableError as error:
            raise UnavailableError(
                f"Edition {edition.number} is published, but its detail index is not: {error}\n"
                "Run `paragone ingest` to resume the index, or add --no-details to do without it."
            ) from error
        indexed_count = len(read_digests(indexer.database.home, edition.number))
        report.details = DetailCounts(indexed_count, len(discovery.links), len(discovery.motifs))
        if unreadable_count := len(paintings) - indexed_count:
            report.notes.append(
                "Paintings left out of the detail index because neither their image nor its "
                f"thumbnail can be read: {unreadable_count:,}. Run `paragone verify`."
            )


def _describe_cost(image_count: int) -> str:
    minutes = ceil(image_count * _CORE_SECONDS_PER_IMAGE / cpu_count() / 60)
    duration = f"{minutes} min" if minutes < 120 else f"{round(minutes / 60):,} h"
    return (
        "To find the figures and motifs that paintings share, run `paragone ingest --details`: "
        f"about {duration} on this CPU, and {ceil(image_count * _BYTES_PER_IMAGE / 1e6):,} MB."
    )
