"""`paragone evidence`."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from paragone.errors import InputError
from paragone.formats.percentiles import describe_distance
from paragone.model.year_range import YearRange
from paragone_cli.options import FromYearOption, HomeOption, JsonOption, ToYearOption
from paragone_cli.query import resolve_artist_id
from paragone_cli.terminal import print_json, print_message, print_table

if TYPE_CHECKING:
    from paragone_cli.client import Json

EVIDENCE_QUERY = """query (
      $influencer: ID!, $influenced: ID!, $first: Int!, $lens: String, $from: Int, $to: Int) {
    compare(one: $influencer, other: $influenced, lens: $lens, fromYear: $from, toYear: $to) {
      oneOnOther {
        influencer { id name } influenced { id name } possible distance percentile
        claims { kind rank score source struck }
        ranking { rank candidateCount score parts { name value } stability caveats assessment }
        evidence(first: $first, lens: $lens) {
          likeness description distance percentile order mirrored
          source { ...Work } sourceBox { ...Edges } painting { ...Work } box { ...Edges } } } } }
    fragment Work on Painting { id title date fileName }
    fragment Edges on Box { x y width height }"""


def show_evidence(
    influencer: Annotated[str, Argument(help="Name or id of the possible source.")],
    influenced: Annotated[str, Argument(help="Name or id of the influenced artist.")],
    first: Annotated[int, Option(min=1, help="Maximum number of pairs.")] = 6,
    lens: Annotated[
        str | None, Option(help="Show the nearest pairs under this lens alone.")
    ] = None,
    from_year: FromYearOption = None,
    to_year: ToYearOption = None,
    as_json: JsonOption = False,
    home: HomeOption = None,
) -> None:
    """Show the rank of an influence, suggested or not, and the pairs of paintings behind it.

    For a spreadsheet, use `paragone export csv FILE --of evidence`.
    """
    from paragone_cli.client import fetch_data, open_executor

    years = YearRange(from_year, to_year)
    variables: Json = {"first": first, "lens": lens, "from": from_year, "to": to_year}
    with open_executor(home) as execute:
        variables["influencer"] = resolve_artist_id(execute, influencer)
        variables["influenced"] = resolve_artist_id(execute, influenced)
        if variables["influencer"] == variables["influenced"]:
            raise InputError(f"Both names refer to {variables['influenced']}. Pass two artists.")
        comparison = fetch_data(execute, EVIDENCE_QUERY, **variables)["compare"]["oneOnOther"]
    if as_json:
        return print_json(comparison)
    source, artist = comparison["influencer"]["name"], comparison["influenced"]["name"]
    print_message(f"Did {source} influence {artist}{f' ({years})' if years else ''}?")
    for line in _describe_claims(comparison):
        print_message(line)
    if not comparison["evidence"]:
        return print_message(f"No work by {source} could be earlier than one of these by {artist}.")
    rows = (
        [number, _format_work(pair["source"]), _format_work(pair["painting"]), pair["description"]]
        for number, pair in enumerate(comparison["evidence"], 1)
    )
    print_message()
    return print_table(["", source, artist, "Likeness"], rows)


def _describe_claims(comparison: Json) -> list[str]:
    if not comparison["possible"]:
        lines = ["The dates rule it out. The source comes first: swap the two if you meant that."]
    else:
        lines = [] if comparison["claims"] else ["Neither documented nor among the suggestions."]
    for claim in comparison["claims"]:
        detail = claim["source"]
        if claim["kind"] == "SUGGESTED":
            detail = f"rank {claim['rank']} among the suggestions"
        line = ": ".join(filter(None, [claim["kind"].capitalize(), detail]))
        lines.append(line + " (struck in a review)" * claim["struck"])
    if ranking := comparison["ranking"]:
        parts = ", ".join(f"{part['name']} {part['value']:+z.1f}" for part in ranking["parts"])
        lines.append(
            f"By images and biography alone it ranks {ranking['rank']} of "
            f"{ranking['candidateCount']} possible sources ({parts})."
        )
        lines.append(ranking["assessment"])
        if caveats := ", ".join(ranking["caveats"]):
            lines.append(f"Caveats: {caveats.lower().replace('_', ' ')}.")
    if comparison["distance"] is not None:
        distance = describe_distance(comparison["distance"], comparison["percentile"])
        lines.append(f"Median distance of a work to the source's nearest: {distance}.")
    return lines


def _format_work(painting: Json) -> str:
    title = ", ".join(filter(None, [painting["title"] or "Untitled", painting["date"]]))
    return f"{title} ({painting['id']})"
