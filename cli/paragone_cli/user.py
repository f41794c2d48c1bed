"""`paragone user`: give each reviewer a name and a token."""

from typing import Annotated

import typer

from paragone_cli.options import HomeOption, JsonOption

app = typer.Typer(help="Add, list and remove named reviewers.", no_args_is_help=True)

NameArgument = Annotated[str, typer.Argument(help="The name shown as the author of reviews.")]


@app.command("add")
def add_user(name: NameArgument, home: HomeOption = None) -> None:
    """Add a reviewer and print their token. It is shown only once."""
    from paragone import users
    from paragone.home import Home
    from paragone.server_state import get_server_url
    from paragone.settings import load_settings
    from paragone_cli.terminal import print_message

    settings = load_settings(home)
    opened_home = Home.open(settings.home)
    typer.echo(users.add_user(opened_home, name))
    url = (not settings.base_uri and get_server_url(opened_home)) or settings.public_url
    # Standard error often goes to a log, so the link has a placeholder for the token.
    print_message(
        f"The token is shown only once. {name} signs in at {url}/#token=TOKEN", to_stderr=True
    )


@app.command("list")
def list_users(as_json: JsonOption = False, home: HomeOption = None) -> None:
    """List the reviewers who have a token."""
    from paragone import users
    from paragone.home import Home
    from paragone.settings import load_settings
    from paragone_cli.terminal import print_json, print_message, print_table

    stored_users = users.list_users(Home.open(load_settings(home).home))
    if as_json:
        rows = [{"name": user.name, "created": user.created.isoformat()} for user in stored_users]
        print_json({"users": rows})
    elif stored_users:
        print_table(["Name", "Added"], ([u.name, f"{u.created:%Y-%m-%d}"] for u in stored_users))
    else:
        print_message("There are no users. Add one with `paragone user add NAME`.")


@app.command("remove")
def remove_user(name: NameArgument, home: HomeOption = None) -> None:
    """Revoke a reviewer's token at once. Their reviews remain."""
    from paragone import users
    from paragone.home import Home
    from paragone.settings import load_settings
    from paragone_cli.terminal import print_message

    users.remove_user(Home.open(load_settings(home).home), name)
    print_message(f"Revoked the token of {name}. Their reviews remain in effect.")
