"""Content negotiation for painting, artist and term URIs: HTML, Linked Art or Turtle."""

import re
from contextlib import suppress
from functools import partial

import mimeparse
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.routing import Route

from paragone.collection import Collection
from paragone.errors import InputError, NotFoundError, ParagoneError, RemovedError
from paragone.formats import linked_art, turtle, vocabulary
from paragone.formats.edition_record import build_edition_record
from paragone.formats.vocabulary import Node
from paragone_graphql.jobs import Job, run_as_job, run_job
from paragone_graphql.routes import pages
from paragone_graphql.routes.request_parsing import get_collection, get_uri_builder

FORMAT_BY_MEDIA_TYPE = {
    "text/html": "html",
    turtle.MEDIA_TYPE: "turtle",
    "application/json": "jsonld",
    linked_art.MEDIA_TYPE: "jsonld",
}
"""If several media types have the same quality in the Accept header, the last one is selected."""
NEGOTIATION_HEADERS = {"Vary": "Accept", "Cache-Control": "no-cache"}


async def serve_entity(request: Request) -> Response:
    format = _negotiate_format(request)
    if format == "html":
        response = await pages.serve_explorer(request)
        # The page loads even if the stores are unavailable, and then shows that error itself.
        with suppress(ParagoneError):
            return await run_job(request, Job(partial(_set_page_status, request, response)))
        return response
    return await run_job(request, Job(partial(_build_entity_response, request, format), 1_000))


def _set_page_status(request: Request, response: Response) -> Response:
    if _is_removed(get_collection(request), request.path_params["id"]):
        response.status_code = 410
    return response


def _is_removed(collection: Collection, id: str) -> bool:
    try:
        collection.painting(id)
    except (NotFoundError, InputError) as error:
        return isinstance(error, RemovedError)
    return False


def _build_entity_response(request: Request, format: str) -> Response:
    id, uri_builder = request.path_params["id"], get_uri_builder(request)
    is_artist = request.url.path.removesuffix(id).endswith("/artists/")
    collection = get_collection(request).pinned()
    [entity] = (collection.artists_by_id if is_artist else collection.paintings_by_id)([id])
    if entity is None and not is_artist and _is_removed(collection, id):
        raise HTTPException(410, f"Painting {id} has been removed.", NEGOTIATION_HEADERS)
    if entity is None:
        message = f"No {'artist' if is_artist else 'painting'} has the id {id!r}."
        raise HTTPException(404, message, NEGOTIATION_HEADERS)
    if entity.id != id:
        # The artist was merged. Use a temporary redirect, because a merge can be undone.
        query = request.url.query and f"?{request.url.query}"
        return RedirectResponse(
            uri_builder.build_artist_uri(entity.id) + query, 307, NEGOTIATION_HEADERS
        )
    return _build_record_response(collection.linked_art(id, uri_builder), format)


@run_as_job()
def redirect_to_entity(request: Request) -> Response:
    """Redirect an untyped id, as returned by the reconciliation service, to its URI."""
    id, uri_builder = request.path_params["id"], get_uri_builder(request)
    collection = get_collection(request).pinned()
    if artist := collection.artists_by_id([id])[0]:
        return RedirectResponse(uri_builder.build_artist_uri(artist.id), 303)
    if collection.paintings_by_id([id])[0] or _is_removed(collection, id):
        return RedirectResponse(uri_builder.build_painting_uri(id), 303)
    raise NotFoundError(f"No artist or painting has the id {id!r}.")


@run_as_job()
def serve_term(request: Request) -> Response:
    """Serve a vocabulary term, built entirely from the `kind` and `label` path parameters."""
    kind, label = request.path_params["kind"], request.path_params["label"]
    if kind not in vocabulary.TERM_KINDS or not label:
        raise NotFoundError(f"No term has the kind {kind!r} and the label {label!r}.")
    term_node = vocabulary.build_term(get_uri_builder(request), kind, label)
    names = [vocabulary.build_name(label, vocabulary.PRIMARY_NAME)]
    return _build_record_response(
        linked_art.build_record(term_node, identified_by=names), _negotiate_format(request)
    )


@run_as_job()
def serve_edition(request: Request) -> Response:
    number = request.path_params["number"]
    if not re.fullmatch("[1-9][0-9]{0,8}", number):
        raise NotFoundError(f"No edition has the number {number!r}.")
    edition = get_collection(request).describe_edition(int(number))
    record = build_edition_record(edition, get_uri_builder(request))
    return _build_record_response(record, _negotiate_format(request))


@run_as_job()
def serve_context(request: Request) -> Response:
    return Response(vocabulary.read_context_text(), media_type="application/ld+json")


def _negotiate_format(request: Request) -> str:
    if requested_format := request.query_params.get("format"):
        if requested_format not in FORMAT_BY_MEDIA_TYPE.values():
            raise InputError(f"`format` must be jsonld, turtle or html; got {requested_format!r}.")
        return requested_format
    try:
        media_type = mimeparse.best_match(
            FORMAT_BY_MEDIA_TYPE, request.headers.get("accept", "").lower() or "*/*"
        )
    except ValueError:
        raise InputError("The Accept header is not a list of media types.") from None
    if not media_type:
        message = "The Accept header must allow application/ld+json, text/turtle or text/html."
        raise HTTPException(406, message, NEGOTIATION_HEADERS)
    return FORMAT_BY_MEDIA_TYPE[media_type]


def _build_record_response(record: Node, format: str) -> Response:
    if format == "turtle":
        return Response(
            "".join(turtle.serialize_turtle([record])), 200, NEGOTIATION_HEADERS, turtle.MEDIA_TYPE
        )
    return JSONResponse(record, 200, NEGOTIATION_HEADERS, linked_art.MEDIA_TYPE)


ROUTES = [
    Route("/paintings/{id}", serve_entity),
    Route("/artists/{id}", serve_entity),
    Route("/id/{id}", redirect_to_entity),
    Route("/terms/edition/{number:path}", serve_edition),
    Route("/terms/{kind}/{label:path}", serve_term),
    Route("/ns/v1/linked-art.json", serve_context),
]
