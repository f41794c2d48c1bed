"""Named reviewers. The home stores a hash of each one's token, never the token."""

import hashlib
import secrets
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime

from filelock import FileLock
from pydantic import BaseModel, TypeAdapter, ValidationError

from paragone.errors import HomeError, InputError, NotFoundError
from paragone.home import Home, write_atomically
from paragone.model.reviews import OWNER

MAX_NAME_LENGTH = 100
_USERS_FILE = "users.json"


class User(BaseModel, frozen=True, extra="forbid"):
    name: str
    created: datetime
    token_sha256: str
    is_removed: bool = False
    """Removed users are kept, so that a revoked PARAGONE_TOKEN is not taken as the owner's."""


_USERS_ADAPTER = TypeAdapter(list[User])


def list_users(home: Home) -> list[User]:
    return [user for user in _read_users(home) if not user.is_removed]


def add_user(home: Home, name: str) -> str:
    """Create the user `name` and return their token, which cannot be retrieved later."""
    name = _normalize_name(name)
    if name.casefold() == OWNER:
        raise InputError(f"The name {OWNER!r} is reserved for the owner token. Choose another.")
    # Hexadecimal, so that the token never starts with "-" and a double click selects all of it.
    token = secrets.token_hex(24)
    with _edit_users(home) as users:
        if user := _find_user(users, name):
            raise InputError(
                f"The user {user.name!r} exists. To replace their token, remove them first."
            )
        users.append(User(name=name, created=datetime.now(UTC), token_sha256=_hash_token(token)))
    return token


def remove_user(home: Home, name: str) -> None:
    """Revoke the token of the user `name`. Their reviews remain in effect."""
    with _edit_users(home) as users:
        if not (user := _find_user(users, _normalize_name(name))):
            raise NotFoundError(f"No user has the name {name!r}. See `paragone user list`.")
        users[users.index(user)] = user.model_copy(update={"is_removed": True})


def authenticate_token(home: Home, token: str, owner_token: str) -> str | None:
    """Return the name of the user who has `token`, `OWNER`, or None if it is not valid."""
    if not token:
        return None
    names = {
        user.token_sha256: None if user.is_removed else user.name for user in _read_users(home)
    }
    # The lookup's timing reveals only digests, from which no token can be derived.
    return ({_hash_token(owner_token): OWNER} | names).get(_hash_token(token))


def resolve_author(home: Home, name: str) -> str:
    """Return `name` as the existing user spells it, so that one person is never two authors."""
    name = _normalize_name(name)
    if name.casefold() == OWNER:
        return OWNER
    return user.name if (user := _find_user(list_users(home), name)) else name


def _normalize_name(name: str) -> str:
    """Return `name` in NFC with single spaces. Raise `InputError` if it is not a usable name."""
    normalized = " ".join(unicodedata.normalize("NFC", name).split())
    if not (0 < len(normalized) <= MAX_NAME_LENGTH and normalized.isprintable()):
        raise InputError(
            f"A user name must have 1 to {MAX_NAME_LENGTH} printable characters; got {name!r}."
        )
    return normalized


def _find_user(users: list[User], name: str) -> User | None:
    matches = (user for user in users if user.name.casefold() == name.casefold())
    return next((user for user in matches if not user.is_removed), None)


def _hash_token(token: str) -> str:
    # A token is 192 random bits, so it needs neither a salt nor a slow hash.
    return hashlib.sha256(token.encode()).hexdigest()


def _read_users(home: Home) -> list[User]:
    path = home.path / _USERS_FILE
    try:
        return _USERS_ADAPTER.validate_json(path.read_bytes())
    except FileNotFoundError:
        return []
    except ValidationError:
        raise HomeError(f"{path} is damaged.\nDelete it, then add the users again.") from None


@contextmanager
def _edit_users(home: Home) -> Iterator[list[User]]:
    with FileLock(home.path / "users.lock"):
        users = _read_users(home)
        yield users
        content = _USERS_ADAPTER.dump_json(users, indent=2)
        write_atomically(home.path / _USERS_FILE, content, mode=0o600, durable=True)
