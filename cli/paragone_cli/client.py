"""GraphQL client for a home: uses its server if one is running, otherwise executes in-process."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import Any

from paragone.errors import ParagoneError, UnavailableError
from paragone.home import Home
from paragone.server_state import get_owner_token, get_server_url
from paragone.settings import Settings, load_settings

Json = dict[str, Any]
QueryExecutor = Callable[[str, Json], Json]
"""Maps `(query, variables)` to the response. A `bytes` variable is sent as a file upload."""


@contextmanager
def open_executor(home_path: Path | None) -> Iterator[QueryExecutor]:
    settings = load_settings(home_path)
    home = Home.open(settings.home)
    if url := get_server_url(home):
        yield lambda query, variables: _post_query(
            url, get_owner_token(home, settings), query, variables
        )
    else:
        with _open_in_process_executor(home, settings) as execute:
            yield execute


def fetch_data(execute: QueryExecutor, query: str, **variables: object) -> Json:
    """Execute `query` and return its `data`. Raise `ParagoneError` if the response has errors."""
    response = execute(query, variables)
    if errors := response.get("errors"):
        raise ParagoneError(errors[0]["message"])
    data: Json = response["data"]
    return data


def _post_query(url: str, token: str, query: str, variables: Json) -> Json:
    import httpx

    files = {name: value for name, value in variables.items() if isinstance(value, bytes)}
    body: Json = {"json": {"query": query, "variables": variables | dict.fromkeys(files)}}
    if files:
        file_map = {name: [f"variables.{name}"] for name in files}
        form_fields = {"operations": json.dumps(body["json"]), "map": json.dumps(file_map)}
        body = {"data": form_fields, "files": files}
    # The server is local and uses plain HTTP, so skip proxy settings and loading CA certificates.
    with httpx.Client(trust_env=False, verify=False, timeout=None) as client:
        try:
            headers = {"Authorization": f"Bearer {token}"}
            response: Json = client.post(f"{url}/graphql", headers=headers, **body).json()
        except (httpx.HTTPError, ValueError) as error:
            raise UnavailableError(f"The request to the server at {url} failed: {error}") from None
    return response


@contextmanager
def _open_in_process_executor(home: Home, settings: Settings) -> Iterator[QueryExecutor]:
    from paragone.collection import Collection
    from paragone.model.reviews import OWNER
    from paragone.users import authenticate_token
    from paragone_cli.terminal import show_progress_bar
    from paragone_graphql.context import Context
    from paragone_graphql.operations import Operation
    from paragone_graphql.schema import execute_operation

    # As through a server, PARAGONE_TOKEN may be a named user's token.
    token = settings.token.get_secret_value() if settings.token else ""
    user = authenticate_token(home, token, token) if token else OWNER

    def execute_query(query: str, variables: Json) -> Json:
        variables = {
            name: BytesIO(value) if isinstance(value, bytes) else value
            for name, value in variables.items()
        }
        context = Context(collection, settings.public_url, user=user)
        return execute_operation(
            Operation.model_validate({"query": query, "variables": variables}), context
        )

    with show_progress_bar() as progress:
        collection = Collection(home, settings, progress)
    with collection:
        yield execute_query
