"""Reconciliation Service API 0.2, which OpenRefine uses to match spreadsheet rows.

JSONP is not supported, because it would let any web page read a local collection.
"""

from starlette.routing import Route

from paragone_graphql.routes.reconciliation import service, suggest

ROUTES = [
    Route("/reconcile", service.handle_reconcile, methods=["GET", "POST"]),
    Route("/reconcile/entities", suggest.suggest_entities),
    Route("/reconcile/properties", suggest.suggest_properties),
    Route("/reconcile/types", suggest.suggest_types),
    Route("/reconcile/columns", suggest.propose_properties),
    Route("/reconcile/preview", suggest.serve_preview),
]
