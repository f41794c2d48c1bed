"""The ASGI application."""

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import ClientDisconnect
from starlette.routing import Mount, Route

from paragone.collection import Collection
from paragone.errors import ParagoneError
from paragone_graphql.body_middleware import BodyBudgetMiddleware
from paragone_graphql.error_responses import handle_error
from paragone_graphql.jobs import create_work_queues
from paragone_graphql.monitoring import Metrics, MonitoringMiddleware
from paragone_graphql.origin_middleware import OriginMiddleware, build_origin_pattern
from paragone_graphql.query_process import QueryProcess
from paragone_graphql.routes import (
    downloads,
    iiif,
    iiif_image,
    images,
    linked_data,
    pages,
    reconciliation,
)
from paragone_graphql.routes.graphql import handle_graphql
from paragone_graphql.routes.health import check_health, check_readiness, create_probes
from paragone_graphql.routes.metrics import serve_metrics

EXPLORER_PAGES = (
    "/",
    "/network",
    "/path",
    "/map",
    "/evidence",
    "/review",
    "/compare",
    "/motifs",
    "/lineage",
)
HANDLED_ERRORS = (ParagoneError, HTTPException, ClientDisconnect)


def create_app(
    collection: Collection, token: str, query_process: QueryProcess | None = None
) -> Starlette:
    settings, metrics = collection.settings, Metrics()
    app = Starlette(
        routes=[
            Route("/graphql", handle_graphql, methods=["GET", "POST"]),
            Route(images.ROUTE_PATH, images.serve_image),
            Route("/health", check_health),
            Route("/ready", check_readiness),
            Route("/metrics", serve_metrics),
            *linked_data.ROUTES,
            *downloads.ROUTES,
            *iiif.ROUTES,
            *iiif_image.ROUTES,
            *reconciliation.ROUTES,
            *(Route(path, pages.serve_explorer) for path in EXPLORER_PAGES),
            Mount("/assets", pages.assets_app),
        ],
        middleware=[
            Middleware(MonitoringMiddleware, metrics),
            Middleware(OriginMiddleware, settings),
            Middleware(
                CORSMiddleware,
                allow_origin_regex=build_origin_pattern(settings),
                allow_methods=["GET", "POST"],
                allow_headers=["*"],
                expose_headers=["Retry-After"],
            ),
            Middleware(BodyBudgetMiddleware),
        ],
        exception_handlers=dict.fromkeys(HANDLED_ERRORS, handle_error),
    )
    app.state.collection, app.state.token = collection, token
    app.state.metrics, app.state.work_queues = metrics, create_work_queues()
    app.state.query_process = query_process
    app.state.store_probes = create_probes(collection)
    return app
