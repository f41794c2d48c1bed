"""Host and Origin validation.

CORS stops other origins from reading a response, but not from submitting a form, embedding an
image or using DNS rebinding. This middleware rejects such requests with status 403.
"""

import re
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.types import ASGIApp, Receive, Scope, Send

from paragone.settings import Settings
from paragone_graphql.error_responses import handle_error

LOOPBACK_ORIGIN_PATTERN = (
    r"https?://(localhost|[\w.-]+\.localhost|127(\.\d{1,3}){3}|\[::1\])(:\d+)?"
)


def build_origin_pattern(settings: Settings) -> str:
    """Return a regular expression that matches the origins allowed to use the API."""
    allowed_origins = [origin.rstrip("/").lower() for origin in settings.allowed_origins]
    if "*" in allowed_origins:
        return ".*"
    return "|".join([LOOPBACK_ORIGIN_PATTERN, *map(re.escape, allowed_origins)])


class OriginMiddleware:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
        self._origin_pattern = re.compile(build_origin_pattern(settings))
        public_url = urlsplit(settings.base_uri or "")
        self._allowed_hosts = {
            "localhost",
            public_url.hostname,
            *map(str.lower, settings.allowed_hosts),
        }
        self._public_origin = f"{public_url.scheme}://{public_url.netloc}"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        rejection_reason = self._get_rejection_reason(scope) if scope["type"] == "http" else None
        app = self._app
        if rejection_reason:
            app = await handle_error(Request(scope), HTTPException(403, rejection_reason))
        await app(scope, receive, send)

    def _get_rejection_reason(self, scope: Scope) -> str | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "")
        if not self._is_allowed_host(re.sub(r":\d+$", "", host).strip("[]").lower()):
            return "The Host header is not an allowed host. Add it to PARAGONE_ALLOWED_HOSTS."
        origin = headers.get("origin")
        # Browsers omit Origin on image and script requests, so derive it from Referer.
        is_cross_origin = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if origin is None and is_cross_origin and headers.get("sec-fetch-dest") != "document":
            origin = "/".join(headers.get("referer", "").split("/")[:3])
        same_origins = (None, self._public_origin, f"http://{host}", f"https://{host}")
        if origin in same_origins or self._origin_pattern.fullmatch(origin or ""):
            return None
        return "The request's origin is not allowed. Add it to PARAGONE_ALLOWED_ORIGINS."

    def _is_allowed_host(self, host: str) -> bool:
        """Check `host`. IP addresses are always allowed, since DNS rebinding needs a host name."""
        try:
            ip_address(host)
        except ValueError:
            return (
                host in self._allowed_hosts
                or "*" in self._allowed_hosts
                or host.endswith(".localhost")
            )
        return True
