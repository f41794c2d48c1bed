"""`paragone similar`."""

import re
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from paragone.errors import InputError, NotFoundError
from paragone.formats.percentiles import describe_distance
from paragone.model.region import Region, format_box
from paragone_cli.options import HomeOption, JsonOption, parse_region, split_assignments
from paragone_cli.query import format_artist_names, resolve_artist_id

if TYPE_CHECKING:
    from paragone_cli.client import Json, QueryExecutor

MATCHES_FRAGMENT = """fragment Matches on MatchConnection { notice edges {
    distance percentile node { id title date artist { name } }
    influencePath { artists { name } } } }"""
DETAIL_MATCHES_FRAGMENT = """fragment Matches on DetailMatchConnection { edges {
    score mirrored box { x y width height } node { id title date artist { name } } } }"""
DETAIL_FIELDS = "detailMatches", "searchByDetail"
VARIABLE_TYPES = {
    "id": "ID!",
    "picture": "Upload!",
    "text": "String!",
    "first": "Int!",
    "lens": "String",
    "region": "Region",
    "filter": "PaintingFilter",
    "maxPerArtist": "Int",
    "orderBy": "DetailOrder!",
    **dict.fromkeys(["collapseCopies", "sameArtist", "earlier", "later", "mirrored"], "Boolean!"),
}


class RightsChoice(StrEnum):
    PUBLIC_DOMAIN = "public-domain"
    LICENSED = "licensed"
    RESTRICTED = "restricted"
    UNSTATED = "unstated"


def find_similar_paintings(
    example: Annotated[str, Argument(help="A painting id, an image file or a text description.")],
    first: Annotated[int, Option(min=1, help="Maximum number of results.")] = 10,
    lens: Annotated[str | None, Option(help="A lens name listed by `status`.")] = None,
    region: Annotated[
        str | None,
        Option(metavar="X,Y,WIDTH,HEIGHT", help="Search by this part, in fractions of the image."),
    ] = None,
    detail: Annotated[
        bool, Option("--detail", help="Find the works that contain the region or image, and where.")
    ] = False,
    by_date: Annotated[bool, Option("--by-date", help="With --detail: earliest first.")] = False,
    mirrored: Annotated[bool, Option(help="With --detail: include mirrored matches.")] = True,
    artist: Annotated[list[str] | None, Option(help="Only works by this name or id.")] = None,
    without_artist: Annotated[list[str] | None, Option(help="No works by this artist.")] = None,
    style: Annotated[list[str] | None, Option(help="Only works in this style.")] = None,
    collection: Annotated[list[str] | None, Option(help="Only works in this collection.")] = None,
    from_year: Annotated[int | None, Option(help="Only works of this year or later.")] = None,
    to_year: Annotated[int | None, Option(help="Only works of this year or earlier.")] = None,
    where: Annotated[
        list[str] | None,
        Option(metavar="COLUMN=VALUE", help="Only works with this value in a public column."),
    ] = None,
    rights: Annotated[
        list[RightsChoice] | None, Option(help="Only works with this status.")
    ] = None,
    max_per_artist: Annotated[int | None, Option(min=1, help="Maximum works per artist.")] = None,
    collapse_copies: Annotated[
        bool, Option("--collapse-copies", help="Show one of each set of copies.")
    ] = False,
    same_artist: Annotated[
        bool, Option("--same-artist", help="Include works by the painting's own artist.")
    ] = False,
    earlier: Annotated[bool, Option("--earlier", help="Only works before the painting.")] = False,
    later: Annotated[bool, Option("--later", help="Only works after the painting.")] = False,
    as_json: JsonOption = False,
    home: HomeOption = None,
) -> None:
    """Find paintings similar to a painting, an image or a text description.

    Repeat a filter to allow several values.
    """
    from paragone_cli.client import open_executor
    from paragone_cli.terminal import print_json, print_message, print_table

    if detail and lens:
        raise InputError(f"--detail uses no lens. Remove --lens {lens}.")
    if not detail and (by_date or not mirrored):
        raise InputError("--by-date and --no-mirrored need --detail.")
    options: Json = {
        "orderBy": by_date and "DATE",
        "first": first,
        "lens": lens,
        "region": region and parse_region(region),
        "maxPerArtist": max_per_artist,
        "collapseCopies": collapse_copies,
        "sameArtist": same_artist,
        "earlier": earlier,
        "later": later,
    }
    columns = [
        {"name": name, "values": [value]} for name, value in split_assignments("--where", where)
    ]
    with open_executor(home) as execute:
        options["filter"] = {
            "artists": artist and [resolve_artist_id(execute, name) for name in artist],
            "withoutArtists": [resolve_artist_id(execute, name) for name in without_artist or ()],
            "styles": style,
            "collections": collection,
            "fromYear": from_year,
            "toYear": to_year,
            "columns": columns,
            "rights": rights and [choice.name for choice in rights],
        }
        options = {name: value for name, value in options.items() if value}
        if detail:
            options["mirrored"] = mirrored
        matches = _execute_search(execute, example, options, by_detail=detail)
    if notice := matches.get("notice"):
        print_message(notice, to_stderr=True)
    if as_json:
        return print_json(matches)
    headings = "Id", "Title", "Artist", "Date"
    if detail:
        rows = map(_format_detail_row, matches["edges"])
        return print_table(["Score", *headings, "Box", "Mirrored"], rows)
    rows = map(_format_match_row, matches["edges"])
    return print_table(["Distance", *headings, "Influence"], rows)


