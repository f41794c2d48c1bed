"""`paragone demo`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from paragone_cli.options import HostOption, PortOption
from paragone_cli.serve import serve_collection

if TYPE_CHECKING:
    from paragone.collection import Collection
    from paragone.settings import Settings

EXAMPLE_QUERY = """{ paintings(first: 1) { nodes { title artist { name }
    similar(first: 3) { edges { distance node { title artist { name } }
      influencePath { artists { name } } } } } } }"""


def run_demo(
    real: Annotated[
        bool, typer.Option("--real", help="Download famous public-domain paintings from a museum.")
    ] = False,
    details: Annotated[
        bool,
        typer.Option(help="Build the detail index in the background."),
    ] = True,
    host: HostOption = "127.0.0.1",
    port: PortOption = 8000,
    home: Annotated[
        Path | None, typer.Option(help="Home directory. Default: a separate home for the demo.")
    ] = None,
) -> None:
    """Ingest and serve a small synthetic collection."""
    from multiprocessing import get_context
    from shlex import quote
    from shutil import which

    from paragone.settings import load_settings
    from paragone_cli.reports import print_report
    from paragone_cli.terminal import print_message, show_progress_bar
    from paragone_graphql.server import create_listener
    from paragone_ingest.demo.borrowed_figure import find_mirrored_pair
    from paragone_ingest.demo.ingest import ingest_demo, resolve_demo_settings

    settings = resolve_demo_settings(
        load_settings(home), real=real, is_home_explicit=home is not None
    )

    def on_ready(collection: Collection, url: str) -> None:
        if path := collection.find_featured_path():
            query_string = f"from={path.artists[0].id}&to={path.artists[-1].id}"
            print_message(f"\nExample influence path: {path}\n  {url}/path?{query_string}")
        if pair := find_mirrored_pair(collection):
            print_message("\nExample of a borrowed figure, mirrored:")
            print_message(f"  {url}/compare?one={pair[0]}&other={pair[1]}")
        print_message(f"\nExample query, to run at {url}/graphql or in another terminal:")
        # run.py installs the executable without adding it to PATH.
        executable_path = quote(str(Path(sys.executable).with_name("paragone")))
        command = "paragone" if which("paragone") else executable_path
        print_message(f"  {command} query --home {quote(str(settings.home))} '{EXAMPLE_QUERY}'\n")
        if details and not report.details:
            print_message("Building the detail index in the background. Motifs need it.")
            arguments = settings, url
            get_context("spawn").Process(
                target=_build_detail_index, args=arguments, daemon=True
            ).start()

    with create_listener(host, port) as listener:
        if not real:
            print_message("These artists and images are generated, with synthetic influence paths.")
        with show_progress_bar() as progress:
            report = ingest_demo(settings, progress, real=real, details=details)
        print_report(report, None)
        serve_collection(listener, settings, on_ready)


def _build_detail_index(settings: Settings, url: str) -> None:
    """Runs in a child process, which may be killed at any time: the next demo resumes the index."""
    import signal

    from paragone.errors import ParagoneError
    from paragone.home import Home, get_background_lock
    from paragone.processes import terminate_with_parent
    from paragone_cli.terminal import print_message
    from paragone_ingest.pipeline import run_ingest
    from paragone_ingest.record_merge import IngestOptions

    signal.signal(signal.SIGINT, signal.SIG_DFL)
    terminate_with_parent()
    try:
        with get_background_lock(Home.open(settings.home)):
            run_ingest(IngestOptions(details=True), settings)
    except ParagoneError as error:
        print_message(error, to_stderr=True)
    else:
        print_message(f"The detail index is ready: {url}/motifs")
