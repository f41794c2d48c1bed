"""Request accessors and body size limits shared by route handlers."""

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.types import Message, Scope

from paragone.collection import Collection
from paragone.formats.uris import UriBuilder
from paragone.users import authenticate_token


def get_collection(request: Request) -> Collection:
    collection: Collection = request.app.state.collection
    return collection


def get_client_address(scope: Scope) -> str:
    """Return the client's IP address. uvicorn takes it from a trusted proxy's X-Forwarded-For."""
    return str(client[0]) if (client := scope.get("client")) else "unknown"


def get_base_url(request: Request) -> str:
    """Return the server's public base URL, without a trailing slash."""
    return (get_collection(request).settings.base_uri or str(request.base_url)).rstrip("/")


def get_uri_builder(request: Request) -> UriBuilder:
    return UriBuilder.from_settings(get_collection(request).settings, get_base_url(request))


def authenticate_request(request: Request) -> str | None:
    """Return the name of the user whose token the request has, or None."""
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() != "bearer":
        return None
    return authenticate_token(get_collection(request).home, token, request.app.state.token)


def limit_body_size(request: Request, max_bytes: int, body_name: str) -> Request:
    """Wrap `request` to raise HTTP 413 as soon as its body is known to exceed `max_bytes`."""
    size_error = HTTPException(
        413, f"The {body_name} exceeds the size limit of {max_bytes:,} bytes."
    )
    if int(request.headers.get("content-length", 0)) > max_bytes:
        raise size_error
    received_bytes = 0

    async def receive_message() -> Message:
        nonlocal received_bytes
        message = await request.receive()
        received_bytes += len(message.get("body", b""))
        if received_bytes > max_bytes:
            raise size_error
        return message

    return Request(request.scope, receive_message)
