"""`paragone compare`."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

from typer import Option

from paragone.model.region import format_box
from paragone_cli.figures import FigureOption, prepare_figure_path
from paragone_cli.options import (
    ForceOption,
    HomeOption,
    ImageArgument,
    JsonOption,
    parse_image_argument,
)

if TYPE_CHECKING:
    from paragone.queries.detail_results import Comparison


def compare_images(
    one: ImageArgument,
    other: ImageArgument,
    figure: FigureOption = None,
    lens: Annotated[str | None, Option(help="The lens that measures the distance.")] = None,
    force: ForceOption = False,
    as_json: JsonOption = False,
    home: HomeOption = None,
) -> None:
    """Find the regions that correspond in two paintings or image files."""
    import paragone
    from paragone_cli.terminal import print_json, print_message

    sources = parse_image_argument(one), parse_image_argument(other)
    figure = prepare_figure_path(figure, force=force)
    with paragone.open(home) as collection:
        comparison = (
            collection.draw_comparison(*sources, figure, lens=lens)
            if figure
            else collection.compare_paintings(*sources, lens=lens)
        )
    if as_json:
        matches = [
            asdict(match)
            | {"one_box": match.one_box._asdict(), "other_box": match.other_box._asdict()}
            for match in comparison.matches
        ]
        print_json(asdict(comparison) | {"matches": matches})
    else:
        _print_comparison(comparison)
    if figure:
        print_message(f"Wrote {figure}.", to_stderr=True)


def _print_comparison(comparison: Comparison) -> None:
    from paragone.formats.percentiles import describe_distance
    from paragone_cli.terminal import print_message, print_table

    print_message(f"Distance {describe_distance(comparison.distance, comparison.percentile)}.")
    if not comparison.matches:
        print_message("No corresponding regions were found.")
        return
    rows = (
        [
            *(number, f"{match.score:.2f}", match.kind, "yes" if match.mirrored else "no"),
            *(format_box(match.one_box), format_box(match.other_box), match.status),
        ]
        for number, match in enumerate(comparison.matches, 1)
    )
    print_table(["", "Score", "Kind", "Mirrored", "First box", "Second box", "Status"], rows)
