"""HTTP error responses: the GraphQL error format, or a page if the client is a browser."""

import logging
from collections.abc import Mapping
from html import escape
from http import HTTPStatus

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, Response

from paragone.errors import (
    EmptyCollectionError,
    InputError,
    LimitError,
    NotFoundError,
    RemovedError,
)
from paragone_graphql.admission import RETRY_AFTER_SECONDS, OverloadedError
from paragone_graphql.schema import build_error_response

logger = logging.getLogger(__name__)

ERROR_CODES = {
    401: "UNAUTHENTICATED",
    403: "FORBIDDEN",
    404: NotFoundError.code,
    408: LimitError.code,
    410: NotFoundError.code,
    413: LimitError.code,
}
CLIENT_CLOSED_STATUS = 499
"""Never received by the client. It appears in the request log and metrics, as it does in nginx."""

PAGE_TEMPLATE = """<!doctype html><html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark"><title>{title} · Paragone</title>
<main style="max-width:36rem;margin:20vh auto;padding:0 1rem;font:1.1rem/1.5 system-ui,sans-serif">
<h1>{title}</h1><p style="overflow-wrap:anywhere">{message}</p>
<p><a href="/">Search the collection</a></p></main></html>"""


async def handle_error(request: Request, error: Exception) -> Response:
    """Convert `error` from any route or middleware to a response."""
    match error:
        case ClientDisconnect():
            return Response(status_code=CLIENT_CLOSED_STATUS)
        case HTTPException(status_code=status, detail=message):
            if message == HTTPStatus.NOT_FOUND.phrase:
                message = f"Nothing exists at {request.url.path}. Check the address."
            code = ERROR_CODES.get(status, InputError.code)
            return _build_response(request, status, message, code, error.headers)
        case OverloadedError():
            headers = {"Retry-After": str(RETRY_AFTER_SECONDS)}
            return _build_response(request, error.status_code, str(error), error.code, headers)
        case InputError():
            return _build_response(request, 400, str(error), error.code)
        case RemovedError():
            return _build_response(request, 410, str(error), error.code)
        case NotFoundError() | EmptyCollectionError():
            return _build_response(request, 404, str(error), error.code)
    logger.error("%s", error)
    message = "The collection is temporarily unavailable. Retry later."
    return _build_response(request, 503, message, "UNAVAILABLE")


def _build_response(
    request: Request, status: int, message: str, code: str, headers: Mapping[str, str] | None = None
) -> Response:
    headers = {"Vary": "Accept", **(headers or {})}
    if request.method == "POST" or not request.headers.get("accept", "").startswith("text/html"):
        return JSONResponse(build_error_response(message, code), status, headers)
    page = PAGE_TEMPLATE.format(
        title=HTTPStatus(status).phrase.capitalize(), message=escape(message)
    )
    policy = "default-src 'none'; style-src 'unsafe-inline'"
    return HTMLResponse(page, status, {**headers, "Content-Security-Policy": policy})
