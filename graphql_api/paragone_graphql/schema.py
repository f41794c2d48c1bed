"""Schema construction, operation execution and error formatting."""

import json
import logging
from collections.abc import Awaitable
from io import BytesIO
from typing import Any, NamedTuple, TypeGuard

import strawberry
from graphql import ExecutionResult, Executor, GraphQLError, GraphQLSyntaxError, execute

from paragone.errors import HomeError, LimitError, ParagoneError, UnavailableError
from paragone_graphql import limits
from paragone_graphql.context import Context
from paragone_graphql.event_loop import run_in_thread_loop
from paragone_graphql.operations import Json, Operation, OperationPreparer, PreparedOperation
from paragone_graphql.types.query import Query
from paragone_graphql.types.reviews import Mutation

logger = logging.getLogger(__name__)

schema = strawberry.Schema(Query, Mutation)
core_schema = schema._schema
"""Strawberry defines the schema, and graphql-core executes it without Strawberry's extensions."""
preparer = OperationPreparer(core_schema)


class EncodedResult(NamedTuple):
    body: bytes
    has_data: bool


def encode_result(result: Json) -> EncodedResult:
    return EncodedResult(json.dumps(result, separators=(",", ":")).encode(), "data" in result)


def execute_operation(operation: Operation, context: Context) -> Json:
    """Return the response to `operation`. It has no "data" key if execution did not start."""
    prepared = preparer.prepare(operation, context.has_detail_index)
    return execute_prepared(prepared, operation.variables or {}, context)


def execute_prepared(
    prepared: PreparedOperation | list[GraphQLError], variables: Json, context: Context
) -> Json:
    """Execute the result of `prepare`, and close its uploads, which are `BytesIO` variables."""
    try:
        if isinstance(prepared, list):
            return {"errors": [_format_error(error, context) for error in prepared]}
        pending = execute(
            core_schema,
            prepared.document,
            context_value=context,
            variable_values=variables,
            operation_name=prepared.name,
            executor_class=Executor,
            is_awaitable=_is_awaitable,
        )
        result = pending if isinstance(pending, ExecutionResult) else run_in_thread_loop(pending)
    finally:
        # graphql-core keeps the variables in a reference cycle, so free uploads explicitly.
        for value in variables.values():
            if isinstance(value, BytesIO):
                value.close()
    if not result.errors:
        return {"data": result.data}
    errors = [_format_error(error, context) for error in result.errors]
    has_started = result.data is not None or any(error.path for error in result.errors)
    return {"data": result.data, "errors": errors} if has_started else {"errors": errors}


def build_error_response(message: str, code: str) -> Json:
    return {"errors": [{"message": message, "extensions": {"code": code}}]}


def _is_awaitable(value: object) -> TypeGuard[Awaitable[Any]]:
    # Called several times for each field. Asking the type avoids the value's `__getattr__`.
    return hasattr(type(value), "__await__")


def _format_error(error: GraphQLError, context: Context) -> Json:
    message, code = _classify_error(error, context)
    return {**error.formatted, "message": message, "extensions": {"code": code}}


def _classify_error(error: GraphQLError, context: Context) -> tuple[str, str]:
    match error.original_error:
        case UnavailableError() | HomeError() as cause if not context.is_owner:
            # These messages contain server paths and URLs, so only the owner may see them.
            logger.error("%s", cause)
            return "The collection is temporarily unavailable. Retry later.", cause.code
        case ParagoneError() as cause:
            return str(cause), cause.code
        case None if isinstance(error, GraphQLSyntaxError) and "too deeply" in error.message:
            return f"The query exceeds the depth limit of {limits.MAX_DEPTH}.", LimitError.code
        case None if isinstance(error, GraphQLSyntaxError) and "tokens" in error.message:
            return f"The query exceeds the limit of {limits.MAX_TOKENS:,} tokens.", LimitError.code
        case None | GraphQLError():
            return error.message, "BAD_QUERY"
        case cause:
            logger.error("Resolving %s failed", error.path, exc_info=cause)
            return "Internal server error. See the server log for the cause.", "INTERNAL"
