"""IIIF Image API 3 at level 1: regions and tiles, within each image's maximum size."""

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.routing import Route

from paragone.errors import InputError
from paragone.formats import iiif
from paragone.formats.iiif_image import parse_region, parse_size
from paragone.vision.tiles import CACHED_WIDTHS, TILE_SIDE, ImageRequest
from paragone_graphql.jobs import Job, run_as_job
from paragone_graphql.routes.images import serve_image_request
from paragone_graphql.routes.request_parsing import get_collection, get_uri_builder

SERVICE_PATH = "/iiif/paintings/{id}/image"
JSON_LD_MEDIA_TYPE = f'application/ld+json;profile="{iiif.IMAGE_CONTEXT}"'


@run_as_job()
def redirect_to_image_info(request: Request) -> Response:
    painting = get_collection(request).painting(request.path_params["id"])
    service_uri = get_uri_builder(request).build_image_service_uri(painting.id)
    return RedirectResponse(f"{service_uri}/info.json", 303)


@run_as_job()
def serve_image_info(request: Request) -> Response:
    painting = get_collection(request).painting(request.path_params["id"])
    image_info = iiif.build_image_info(painting, get_uri_builder(request), CACHED_WIDTHS, TILE_SIDE)
    accepts_json_ld = "application/ld+json" in request.headers.get("accept", "")
    headers = {"Cache-Control": "no-cache", "Vary": "Accept"}
    return JSONResponse(image_info, 200, headers, JSON_LD_MEDIA_TYPE if accepts_json_ld else None)


@run_as_job()
def serve_region(request: Request) -> Response | Job:
    collection, path_params = get_collection(request), request.path_params
    painting = collection.painting(path_params["id"])
    if path_params["size"].startswith("^"):
        raise HTTPException(501, "Upscaling is not supported. Remove ^ from the size.")
    if path_params["rotation"] != "0":
        raise InputError(f"The rotation must be 0; got {path_params['rotation']!r}.")
    if path_params["file_name"] not in ("default.jpg", "color.jpg"):
        raise InputError(
            f"The quality and format must be default.jpg; got {path_params['file_name']!r}."
        )
    max_size = get_uri_builder(request).compute_image_size(painting)
    box = parse_region(path_params["region"], max_size)
    size = parse_size(path_params["size"], box)
    # Unlike /images/, the URL has no content version, so it is cached only briefly.
    return serve_image_request(
        ImageRequest(collection.home, painting.picture, max_size, box, size), "public, max-age=60"
    )


ROUTES = [
    Route(SERVICE_PATH, redirect_to_image_info),
    Route(SERVICE_PATH + "/info.json", serve_image_info),
    Route(SERVICE_PATH + "/{region}/{size}/{rotation}/{file_name}", serve_region),
]
