"""`paragone origin`."""

from pathlib import Path
from typing import TYPE_CHECKING

from paragone.errors import NotFoundError
from paragone_cli.options import HomeOption, ImageArgument, JsonOption, parse_image_argument

if TYPE_CHECKING:
    from paragone_cli.client import Json

ESTIMATE_FRAGMENT = """fragment Estimate on OriginEstimate {
    artists { probability artist { id name } works { id title } } otherArtistProbability
    earliest latest year datingWorks { id title date } copies { id title } }"""
UPLOAD_QUERY = "query ($picture: Upload!) { estimateOrigin(picture: $picture) { ...Estimate } }"
PAINTING_QUERY = "query ($id: ID!) { painting(id: $id) { estimateOrigin { ...Estimate } } }"


def estimate_origin(
    image: ImageArgument, as_json: JsonOption = False, home: HomeOption = None
) -> None:
    """Estimate who painted a painting or an image file, and when."""
    from paragone_cli.client import fetch_data, open_executor
    from paragone_cli.terminal import print_json

    source = parse_image_argument(image)
    with open_executor(home) as execute:
        if isinstance(source, Path):
            data = fetch_data(
                execute, UPLOAD_QUERY + ESTIMATE_FRAGMENT, picture=source.read_bytes()
            )
        else:
            data = fetch_data(execute, PAINTING_QUERY + ESTIMATE_FRAGMENT, id=source)["painting"]
    if not data:
        raise NotFoundError(f"No painting has the id {source}.")
    (print_json if as_json else _print_estimate)(data["estimateOrigin"])


def _print_estimate(estimate: Json) -> None:
    from paragone_cli.terminal import print_message, print_table

    rows = [
        [
            _format_probability(item["probability"]),
            item["artist"]["name"],
            _list_works(item["works"][:2]),
        ]
        for item in estimate["artists"]
    ]
    if rows:
        other_row = [_format_probability(estimate["otherArtistProbability"]), "None of these", ""]
        print_table(["Probability", "Artist", "Most similar works"], [*rows, other_row])
    else:
        print_message("No artist can be estimated: the collection has fewer than three.")
    if estimate["year"] is None:
        print_message("No date can be estimated: too few works have dates.")
    else:
        print_message(
            f"About {estimate['year']}; 80% range {estimate['earliest']} to {estimate['latest']}. "
            f"Most similar dated works: {_list_works(estimate['datingWorks'][:2])}."
        )
    if estimate["copies"]:
        print_message(f"Suspected copies, left out: {_list_works(estimate['copies'])}.")
    print_message("This is an estimate from the image alone, not an attribution.")


def _format_probability(probability: float) -> str:
    if probability < 0.01:
        return "<1%"
    return ">99%" if probability > 0.99 else f"{probability:.0%}"


def _list_works(works: list[Json]) -> str:
    return "; ".join(f"{work['title'] or 'Untitled'} ({work['id']})" for work in works)
