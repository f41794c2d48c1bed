"""Suggest, property proposal and preview endpoints for OpenRefine's dialogs."""

from base64 import b64encode
from contextlib import suppress
from html import escape

from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response

from paragone.errors import InputError, NotFoundError
from paragone.formats.uris import UriBuilder
from paragone.formats.vocabulary import Node
from paragone.model.filters import Filter
from paragone.model.painting_summary import PaintingSummary
from paragone.queries.reconciliation import MAX_TEXT_LENGTH
from paragone.queries.results import Artist, Painting
from paragone_graphql.jobs import run_as_job
from paragone_graphql.routes.reconciliation.entities import (
    ARTIST_TYPE,
    PAINTING_TYPE,
    PROPERTIES,
    serialize_entity,
)
from paragone_graphql.routes.request_parsing import get_collection, get_uri_builder

PAGE_SIZE = 10
MAX_OFFSET = 1000

PREVIEW_TEMPLATE = """<!doctype html><meta charset="utf-8"><title>{name}</title>
<body style="display:flex;gap:12px;margin:8px;font:14px system-ui,sans-serif">{image}
<p style="margin:0"><a href="{uri}" target="_blank">{name}</a><br>{description}"""
IMAGE_TEMPLATE = (
    '<img alt="" src="data:image/jpeg;base64,{}" '
    'style="width:128px;height:120px;object-fit:contain">'
)


@run_as_job(4_000)
def suggest_entities(request: Request) -> Response:
    collection, prefix = get_collection(request).pinned(), _get_prefix(request)
    type, first = request.query_params.get("type"), _parse_cursor(request) + PAGE_SIZE
    subjects: list[Artist | PaintingSummary] = []
    if type != PAINTING_TYPE["id"]:
        subjects += collection.artists(prefix, first=first)
    if type != ARTIST_TYPE["id"]:
        subjects += map(PaintingSummary.from_painting, collection.paintings(prefix, first=first))
    entities = [serialize_entity(collection, subject) for subject in subjects[:first]]
    return _build_page_response(
        request, [entity | {"notable": entity["type"]} for entity in entities]
    )


@run_as_job()
def suggest_properties(request: Request) -> Response:
    return _suggest_from_choices(
        request, [{"id": id, "name": definition.name} for id, definition in PROPERTIES.items()]
    )


@run_as_job()
def suggest_types(request: Request) -> Response:
    return _suggest_from_choices(request, [ARTIST_TYPE, PAINTING_TYPE])


@run_as_job()
def propose_properties(request: Request) -> Response:
    type = request.query_params.get("type", "")
    # OpenRefine sends no entity type for a column that was reconciled without one.
    types = (
        [type]
        if type in (ARTIST_TYPE["id"], PAINTING_TYPE["id"])
        else [ARTIST_TYPE["id"], PAINTING_TYPE["id"]]
    )
    columns = [
        {"id": id, "name": definition.name}
        for id, definition in PROPERTIES.items()
        if definition.type in types
    ]
    return JSONResponse({"type": type, "properties": columns})


@run_as_job(4_000)
def serve_preview(request: Request) -> Response:
    collection, uri_builder = get_collection(request).pinned(), get_uri_builder(request)
    id = request.query_params.get("id", "")
    if artist := collection.artists_by_id([id])[0]:
        works = list(collection.paintings(filter=Filter(artists=(artist.id,)), first=1))
        serialized = serialize_entity(collection, artist)
        uri = uri_builder.build_artist_uri(artist.id)
    elif painting := collection.paintings_by_id([id])[0]:
        works = [painting]
        serialized = serialize_entity(collection, PaintingSummary.from_painting(painting))
        uri = uri_builder.build_painting_uri(id)
    else:
        raise NotFoundError(f"No artist or painting has the id {id!r}.")
    page = PREVIEW_TEMPLATE.format(
        name=escape(serialized["name"]),
        description=escape(serialized["description"]),
        uri=escape(uri),
        image="".join(_render_inline_image(work, uri_builder) for work in works),
    )
    policy = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
    return HTMLResponse(page, headers={"Content-Security-Policy": policy})


def _render_inline_image(painting: Painting, uri_builder: UriBuilder) -> str:
    """Embed the image: a request from OpenRefine's sandboxed frame has no origin to allow."""
    width, _ = uri_builder.compute_image_size(painting, 256)
    with suppress(NotFoundError):
        return IMAGE_TEMPLATE.format(b64encode(painting.image(width).read_bytes()).decode())
    return ""


def _suggest_from_choices(request: Request, choices: list[Node]) -> Response:
    prefix = _get_prefix(request).lower()
    return _build_page_response(
        request,
        [choice for choice in choices if prefix in f"{choice['id']} {choice['name']}".lower()],
    )


def _build_page_response(request: Request, results: list[Node]) -> Response:
    return JSONResponse({"result": results[_parse_cursor(request) :]})


def _get_prefix(request: Request) -> str:
    return request.query_params.get("prefix", "")[:MAX_TEXT_LENGTH].strip()


def _parse_cursor(request: Request) -> int:
    cursor = request.query_params.get("cursor") or "0"
    if not (cursor.isdecimal() and len(cursor) < 9 and int(cursor) <= MAX_OFFSET):
        raise InputError(
            f"`cursor` must be an integer offset from 0 to {MAX_OFFSET}; got {cursor!r}."
        )
    return int(cursor)
