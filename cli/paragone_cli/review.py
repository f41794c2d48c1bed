"""`paragone review`: list, create and undo reviews between ingests."""

from typing import Annotated

import typer

from paragone_cli.options import HomeOption
from paragone_cli.query import resolve_artist_id

app = typer.Typer(help="List and undo reviews; merge and split artists.", no_args_is_help=True)

NoteOption = Annotated[str | None, typer.Option(help="The reason for the review.")]


@app.command("list")
def list_reviews(
    first: Annotated[int, typer.Option(help="Maximum number of reviews.")] = 50,
    author: Annotated[str | None, typer.Option(help="Only this reviewer's reviews.")] = None,
    contested: Annotated[
        bool, typer.Option("--contested", help="Only reviews that another reviewer contradicts.")
    ] = False,
    home: HomeOption = None,
) -> None:
    """List the most recent reviews."""
    from paragone_cli.client import fetch_data, open_executor
    from paragone_cli.terminal import print_table

    query = """query ($first: Int!, $author: String, $contested: Boolean!) {
        reviews(first: $first, author: $author, contested: $contested) {
            nodes { id author verdict subjects note undone conflicts { author } } } }"""
    with open_executor(home) as execute:
        result = fetch_data(execute, query, first=first, author=author, contested=contested)
    rows = (
        [
            review["id"],
            review["author"],
            review["verdict"].lower(),
            ", ".join(review["subjects"]),
            review["note"],
            review["undone"] and "yes",
            ", ".join(sorted({other["author"] for other in review["conflicts"]})),
        ]
        for review in result["reviews"]["nodes"]
    )
    print_table(["Id", "Author", "Verdict", "Subjects", "Note", "Undone", "Contested by"], rows)


@app.command("merge")
def merge_artists(artist: str, into: str, note: NoteOption = None, home: HomeOption = None) -> None:
    """Record that two artists, given by name or id, are the same person."""
    from paragone_cli.client import fetch_data, open_executor

    query = """mutation ($artist: ID!, $into: ID!, $note: String) {
        review: mergeArtists(artist: $artist, into: $into, note: $note) { id } }"""
    with open_executor(home) as execute:
        ids = {
            "artist": resolve_artist_id(execute, artist),
            "into": resolve_artist_id(execute, into),
        }
        _print_confirmation(fetch_data(execute, query, **ids, note=note)["review"]["id"])


@app.command("separate")
def separate_artists(
    one: str, other: str, note: NoteOption = None, home: HomeOption = None
) -> None:
    """Record that two artists, given by name or id, are different people, even if merged."""
    from paragone.parsing.names import slugify_name
    from paragone_cli.client import fetch_data, open_executor

    query = """mutation ($one: ID!, $other: ID!, $note: String) {
        review: separateArtists(one: $one, other: $other, note: $note) { id } }"""
    with open_executor(home) as execute:
        ids = [resolve_artist_id(execute, name) for name in (one, other)]
        if ids[0] == ids[1]:  # They are merged, so pass the ids that they had before.
            ids = [slugify_name(name) for name in (one, other)]
        result = fetch_data(execute, query, one=ids[0], other=ids[1], note=note)
        _print_confirmation(result["review"]["id"])


@app.command("split")
def split_artist(
    artist: str, paintings: list[str], note: NoteOption = None, home: HomeOption = None
) -> None:
    """Record that the paintings, given by id, are by a different artist of the same name."""
    from paragone_cli.client import fetch_data, open_executor

    query = """mutation ($artist: ID!, $paintings: [ID!]!, $note: String) {
        review: splitArtist(artist: $artist, paintings: $paintings, note: $note) { id } }"""
    with open_executor(home) as execute:
        result = fetch_data(
            execute,
            query,
            artist=resolve_artist_id(execute, artist),
            paintings=paintings,
            note=note,
        )
        _print_confirmation(result["review"]["id"])


@app.command("undo")
def undo_review(review: str, home: HomeOption = None) -> None:
    """Undo the review with the given id."""
    from paragone_cli.client import fetch_data, open_executor
    from paragone_cli.terminal import print_message

    with open_executor(home) as execute:
        fetch_data(execute, "mutation ($id: ID!) { undoReview(id: $id) { id } }", id=review)
    print_message(
        f"Undid {review}. Suggestions and artists are updated at the next `paragone ingest`."
    )


def _print_confirmation(review_id: str) -> None:
    from paragone_cli.terminal import print_message

    print_message(f"Recorded {review_id}. It takes effect at the next `paragone ingest`.")
