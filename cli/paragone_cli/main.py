"""Command registration and entry point. Commands import lazily to keep `--help` fast."""

import errno
import gc
import io
import sys
from collections.abc import Callable
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

import paragone
from paragone.errors import MissingExtraError, ParagoneError
from paragone_cli import (
    chronology,
    compare,
    demo,
    evaluate,
    evidence,
    export,
    figures,
    ingest,
    maintenance,
    origin,
    query,
    review,
    serve,
    similar,
    source,
    user,
)
from paragone_cli.logs import configure_logging, enable_verbose_logging
from paragone_cli.terminal import print_message


class RootGroup(TyperGroup):
    """Shares its `--verbose` option with every command, so that it is accepted in any position."""

    def __init__(self, **attributes: Any) -> None:
        super().__init__(**attributes)
        [verbose_option] = (option for option in self.params if option.name == "verbose")
        commands = list(self.commands.values())
        for command in commands:
            command.params.append(verbose_option)
            if isinstance(command, TyperGroup):
                commands += command.commands.values()


app = typer.Typer(
    cls=RootGroup,
    help="Find visual links between paintings, and who may have influenced whom.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command("demo")(demo.run_demo)
app.command("ingest")(ingest.run_ingest)
app.command("serve")(serve.run_server)
app.command("query")(query.run_query)
app.command("similar")(similar.find_similar_paintings)
app.command("compare")(compare.compare_images)
app.command("origin")(origin.estimate_origin)
app.command("path")(query.find_influence_paths)
app.command("influences")(chronology.list_influences)
app.command("evidence")(evidence.show_evidence)
app.command("career")(chronology.show_career)
app.command("lineage")(chronology.show_lineage)
app.command("motifs")(figures.list_motifs)
app.command("dossier")(figures.write_dossier)
app.command("status")(query.show_status)
app.command("export")(export.run_export)
app.command("verify")(maintenance.verify_home)
app.command("backup")(maintenance.run_backup)
app.command("restore")(maintenance.run_restore)
app.add_typer(source.app, name="source")
app.add_typer(review.app, name="review")
app.add_typer(user.app, name="user")
app.add_typer(evaluate.app, name="evaluate")


def print_version(is_requested: bool) -> None:
    if is_requested:
        print_message(f"paragone {paragone.__version__}")
        raise typer.Exit


@app.callback()
def declare_global_options(
    version: Annotated[
        bool,
        typer.Option("--version", help="Print the version.", callback=print_version, is_eager=True),
    ] = False,
    verbose: Annotated[
        bool,
        typer.Option(
            "--verbose",
            help="Log stages, store calls and downloads to standard error.",
            callback=enable_verbose_logging,
            expose_value=False,
        ),
    ] = False,
) -> None:
    pass


def raise_gc_thresholds() -> None:
    """Run garbage collection less often: it would rescan millions of long-lived objects."""
    gc.set_threshold(100_000, 100, 100)


def main(on_missing_extra: Callable[[str], None] | None = None) -> None:
    """Run the command. `on_missing_extra` may install an extra and restart the process."""
    raise_gc_thresholds()
    configure_logging()
    if isinstance(sys.stdout, io.TextIOWrapper):
        # The default encoding of a pipe on Windows cannot represent many artists' names.
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        app()
    except (ParagoneError, OSError) as error:
        if on_missing_extra and isinstance(error, MissingExtraError):
            on_missing_extra(error.extra)
        is_disk_full = isinstance(error, OSError) and error.errno == errno.ENOSPC
        print_message(
            "The disk is full. Free some space, then retry." if is_disk_full else error,
            to_stderr=True,
        )
        sys.exit(1)
