"""Server state stored in the home: the owner token and the running server's URL."""

import json
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager

import psutil

from paragone.home import Home, write_atomically
from paragone.settings import Settings


def get_owner_token(home: Home, settings: Settings) -> str:
    """Return the token that authorises reviews: PARAGONE_TOKEN, or the home's `token` file.

    The file is generated if missing, so deleting it rotates the token.
    """
    if settings.token:
        return settings.token.get_secret_value()
    file = home.path / "token"
    if not file.exists():
        write_atomically(file, secrets.token_urlsafe(24).encode(), mode=0o600)
    return file.read_text().strip()


@contextmanager
def register_server(home: Home, url: str) -> Iterator[None]:
    """Record `url` and this process's identity in `server.json` until the context exits."""
    state_file = home.path / "server.json"
    process_info = {"pid": os.getpid(), "started": psutil.Process().create_time()}
    write_atomically(
        state_file,
        json.dumps({"url": url, "home": _identify_directory(home), **process_info}).encode(),
    )
    try:
        yield
    finally:
        if get_server_url(home) == url:
            state_file.unlink()


def get_server_url(home: Home) -> str | None:
    """Return the URL of the home's running server, or None.

    Checks the process, because another program may reuse the port of a killed server, and the
    directory, because a copy of a served home has the original's `server.json`.
    """
    try:
        state = json.loads((home.path / "server.json").read_bytes())
        process = psutil.Process(state["pid"])
        is_alive = process.create_time() == state["started"] and process.status() != "zombie"
    except FileNotFoundError, psutil.Error:
        return None
    return (
        str(state["url"]) if is_alive and state.get("home") == _identify_directory(home) else None
    )


def _identify_directory(home: Home) -> list[str | int]:
    return [str(home.path.resolve()), home.path.stat().st_ino]
