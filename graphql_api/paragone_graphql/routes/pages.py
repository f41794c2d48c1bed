"""Routes for the explorer and the query IDE, which the package's build hook writes to `static`."""

from mimetypes import MimeTypes
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

STATIC_DIRECTORY = Path(__file__).parents[1] / "static"
MEDIA_TYPES = MimeTypes()
"""The built-in table. The global one reads the Windows registry, which can be wrong for .js."""

CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob: data:; "
    "font-src 'self' data:; connect-src 'self'; worker-src 'self' blob:; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)
# The IDE's editor injects inline styles.
IDE_CONTENT_SECURITY_POLICY = CONTENT_SECURITY_POLICY.replace(
    "style-src 'self'", "style-src 'self' 'unsafe-inline'"
)


class ImmutableStaticFiles(StaticFiles):
    """Static files whose names include a content hash, so browsers may cache them indefinitely."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
        if media_type := MEDIA_TYPES.guess_file_type(path)[0]:
            response.headers["Content-Type"] = media_type
        return response


assets_app = GZipMiddleware(
    ImmutableStaticFiles(directory=STATIC_DIRECTORY / "assets", check_dir=False), compresslevel=4
)


async def serve_explorer(request: Request) -> Response:
    return _build_page_response("index.html", CONTENT_SECURITY_POLICY)


async def serve_ide(request: Request) -> Response:
    return _build_page_response("ide.html", IDE_CONTENT_SECURITY_POLICY)


def _build_page_response(file_name: str, policy: str) -> Response:
    if not (STATIC_DIRECTORY / file_name).is_file():
        raise HTTPException(
            404,
            "The explorer was not built when Paragone was installed. Check that the npm registry "
            "is reachable, then run `pip install --verbose --editable .` in the checkout.",
        )
    headers = {"Content-Security-Policy": policy, "Cache-Control": "no-cache", "Vary": "Accept"}
    return FileResponse(STATIC_DIRECTORY / file_name, headers=headers, media_type="text/html")
