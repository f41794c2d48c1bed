"""The main reconciliation endpoint: service manifest, query batches and data extension."""

from collections import defaultdict

import anyio
from pydantic import BaseModel, ConfigDict, PositiveInt, TypeAdapter, ValidationError
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from paragone.cancellation import check_cancelled
from paragone.collection import Collection
from paragone.errors import InputError
from paragone.formats.vocabulary import Node
from paragone.parsing.authorities import AUTHORITIES, parse_entity_uri
from paragone.queries.reconciliation import ReconciliationQuery
from paragone_graphql import limits
from paragone_graphql.jobs import Job, run_job
from paragone_graphql.routes.reconciliation.entities import (
    ARTIST_TYPE,
    PAINTING_TYPE,
    PROPERTIES,
    build_cells,
    serialize_entity,
)
from paragone_graphql.routes.request_parsing import get_base_url, get_collection, limit_body_size

MAX_BATCH_SIZE = 50
MAX_CANDIDATES = 50
MAX_VALUES = 20
"""Maximum property values per query, and maximum properties per data extension request."""
MAX_EXTENSION_IDS = 1000
ROW_COST = 500


class EntityReference(BaseModel):
    id: str


PropertyValue = str | int | float | EntityReference | None


class QueryProperty(BaseModel):
    pid: str
    v: PropertyValue | list[PropertyValue]


class QueryBody(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    query: str = ""
    type: str | list[str] | None = None
    limit: PositiveInt = 5
    properties: list[QueryProperty] = []


class ExtensionRequest(BaseModel):
    ids: list[str]
    properties: list[EntityReference]


QUERIES_ADAPTER = TypeAdapter(dict[str, QueryBody])
EXTENSION_ADAPTER = TypeAdapter(ExtensionRequest)


async def handle_reconcile(request: Request) -> Response:
    fields = await _read_form(request) if request.method == "POST" else dict(request.query_params)
    collection = get_collection(request)
    if "queries" in fields:
        queries = _parse_json_field(QUERIES_ADAPTER, fields, "queries")
        _check_count(len(queries), MAX_BATCH_SIZE, "queries")
        rows = {key: _build_row(query) for key, query in queries.items()}
        job = Job(lambda: JSONResponse(_reconcile_rows(collection, rows)), ROW_COST * len(rows))
        return await run_job(request, job)
    if "extend" in fields:
        extension = _parse_json_field(EXTENSION_ADAPTER, fields, "extend")
        _check_count(len(extension.ids), MAX_EXTENSION_IDS, "ids")
        _check_count(len(extension.properties), MAX_VALUES, "properties")
        cost = len(extension.ids) * (1 + len(extension.properties))
        job = Job(lambda: JSONResponse(_build_extension_response(collection, extension)), cost)
        return await run_job(request, job)
    if request.method == "POST":
        raise InputError("The form must contain the field `queries` or `extend`, as JSON.")
    return JSONResponse(_build_manifest(get_base_url(request)))


def _build_manifest(server_url: str) -> Node:
    def build_endpoint(path: str) -> Node:
        return {"service_url": f"{server_url}/reconcile", "service_path": path}

    return {
        "versions": ["0.2"],
        "name": f"Paragone at {server_url.partition('://')[2]}",
        "identifierSpace": f"{server_url}/id/",
        "schemaSpace": "http://www.cidoc-crm.org/cidoc-crm/E1_CRM_Entity",
        "defaultTypes": [ARTIST_TYPE, PAINTING_TYPE],
        "batchSize": MAX_BATCH_SIZE,
        "view": {"url": f"{server_url}/id/{{{{id}}}}"},
        "preview": {
            "url": f"{server_url}/reconcile/preview?id={{{{id}}}}",
            "width": 420,
            "height": 140,
        },
        "suggest": {
            "entity": build_endpoint("/entities"),
            "property": build_endpoint("/properties"),
            "type": build_endpoint("/types"),
        },
        "extend": {"propose_properties": build_endpoint("/columns")},
    }


def _build_row(query: QueryBody) -> ReconciliationQuery:
    facts = defaultdict(list)
    for query_property in query.properties:
        id = query_property.pid.strip().lower()
        for value in filter(
            None, query_property.v if isinstance(query_property.v, list) else [query_property.v]
        ):
            # Spreadsheets send integers as floats: 1840 arrives as 1840.0.
            text = value.id if isinstance(value, EntityReference) else str(value)
            text = text.removesuffix(".0") if isinstance(value, float) else text
            if id in AUTHORITIES:
                facts["identifier"].append(parse_entity_uri(text, id) or text)
            else:
                facts[id].append(text)
    _check_count(sum(map(len, facts.values())), MAX_VALUES, "values in one query")
    types = [query.type] if isinstance(query.type, str) else query.type or []
    requested_types = {type.lower() for type in types if type} or {"artist", "painting"}
    first = min(query.limit, MAX_CANDIDATES)
    return ReconciliationQuery(
        query.query, facts, "artist" in requested_types, "painting" in requested_types, first
    )


def _reconcile_rows(collection: Collection, rows: dict[str, ReconciliationQuery]) -> Node:
    collection = collection.pinned()
    results = {}
    for key, row in rows.items():
        check_cancelled()
        candidates = [
            serialize_entity(collection, candidate.subject)
            | {"score": candidate.score, "match": candidate.is_auto_match}
            for candidate in collection.reconcile(row)
        ]
        results[key] = {"result": candidates}
    return results


def _build_extension_response(collection: Collection, extension: ExtensionRequest) -> Node:
    collection, ids = collection.pinned(), extension.ids
    property_ids = [reference.id for reference in extension.properties]
    subjects = zip(ids, collection.artists_by_id(ids), collection.paintings_by_id(ids), strict=True)
    return {
        "meta": [
            {"id": id, "name": PROPERTIES[id].name if id in PROPERTIES else id}
            for id in property_ids
        ],
        "rows": {
            id: {
                property: build_cells(collection, artist or painting, property)
                for property in property_ids
            }
            for id, artist, painting in subjects
        },
    }


async def _read_form(request: Request) -> dict[str, str]:
    with anyio.move_on_after(limits.TIMEOUT_SECONDS):
        async with limit_body_size(request, limits.MAX_REQUEST_BYTES, "request").form(
            max_files=0
        ) as form:
            return {name: str(value) for name, value in form.items()}
    raise HTTPException(408, f"Reading the body timed out after {limits.TIMEOUT_SECONDS} s.")


def _parse_json_field[T](adapter: TypeAdapter[T], fields: dict[str, str], name: str) -> T:
    try:
        return adapter.validate_json(fields[name])
    except ValidationError as error:
        first_error = error.errors()[0]
        location = ".".join(map(str, (name, *first_error["loc"])))
        raise InputError(f"`{location}` is invalid: {first_error['msg']}.") from None


def _check_count(count: int, max_count: int, item_name: str) -> None:
    if count > max_count:
        raise HTTPException(
            413, f"The request has {count:,} {item_name}, and the limit is {max_count:,}."
        )
