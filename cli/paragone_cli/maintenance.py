"""Maintenance commands: `verify`, `backup` and `restore`."""

from pathlib import Path
from typing import Annotated

import typer

from paragone_cli.options import HomeOption


def verify_home(
    repair: Annotated[
        bool, typer.Option("--repair", help="Recover lost data and rebuild derived data.")
    ] = False,
    home: HomeOption = None,
) -> None:
    """Check that Neo4j, Qdrant and the caches are consistent."""
    from paragone.settings import load_settings
    from paragone_cli.terminal import print_message, show_progress_bar
    from paragone_ingest import verification

    with show_progress_bar() as progress:
        report = verification.verify_home(load_settings(home), progress, repair=repair)
    for problem in report.repaired:
        print_message(f"Repaired: {problem}")
    if missing_images := report.missing_images:
        print_message(
            f"{len(missing_images):,} image files are missing, such as {missing_images[0]}"
        )
        print_message(
            "Their thumbnails are used instead. If the files have moved, ingest the new location."
        )
    for problem in report.problems:
        print_message(problem)
    if report.problems:
        print_message(
            "These errors cannot be repaired." if repair else "Run `paragone verify --repair`."
        )
        raise typer.Exit(1)
    print_message("The stores and caches are consistent.")


def run_backup(
    file: Annotated[Path, typer.Argument(help="The zip file to write.")], home: HomeOption = None
) -> None:
    """Write records, reviews, features and thumbnails to one file. A server may keep running."""
    from paragone.settings import load_settings
    from paragone_cli.terminal import print_message, show_progress_bar
    from paragone_ingest.backup import create_backup

    with show_progress_bar() as progress:
        stored_state = create_backup(file, load_settings(home), progress)
    print_message(
        f"Wrote {len(stored_state.paintings):,} paintings and {len(stored_state.reviews):,} "
        f"reviews to {file}"
    )


def run_restore(
    file: Annotated[Path, typer.Argument(help="A file written by `backup`.")],
    home: HomeOption = None,
) -> None:
    """Restore a backup into an empty home."""
    from paragone.settings import load_settings
    from paragone_cli.terminal import print_message, show_progress_bar
    from paragone_ingest import backup

    with show_progress_bar() as progress:
        edition_data = backup.restore_backup(file, load_settings(home), progress)
    print_message(
        f"Restored {len(edition_data.paintings):,} paintings and {len(edition_data.artists):,} "
        "artists."
    )
