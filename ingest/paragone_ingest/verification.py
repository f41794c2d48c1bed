"""Verify a home's stores and caches against its records, and repair them."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from paragone.analysis.result import AnalysisArrays
from paragone.errors import ParagoneError
from paragone.home import Home, acquire_write_lock
from paragone.model.edition import Edition
from paragone.model.painting_summary import PaintingSummary
from paragone.progress import Progress
from paragone.settings import Settings
from paragone.stores.edition_files import read_analysis, read_records, read_summaries
from paragone.stores.graph.editions import read_edition
from paragone.stores.graph.integrity import build_data_loss_error
from paragone.stores.graph.paintings import clear_content_hashes, count_paintings_and_links
from paragone.stores.graph.records import extract_stored_record
from paragone.stores.vectors import VectorQuery
from paragone.vision.thumbnails import get_thumbnail_path
from paragone_ingest.details.indexer import DetailIndexer
from paragone_ingest.details.verification import find_index_problems, rebuild_index
from paragone_ingest.feature_cache import open_cache
from paragone_ingest.features import read_images
from paragone_ingest.pipeline import open_publisher
from paragone_ingest.publishing.conversion import build_links
from paragone_ingest.publishing.publisher import Publisher
from paragone_ingest.recovery import (
    find_owned_data_losses,
    find_recovery_copy_problems,
    recover_owned_data,
)
from paragone_ingest.stored_state import StoredState

SAMPLE_SIZE = 200


@dataclass(frozen=True)
class VerificationReport:
    problems: list[str]
    repaired: list[str]
    missing_images: list[str]
    """Paths of missing originals. Not counted as problems, because thumbnails replace them."""


def verify_home(
    settings: Settings, progress: Progress, *, repair: bool = False
) -> VerificationReport:
    home = Home.open(settings.home)
    with acquire_write_lock(home):
        recovered = recover_owned_data(home, settings, progress) if repair else []
        with open_publisher(home, settings, progress) as publisher:
            database = publisher.database
            if losses := find_owned_data_losses(database):
                raise build_data_loss_error(home, losses)
            stored = StoredState.from_database(database)
            initial_problems = problems = list(_find_problems(publisher, stored))
            if problems and repair:
                _rebuild_derived_data(publisher, stored)
                problems = list(_find_problems(publisher, StoredState.from_database(database)))
    paths = (home.path / painting.picture.path for painting in stored.paintings.values())
    return VerificationReport(
        problems=problems,
        repaired=[
            *recovered,
            *(problem for problem in initial_problems if problem not in problems),
        ],
        missing_images=[str(path) for path in paths if not path.exists()],
    )


def _rebuild_derived_data(publisher: Publisher, stored: StoredState) -> None:
    home, preset = publisher.database.home, stored.require_edition().resolved_preset
    paths = [painting.picture.path for painting in stored.paintings.values()]
    read_images(paths, preset.features, home, publisher.settings, publisher.progress)
    clear_content_hashes(publisher.database)
    edition_data = stored.build_edition_data(publisher.load_feature)
    edition = publisher.rebuild_edition(edition_data, preset, stored)
    if edition.details:
        indexer = DetailIndexer.from_publisher(publisher)
        rebuild_index(indexer, edition.number, edition_data.paintings)


def _find_problems(publisher: Publisher, stored: StoredState) -> Iterator[str]:
    home, edition, paintings = publisher.database.home, stored.require_edition(), stored.paintings
    digests = {painting.picture.digest for painting in paintings.values()}
    if not edition.settled:
        yield "The last ingest was interrupted after publishing its edition."
    yield from find_recovery_copy_problems(home, edition)
    if missing_count := sum(not get_thumbnail_path(home, digest).exists() for digest in digests):
        yield f"{missing_count:,} thumbnails are missing."
    with open_cache(home, feature_names := edition.resolved_preset.features) as cache:
        if missing_count := len(
            {
                digest
                for name in feature_names
                for digest in cache.find_missing_digests(name, digests)
            }
        ):
            yield f"{missing_count:,} images have no cached features."
    if edition.details:
        indexer = DetailIndexer.from_publisher(publisher)
        yield from find_index_problems(indexer, edition.number, paintings)
    _, graph = read_edition(publisher.database)
    try:
        summaries = read_summaries(home, edition.number)
        arrays = read_analysis(home, edition.number)
        records = read_records(home, edition.number)
        published = [records.read_painting(row) for row in range(len(arrays.painting_ids))]
        if summaries != [*map(PaintingSummary.from_painting, published)] or [
            *map(extract_stored_record, published)
        ] != [*paintings.values()]:
            yield "The paintings in the edition's files differ from those in Neo4j."
        elif arrays.artist_ids.tolist() != [artist.id for artist in graph.artists]:
            yield "The artists in Neo4j differ from those in the edition's files."
        else:
            yield from _find_graph_problems(publisher, arrays)
            yield from _find_vector_problems(publisher, edition, summaries, arrays)
    except ParagoneError as error:
        yield str(error).splitlines()[0]


def _find_graph_problems(publisher: Publisher, arrays: AnalysisArrays) -> Iterator[str]:
    visible_ids = set(arrays.painting_ids[arrays.is_visible].tolist())
    links = build_links(arrays)
    expected = (
        len(visible_ids),
        sum(target_id in visible_ids for id in visible_ids for target_id, _ in links[id]),
    )
    for name, actual_count, expected_count in zip(
        ("Painting", "Link"), count_paintings_and_links(publisher.database), expected, strict=True
    ):
        if actual_count != expected_count:
            yield f"Neo4j has {actual_count:,} {name} nodes; expected {expected_count:,}."


def _find_vector_problems(
    publisher: Publisher, edition: Edition, summaries: list[PaintingSummary], arrays: AnalysisArrays
) -> Iterator[str]:
    """Check the point count, and that a sample of points is found by their own vectors."""
    reader = publisher.vector_store.open(edition.vectors, edition.number)
    if (count := reader.count()) != len(summaries):
        yield f"Qdrant has {count:,} points; expected {len(summaries):,}."
    rows = range(0, len(summaries), max(1, len(summaries) // SAMPLE_SIZE))
    for lens in edition.resolved_preset.lenses:
        queries = [VectorQuery(np.array(arrays.vectors[lens.name][row]), 1) for row in rows]
        results = reader.search(lens.name, queries)
        mismatch_count = sum(not hits or hits[0].distance > 1e-3 for hits in results)
        # Allow 2% mismatches, because the search is approximate.
        if mismatch_count > len(rows) // 50:
            yield f"Qdrant's {lens.name} vectors differ from the edition's."
    reader.close()