def _execute_search(
    execute: QueryExecutor, example: str, options: Json, *, by_detail: bool
) -> Json:
    """Search by an image file, a painting id or text, whichever `example` is."""
    from paragone_cli.client import fetch_data

    is_image = re.search(r"\.\w{3,4}$", example) is not None
    id_query = "query ($id: ID!) { painting(id: $id) { id } }"
    if not is_image and fetch_data(execute, id_query, id=example)["painting"]:
        field = "detailMatches" if by_detail else "similar"
        return _fetch_matches(execute, field, options, painting_id=example)
    if re.fullmatch("[0-9a-f]{16}", example):
        raise NotFoundError(f"No painting has the id {example}.")
    if name := next(filter(options.get, ["earlier", "later"]), None):
        raise InputError(f"--{name} needs a painting id; got {example!r}. Filter by year instead.")
    options.pop("sameArtist", None)
    if is_image:
        picture = Path(example).expanduser().read_bytes()
        field = "searchByDetail" if by_detail else "searchByPicture"
        return _fetch_matches(execute, field, options | {"picture": picture})
    if by_detail or "region" in options:
        option = "--detail" if by_detail else "--region"
        raise InputError(f"{option} needs a painting id or an image file; got {example!r}.")
    options.pop("lens", None)
    return _fetch_matches(execute, "searchByText", options | {"text": example})


def _fetch_matches(
    execute: QueryExecutor, field: str, arguments: Json, painting_id: str | None = None
) -> Json:
    from paragone_cli.client import fetch_data

    argument_list = ", ".join(f"{name}: ${name}" for name in arguments)
    selection = f"matches: {field}({argument_list}) {{ ...Matches }}"
    if painting_id:
        selection = f"painting(id: $id) {{ {selection} }}"
        arguments = arguments | {"id": painting_id}
    definitions = ", ".join(f"${name}: {VARIABLE_TYPES[name]}" for name in arguments)
    fragment = DETAIL_MATCHES_FRAGMENT if field in DETAIL_FIELDS else MATCHES_FRAGMENT
    query = f"query ({definitions}) {{ {selection} }} {fragment}"
    data = fetch_data(execute, query, **arguments)
    matches: Json = data.get("painting", data)["matches"]
    return matches


def _format_match_row(edge: Json) -> list[object]:
    path_text = edge["influencePath"] and format_artist_names(edge["influencePath"])
    distance = describe_distance(edge["distance"], edge["percentile"])
    return [distance, *_format_painting_cells(edge["node"]), path_text]


def _format_detail_row(edge: Json) -> list[object]:
    box, mirrored = Region(**edge["box"]), "yes" if edge["mirrored"] else "no"
    return [
        f"{edge['score']:.2f}",
        *_format_painting_cells(edge["node"]),
        format_box(box),
        mirrored,
    ]


def _format_painting_cells(node: Json) -> list[object]:
    return [node["id"], node["title"], node["artist"] and node["artist"]["name"], node["date"]]
