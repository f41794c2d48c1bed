"""Ingest one of the two demo collections."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import replace

import platformdirs

from paragone.errors import UnavailableError
from paragone.home import Home
from paragone.progress import Progress
from paragone.settings import Settings
from paragone.stores.local_neo4j.client import LocalNeo4jClient
from paragone_ingest.demo.museum_collection import read_museum_paintings
from paragone_ingest.demo.synthetic_collection import generate_collection
from paragone_ingest.pipeline import run_ingest
from paragone_ingest.record_merge import IngestOptions
from paragone_ingest.report import IngestReport

_MARKER_NAME = ".drawn-2"
"""Marks a complete set of generated images. Increment the number when the images change."""


def resolve_demo_settings(settings: Settings, *, real: bool, is_home_explicit: bool) -> Settings:
    """Unless `is_home_explicit`, use a separate home and stores to isolate the demo."""
    if is_home_explicit:
        return settings
    home = platformdirs.user_data_path("paragone") / ("demo-real" if real else "demo")
    return settings.model_copy(update={"home": home, "neo4j_uri": None, "qdrant_url": None})


def ingest_demo(
    settings: Settings, progress: Progress, *, real: bool, details: bool
) -> IngestReport:
    """Publish the demo. With `details`, keep its index if it has one, but do not start one."""
    with ExitStack() as exit_stack:
        if real:
            options = IngestOptions(
                sources=["famous paintings"],
                reader=lambda _, __, downloader, on_progress: read_museum_paintings(
                    downloader, on_progress
                ),
            )
        else:
            directory = settings.cache / "invented-painters"
            if not (marker_path := directory / _MARKER_NAME).exists():
                home = Home.create(settings.home)
                with ThreadPoolExecutor(1) as pool:
                    generation = pool.submit(generate_collection, directory)
                    if not settings.neo4j_uri:  # Start the local Neo4j meanwhile.
                        client = exit_stack.enter_context(closing(LocalNeo4jClient(home, settings)))
                        client.wait_for_ports(progress)
                    progress("Generating images", 0, None)
                    generation.result()
                marker_path.touch()
            options = IngestOptions(sources=[str(directory)])
        report = run_ingest(
            replace(options, details=None if details else False), settings, progress
        )
    if report.is_empty:
        cause = next((skipped.reason for skipped in report.skipped), "There were no records.")
        raise UnavailableError(f"None of the demo's images could be loaded. {cause}")
    report.hint = None
    return report
