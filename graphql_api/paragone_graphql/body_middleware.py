"""Bounds the memory that request bodies use together. Routes limit the size of each one."""

from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.types import ASGIApp, Receive, Scope, Send

from paragone_graphql import limits
from paragone_graphql.admission import Budget, OverloadedError
from paragone_graphql.error_responses import handle_error
from paragone_graphql.routes.request_parsing import get_client_address

MAX_EXEMPT_BYTES = 16_000
"""Smaller bodies are always accepted, so that uploads cannot crowd out ordinary queries."""
JSON_EXPANSION_FACTOR = 25
"""Parsed JSON takes up to this many times the memory of its text."""


class BodyBudgetMiddleware:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._budget = Budget(limits.MAX_BODY_BYTES_IN_FLIGHT)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        byte_count = _estimate_memory(Headers(scope=scope)) if scope["type"] == "http" else 0
        if not byte_count:
            return await self._app(scope, receive, send)
        client = get_client_address(scope)
        try:
            self._budget.reserve(client, byte_count)
        except OverloadedError as error:
            response = await handle_error(Request(scope), error)
            return await response(scope, receive, send)
        try:
            return await self._app(scope, receive, send)
        finally:
            self._budget.release(client, byte_count)


def _estimate_memory(headers: Headers) -> int:
    """Return the bytes to reserve for a request's body. A chunked body has no declared length."""
    is_upload = headers.get("content-type", "").lower().startswith("multipart/")
    max_length = limits.MAX_UPLOAD_BYTES if is_upload else limits.MAX_REQUEST_BYTES
    is_chunked = "transfer-encoding" in headers
    length = max_length if is_chunked else min(int(headers.get("content-length", 0)), max_length)
    if length <= MAX_EXEMPT_BYTES:
        return 0
    return length + JSON_EXPANSION_FACTOR * min(length, limits.MAX_REQUEST_BYTES)
