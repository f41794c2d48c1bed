"""`paragone source`: list and remove the sources of a collection."""

import shlex
from dataclasses import asdict
from typing import Annotated

import typer

from paragone_cli.options import HomeOption, JsonOption

app = typer.Typer(help="List and remove sources.", no_args_is_help=True)


@app.command("list")
def list_sources(as_json: JsonOption = False, home: HomeOption = None) -> None:
    """List each source with its last location, its contents and its remembered options."""
    import paragone
    from paragone_cli.terminal import print_json, print_table

    with paragone.open(home) as collection:
        sources = collection.sources()
    if as_json:
        print_json({"sources": [asdict(source) for source in sources]})
        return
    rows = (
        [
            source.name,
            f"{source.paintings:,}",
            f"{source.biographies:,}",
            f"{source.influences:,}",
            source.location,
            shlex.join(source.options.to_arguments()),
        ]
        for source in sources
    )
    print_table(["Name", "Paintings", "Biographies", "Influences", "Location", "Options"], rows)


@app.command("remove")
def remove_source(
    name: Annotated[str, typer.Argument(help="A name from `paragone source list`.")],
    as_json: JsonOption = False,
    home: HomeOption = None,
) -> None:
    """Remove a source's paintings, biographies and influences. Reviews and your files are kept."""
    from paragone.settings import load_settings
    from paragone_cli.reports import print_report, serialize_report
    from paragone_cli.terminal import print_json, show_progress_bar
    from paragone_ingest.sync import removal

    with show_progress_bar() as progress:
        report = removal.remove_source(name, load_settings(home), progress)
    if as_json:
        print_json(serialize_report(report))
    else:
        print_report(report, None)
