"""The Prometheus endpoint."""

from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from paragone_graphql.routes.request_parsing import authenticate_request


def serve_metrics(request: Request) -> Response:
    # This is not a job, so that it is answered while the work queues are full.
    if not authenticate_request(request):
        message = "Metrics require the header `Authorization: Bearer TOKEN`."
        raise HTTPException(401, message, {"WWW-Authenticate": "Bearer"})
    metrics_text = request.app.state.metrics.serialize()
    return Response(metrics_text, 200, {"Cache-Control": "no-store"}, CONTENT_TYPE_PLAIN_0_0_4)
