"""The GraphQL over HTTP specification, with file uploads as multipart requests.

Strawberry's built-in view does not support `application/graphql-response+json`.
"""

import json
from functools import partial
from io import BytesIO
from typing import Any

import anyio
from graphql import GraphQLError, OperationType
from pydantic import ValidationError
from starlette.datastructures import UploadFile
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from strawberry.file_uploads.utils import replace_placeholders_with_files

from paragone.errors import InputError
from paragone_graphql import limits
from paragone_graphql.context import Context
from paragone_graphql.jobs import MIN_COST, Job, QueueName, run_job, select_queue
from paragone_graphql.operations import Operation, PreparedOperation
from paragone_graphql.query_process import QueryProcess
from paragone_graphql.routes.pages import serve_ide
from paragone_graphql.routes.request_parsing import (
    authenticate_request,
    get_base_url,
    get_collection,
    limit_body_size,
)
from paragone_graphql.schema import encode_result, execute_prepared, preparer

GRAPHQL_MEDIA_TYPE = "application/graphql-response+json"


async def handle_graphql(request: Request) -> Response:
    accept = request.headers.get("accept", "")
    if request.method != "POST" and "text/html" in accept:
        return await serve_ide(request)
    operation = await _parse_operation(request)
    context = Context(
        get_collection(request), get_base_url(request), user=authenticate_request(request)
    )

    query_process: QueryProcess | None = request.app.state.query_process

    def build_response(
        prepared: PreparedOperation | list[GraphQLError], process: QueryProcess | None = None
    ) -> Response:
        result = (process.try_execute(operation, context) if process else None) or encode_result(
            execute_prepared(prepared, operation.variables or {}, context)
        )
        # Clients that accept only application/json expect errors with status 200.
        accepts_graphql_type = GRAPHQL_MEDIA_TYPE in accept
        media_type = GRAPHQL_MEDIA_TYPE if accepts_graphql_type else "application/json"
        return Response(
            result.body,
            status_code=400 if accepts_graphql_type and not result.has_data else 200,
            media_type=f"{media_type}; charset=utf-8",
            headers={"Cache-Control": "no-store"},
        )

    def build_job(prepared: PreparedOperation) -> Job:
        queue, process = select_queue(prepared.cost), None
        if prepared.type is OperationType.QUERY:
            is_upload = request.headers.get("content-type", "").lower().startswith("multipart/")
            process = query_process if queue is QueueName.LIGHT and not is_upload else None
        elif prepared.type is not OperationType.MUTATION or request.method != "POST":
            message = "Only queries and mutations are supported; mutations need POST."
            raise HTTPException(405, message, {"Allow": "POST"})
        elif context.user:
            queue = QueueName.REVIEWS
        return Job(partial(build_response, prepared, process), prepared.cost, queue)

    def prepare_operation() -> Response | Job:
        prepared = preparer.prepare(operation, context.has_detail_index)
        return build_response(prepared) if isinstance(prepared, list) else build_job(prepared)

    if query_process:
        query_process.start_if_needed(request.app.state.work_queues[QueueName.LIGHT].waiting_count)
    if prepared := preparer.find_cached(operation, context.has_detail_index):
        return await run_job(request, build_job(prepared))
    # Parsing and validation take time in proportion to the length of the query.
    parsing_cost = MIN_COST + min(len(operation.query), limits.MAX_QUERY_CHARACTERS) // 4
    return await run_job(request, Job(prepare_operation, parsing_cost))


async def _parse_operation(request: Request) -> Operation:
    try:
        with anyio.fail_after(limits.TIMEOUT_SECONDS):
            return Operation.model_validate(await _read_parameters(request))
    except ValidationError as error:
        first_error = error.errors()[0]
        name = ".".join(map(str, first_error["loc"])) or "body"
        raise InputError(f"The request's {name} is invalid: {first_error['msg']}.") from None
    except ValueError, RecursionError:
        raise InputError("The request is not valid JSON.") from None
    except TimeoutError:
        raise HTTPException(
            408, f"Reading the body timed out after {limits.TIMEOUT_SECONDS} s."
        ) from None


async def _read_parameters(request: Request) -> Any:
    if request.method != "POST":
        return {
            name: json.loads(value) if name in ("variables", "extensions") else value
            for name, value in request.query_params.items()
            if value
        }
    match request.headers.get("content-type", "").partition(";")[0].strip().lower():
        case "application/json":
            return await limit_body_size(request, limits.MAX_REQUEST_BYTES, "request").json()
        case "multipart/form-data":
            return await _read_multipart_operation(
                limit_body_size(request, limits.MAX_UPLOAD_BYTES, "upload")
            )
    raise HTTPException(
        415, "Content-Type must be application/json, or multipart/form-data for an upload."
    )


async def _read_multipart_operation(request: Request) -> Any:
    async with request.form(max_files=10, max_part_size=limits.MAX_REQUEST_BYTES) as form:
        files = {
            key: BytesIO(await part.read())
            for key, part in form.items()
            if isinstance(part, UploadFile)
        }
        try:
            operations, file_map = (json.loads(str(form[name])) for name in ("operations", "map"))
            return replace_placeholders_with_files(operations, file_map, files)
        except LookupError, TypeError, AttributeError, ValueError:
            raise InputError(
                "An upload requires the parts `operations` and `map`, and each file named in `map`."
            ) from None
