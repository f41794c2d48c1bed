"""Image route. Each URL includes a content version, so its response is immutable."""

import math

from starlette.requests import Request
from starlette.responses import FileResponse, Response

from paragone.errors import NotFoundError
from paragone.formats.uris import get_image_version
from paragone.vision.limits import fit_jpeg_size
from paragone.vision.tiles import ImageRequest, PixelBox
from paragone_graphql.jobs import Job, QueueName, run_as_job
from paragone_graphql.routes.request_parsing import get_collection, get_uri_builder

ROUTE_PATH = "/images/{id}/{version}/{width:int}.jpg"
PIXELS_PER_COST_UNIT = 1_000
MAX_IMAGE_COST = 20_000
"""Rendering streams, so a waiting or running request takes little memory whatever its size."""


@run_as_job()
def serve_image(request: Request) -> Response | Job:
    collection, path_params = get_collection(request), request.path_params
    painting, width = collection.painting(path_params["id"]), path_params["width"]
    compute_size = get_uri_builder(request).compute_image_size
    max_size = compute_size(painting)
    if (
        path_params["version"] != get_image_version(painting.picture)
        or not 0 < width <= max_size[0]
    ):
        raise NotFoundError("Invalid image version or width. Query the `image` field for the URL.")
    size = fit_jpeg_size(compute_size(painting, width))
    return serve_image_request(
        ImageRequest(collection.home, painting.picture, max_size, PixelBox(0, 0, *max_size), size),
        "public, max-age=31536000, immutable",
    )


def serve_image_request(image_request: ImageRequest, cache_control: str) -> Response | Job:
    """Return the cached file for `image_request`, or else the job that renders it."""
    if path := image_request.find_cached_file():
        return FileResponse(path, 200, {"Cache-Control": cache_control}, "image/jpeg")

    def render_response() -> Response:
        jpeg, is_degraded = image_request.render()
        headers = {"Cache-Control": "no-cache" if is_degraded else cache_control}
        return Response(jpeg, 200, headers, "image/jpeg")

    cost = min(math.prod(image_request.size) // PIXELS_PER_COST_UNIT, MAX_IMAGE_COST)
    queue = QueueName.SCANS if image_request.needs_pyramid else QueueName.IMAGES
    return Job(render_response, cost, queue)
