"""Read-only commands: `query`, `path` and `status`."""

import json
import sys
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from paragone.errors import EmptyCollectionError, InputError, NotFoundError
from paragone_cli.options import HomeOption, JsonOption

if TYPE_CHECKING:
    from paragone_cli.client import Json, QueryExecutor

PATHS_QUERY = """query ($from: ID!, $to: ID!, $first: Int!, $via: Via!, $steps: Int!) {
    paths: influencePaths(from: $from, to: $to, first: $first, via: $via, maxSteps: $steps) {
      score isDated artists { id name }
      steps { kind score source influencer { name } influenced { name }
        evidence(first: 1) { painting { id title } source { id title } } } } }"""
STATUS_QUERY = """{ edition {
    number created preset lenses { name } paintingCount artistCount documentedCount notices } }"""


class ViaChoice(StrEnum):
    SUGGESTED = "suggested"
    DOCUMENTED = "documented"
    BOTH = "both"


def run_query(
    text: Annotated[str, Argument(help="The GraphQL query, or - to read it from standard input.")],
    variables: Annotated[str, Option(help="Query variables, as a JSON object.")] = "{}",
    home: HomeOption = None,
) -> None:
    """Execute a GraphQL query and print the JSON response."""
    from paragone_cli.client import open_executor
    from paragone_cli.terminal import print_json

    try:
        variable_values = dict(json.loads(variables))
    except ValueError, TypeError:
        raise InputError(
            f'--variables must be a JSON object, such as {{"id": "…"}}; got {variables!r}.'
        ) from None
    if not (text := (sys.stdin.read() if text == "-" else text).strip()):
        raise InputError("The query is empty. Try '{ artists { nodes { name } } }'.")
    with open_executor(home) as execute:
        response = execute(text, variable_values)
    print_json(response)
    raise typer.Exit(1 if "errors" in response else 0)


def find_influence_paths(
    influencer: Annotated[str, Argument(help="Name or id of the influencing artist.")],
    influenced: Annotated[str, Argument(help="Name or id of the influenced artist.")],
    first: Annotated[int, Option(min=1, help="Maximum number of paths.")] = 3,
    via: Annotated[ViaChoice, Option(help="Kinds of influence to follow.")] = ViaChoice.BOTH,
    max_steps: Annotated[int, Option(help="Maximum path length, up to 6.")] = 4,
    as_json: JsonOption = False,
    home: HomeOption = None,
) -> None:
    """Find influence paths from one artist to another."""
    from paragone_cli.client import fetch_data, open_executor
    from paragone_cli.terminal import print_json, print_message

    with open_executor(home) as execute:
        endpoint_ids = {
            "from": resolve_artist_id(execute, influencer),
            "to": resolve_artist_id(execute, influenced),
        }
        result = fetch_data(
            execute, PATHS_QUERY, **endpoint_ids, first=first, via=via.name, steps=max_steps
        )
    if as_json:
        return print_json(result)
    for path in result["paths"]:
        date_warning = "" if path["isDated"] else "; undated artists, so it may violate chronology"
        print_message(f"{format_artist_names(path)}  (score {path['score']:.2f}{date_warning})")
        for step in path["steps"]:
            print_message(
                f"  {step['influencer']['name']} → {step['influenced']['name']}: "
                f"{_format_step_evidence(step)}"
            )
    if not result["paths"]:
        print_message(f"No path of up to {max_steps} steps from {influencer} to {influenced}.")
    return None


def show_status(as_json: JsonOption = False, home: HomeOption = None) -> None:
    """Show the current edition, its counts and the server URL."""
    from paragone.home import Home
    from paragone.server_state import get_server_url
    from paragone.settings import load_settings
    from paragone_cli.client import fetch_data, open_executor
    from paragone_cli.terminal import print_json, print_message

    opened_home = Home.open(load_settings(home).home)
    with open_executor(home) as execute:
        edition = fetch_data(execute, STATUS_QUERY)["edition"]
    if edition is None:
        raise EmptyCollectionError(
            f"{opened_home.path} is empty. Add paintings with `paragone ingest DIRECTORY`."
        )
    server_url = get_server_url(opened_home)
    if as_json:
        return print_json({"home": str(opened_home.path), "server": server_url, **edition})
    print_message(f"Home       {opened_home.path}")
    print_message(
        f"Edition    {edition['number']}, created {edition['created'][:16].replace('T', ' ')} UTC"
    )
    print_message(f"Paintings  {edition['paintingCount']:,}")
    print_message(
        f"Artists    {edition['artistCount']:,}, {edition['documentedCount']:,} documented pairs"
    )
    print_message(
        f"Preset     {edition['preset']}: {', '.join(lens['name'] for lens in edition['lenses'])}"
    )
    print_message(f"Server     {server_url or 'not running'}")
    for notice in edition["notices"]:
        print_message(notice)
    return None


def resolve_artist_id(execute: QueryExecutor, name_or_id: str) -> str:
    from paragone_cli.client import fetch_data

    query = "query ($name: String!) { artist(name: $name) { id } artists(text: $name, first: 5) {"
    result = fetch_data(execute, query + " nodes { name } } }", name=name_or_id)
    if not result["artist"]:
        closest_names = ", ".join(artist["name"] for artist in result["artists"]["nodes"])
        raise NotFoundError(
            f"No artist has the name or id {name_or_id!r}."
            + (closest_names and f" Closest matches: {closest_names}.")
        )
    return str(result["artist"]["id"])


def format_artist_names(path: Json) -> str:
    return " → ".join(artist["name"] for artist in path["artists"])


def _format_step_evidence(step: Json) -> str:
    if step["kind"] != "SUGGESTED":
        return ", ".join(filter(None, [step["kind"].lower(), step["source"]]))
    pair_descriptions = (
        f', because "{pair["source"]["title"]}" resembles "{pair["painting"]["title"]}"'
        for pair in step["evidence"]
    )
    return f"suggested with score {step['score']:.2f}{''.join(pair_descriptions)}"
