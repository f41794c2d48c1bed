"""Commands that write something to print: `motifs` and `dossier`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

import paragone
from paragone.errors import InputError, NotFoundError
from paragone.model.region import format_box
from paragone_cli.options import (
    ForceOption,
    FromYearOption,
    HomeOption,
    JsonOption,
    ToYearOption,
    check_overwrite,
)
from paragone_cli.terminal import print_json, print_message, print_table

if TYPE_CHECKING:
    from paragone.queries.detail_results import Motif
    from paragone.queries.results import Painting

FigureOption = Annotated[
    Path | None, Option(metavar="FILE", help="Also write a figure for print, as a .png or .pdf.")
]


def list_motifs(
    id: Annotated[str | None, Argument(help="A motif id. Default: the best motifs.")] = None,
    first: Annotated[int, Option(min=1, help="Maximum number of motifs.")] = 10,
    figure: FigureOption = None,
    force: ForceOption = False,
    as_json: JsonOption = False,
    home: HomeOption = None,
) -> None:
    """List the figures and objects that recur, with their occurrences in order of date."""
    if figure and not id:
        raise InputError("--figure needs a motif id. List them with `paragone motifs`.")
    figure = prepare_figure_path(figure, force=force)
    with paragone.open(home) as collection:
        if not collection.has_detail_index():
            raise InputError("Motifs need a detail index. Run `paragone ingest --details`.")
        if not id:
            motifs: list[Motif] = collection.motifs(first=first)
        elif motif := collection.draw_motif(id, figure) if figure else collection.motif(id):
            motifs = [motif]
        else:
            raise NotFoundError(f"No motif has the id {id!r}. List them with `paragone motifs`.")
    rows = [
        {"motif": motif.id, **describe_painting(item.painting), "box": format_box(item.box)}
        for motif in motifs
        for item in motif.occurrences
    ]
    if as_json:
        print_json({"occurrences": rows})
    else:
        headings = ["Motif", "Id", "Title", "Maker", "Date", "Box"]
        print_table(headings, ([*row.values()] for row in rows))
    if figure:
        print_message(f"Wrote {figure}.", to_stderr=True)


def write_dossier(
    influencer: Annotated[str, Argument(help="Name or id of the influencing artist.")],
    influenced: Annotated[str, Argument(help="Name or id of the influenced artist.")],
    file: Annotated[Path, Argument(help="The .html file to write.")],
    first: Annotated[int, Option(min=0, help="Number of pairs of paintings, up to 20.")] = 6,
    lens: Annotated[str | None, Option(help="Measure under this lens alone.")] = None,
    from_year: FromYearOption = None,
    to_year: ToYearOption = None,
    force: ForceOption = False,
    home: HomeOption = None,
) -> None:
    """Write one HTML file with the claim, evidence, chart and citations for an influence."""
    if file.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"A dossier must be a .html file; got {file.name!r}. Print it for a PDF.")
    check_overwrite(file := file.expanduser(), force=force)
    with paragone.open(home) as collection:
        collection.write_dossier(
            collection.artist(influenced).id,
            collection.artist(influencer).id,
            file,
            first=first,
            lens=lens,
            from_year=from_year,
            to_year=to_year,
        )
    print_message(f"Wrote {file}.")


def prepare_figure_path(path: Path | None, *, force: bool) -> Path | None:
    """Expand `path`, and refuse its format or an existing file before any slow work."""
    if path:
        from paragone.formats.figures import resolve_figure_format

        resolve_figure_format(path.suffix.removeprefix("."))
        check_overwrite(path := path.expanduser(), force=force)
    return path


def describe_painting(painting: Painting) -> dict[str, str | None]:
    from paragone.formats.iiif import format_makers

    return {
        "id": painting.id,
        "title": painting.title,
        "maker": format_makers(painting) or None,
        "date": painting.date,
    }
