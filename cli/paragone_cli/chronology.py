"""Commands that follow likeness through time: `influences`, `career` and `lineage`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import paragone
from paragone.errors import InputError
from paragone_cli.figures import FigureOption, describe_painting, prepare_figure_path
from paragone_cli.options import (
    ForceOption,
    FromYearOption,
    HomeOption,
    JsonOption,
    ToYearOption,
    check_overwrite,
)
from paragone_cli.query import resolve_artist_id
from paragone_cli.terminal import print_json, print_message, print_table

INFLUENCES_QUERY = """query ($id: ID!, $first: Int!, $lens: String, $from: Int, $to: Int) {
    artist(id: $id) {
      documented: documentedInfluences(first: 100) { edges { kind source rank node { id name } } }
      suggested: suggestedInfluences(first: $first, lens: $lens, fromYear: $from, toYear: $to) {
        edges { rank score stability caveats node { id name } } } } }"""

ArtistArgument = Annotated[str, Argument(help="Name or id of the influenced artist.")]
LensOption = Annotated[str | None, Option(help="A lens name listed by `status`.")]


def list_influences(
    artist: ArtistArgument,
    first: Annotated[int, Option(min=1, help="Maximum number of suggestions.")] = 10,
    lens: LensOption = None,
    from_year: FromYearOption = None,
    to_year: ToYearOption = None,
    as_json: JsonOption = False,
    home: HomeOption = None,
) -> None:
    """List an artist's documented and suggested sources."""
    from paragone_cli.client import fetch_data, open_executor

    with open_executor(home) as execute:
        variables = {"first": first, "lens": lens, "from": from_year, "to": to_year}
        id = resolve_artist_id(execute, artist)
        influences = fetch_data(execute, INFLUENCES_QUERY, id=id, **variables)["artist"]
    if as_json:
        return print_json(influences)
    for edge in influences["documented"]["edges"]:
        citation = f" ({edge['source']})" if edge["source"] else ""
        rank = f", measured rank {edge['rank']}" if edge["rank"] else ""
        print_message(f"{edge['kind'].capitalize()}: {edge['node']['name']}{citation}{rank}")
    rows = [
        [
            *(edge["rank"], edge["node"]["name"], f"{edge['score']:.2f}"),
            ", ".join(edge["caveats"]).lower().replace("_", " "),
        ]
        for edge in influences["suggested"]["edges"]
    ]
    if not rows:
        return print_message("Nobody is suggested: there are no works to compare in these years.")
    return print_table(["Rank", "Suggested source", "Score", "Caveats"], rows)


def show_career(
    artist: ArtistArgument,
    source: Annotated[
        list[str] | None, Option(help="Name or id of a source. Default: the artist's first six.")
    ] = None,
    lens: LensOption = None,
    figure: Annotated[Path | None, Option(metavar="FILE", help="Write a .svg chart.")] = None,
    force: ForceOption = False,
    as_json: JsonOption = False,
    home: HomeOption = None,
) -> None:
    """Show how an artist's likeness to each source rises and falls over the career."""
    from paragone.queries.outputs import open_output

    if figure:
        if figure.suffix.lower() != ".svg":
            raise InputError(f"The chart must be a .svg file; got {figure.name!r}.")
        check_overwrite(figure := figure.expanduser(), force=force)
    with paragone.open(home) as collection:
        source_ids = [collection.artist(name).id for name in source] if source else None
        career = collection.compute_career_likeness(
            collection.artist(artist).id, source_ids, lens=lens
        )
    periods = [(series.source, period) for series in career.series for period in series.periods]
    if as_json:
        rows = [{"source": source.id} | asdict(period) for source, period in periods]
        print_json({"dated_work_count": career.dated_work_count, "periods": rows})
    elif periods:
        print_table(
            ["Source", "Years", "Works", "Likeness", "95% interval", "Percentile"],
            (
                [
                    *(source.name, f"{period.from_year}–{period.to_year}", period.work_count),
                    f"{period.likeness:.2f}",
                    None if period.lower is None else f"{period.lower:.2f} to {period.upper:.2f}",
                    int(period.percentile),
                ]
                for source, period in periods
            ),
        )
    if not periods:
        missing = "source with works" if career.dated_work_count else "dated works"
        print_message(
            f"{career.artist.name} has no {missing}, so there is no chart.", to_stderr=True
        )
    elif figure:
        with open_output(figure) as file:
            file.write(career.to_svg().encode())
        print_message(f"Wrote {figure}.", to_stderr=True)


def show_lineage(
    start: Annotated[str, Argument(help="Id or accession number of the earlier painting.")],
    end: Annotated[str, Argument(help="Id or accession number of the later painting.")],
    max_steps: Annotated[int, Option(help="Maximum number of steps, up to 6.")] = 4,
    lens: LensOption = None,
    figure: FigureOption = None,
    force: ForceOption = False,
    as_json: JsonOption = False,
    home: HomeOption = None,
) -> None:
    """Find a chain of similar paintings from one work to a later one, in order of date."""
    from paragone.formats.percentiles import describe_distance

    figure = prepare_figure_path(figure, force=force)
    with paragone.open(home) as collection:
        start, end = collection.painting(start).id, collection.painting(end).id
        lineage = (
            collection.draw_lineage(start, end, figure, max_steps=max_steps, lens=lens)
            if figure
            else collection.find_lineage(start, end, max_steps=max_steps, lens=lens)
        )
    paintings, steps = [*map(describe_painting, lineage.paintings)], lineage.steps
    if as_json:
        distances = [{"distance": step.distance, "percentile": step.percentile} for step in steps]
        print_json({"paintings": paintings, "steps": distances})
    else:
        texts = ["", *(describe_distance(step.distance, step.percentile) for step in steps)]
        print_table(
            ["Id", "Title", "Maker", "Date", "Distance from the previous"],
            ([*painting.values(), text] for painting, text in zip(paintings, texts, strict=True)),
        )
    if figure:
        print_message(f"Wrote {figure}.", to_stderr=True)
