"""Parsing, limits and validation, which run once for each distinct operation."""

import hashlib
import threading
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from cachetools import LRUCache
from graphql import (
    DocumentNode,
    GraphQLError,
    GraphQLSchema,
    OperationDefinitionNode,
    OperationType,
    parse,
    validate,
)
from pydantic import BaseModel, Field

from paragone.errors import LimitError
from paragone_graphql import limits
from paragone_graphql.cost import check_limits

Json = dict[str, Any]

CACHE_SIZE = 128


class Operation(BaseModel, strict=True):
    """The body of a GraphQL request."""

    query: str = Field(min_length=1)
    variables: Json | None = None
    operation_name: str | None = Field(None, alias="operationName")
    extensions: Json | None = None


@dataclass(frozen=True)
class PreparedOperation:
    """A valid operation that is within the limits."""

    document: DocumentNode
    name: str | None
    type: OperationType
    cost: int


class OperationPreparer:
    """Prepares operations for `schema`, and caches the most recent. Instances are thread-safe."""

    def __init__(self, schema: GraphQLSchema) -> None:
        self._schema = schema
        self._parse_query = lru_cache(CACHE_SIZE)(_parse_query)
        self._validate_query = lru_cache(CACHE_SIZE)(
            lambda query: validate(schema, self._parse_query(query))
        )
        self._cache = LRUCache[bytes, PreparedOperation](CACHE_SIZE)
        self._cache_lock = threading.Lock()

    def find_cached(
        self, operation: Operation, has_detail_index: bool = False
    ) -> PreparedOperation | None:
        """Return what `prepare` would, if that needs no parsing, cost estimate or validation."""
        key = _compute_cache_key(operation, has_detail_index)
        with self._cache_lock:
            return self._cache.get(key)

    def prepare(
        self, operation: Operation, has_detail_index: bool = False
    ) -> PreparedOperation | list[GraphQLError]:
        if prepared := self.find_cached(operation, has_detail_index):
            return prepared
        try:
            document = self._parse_query(operation.query)
            definition = _select_operation(document, operation.operation_name)
            # Limits come first, since they bound the time that validation takes.
            variables = _strip_variables(operation)
            cost = check_limits(self._schema, document, definition, variables, has_detail_index)
            if errors := self._validate_query(operation.query):
                return errors
        except GraphQLError as error:
            return [error]
        except LimitError as error:
            return [GraphQLError(str(error), original_error=error)]
        except RecursionError:
            message = f"The query exceeds the depth limit of {limits.MAX_DEPTH}."
            return [GraphQLError(message, original_error=LimitError(message))]
        name = definition.name.value if definition.name else None
        prepared = PreparedOperation(document, name, definition.operation, cost)
        key = _compute_cache_key(operation, has_detail_index)
        with self._cache_lock:
            self._cache[key] = prepared
        return prepared


def _parse_query(query: str) -> DocumentNode:
    if len(query) > limits.MAX_QUERY_CHARACTERS:
        raise LimitError(
            f"The query exceeds the length limit of {limits.MAX_QUERY_CHARACTERS:,} characters. "
            "Send long values as variables."
        )
    return parse(query, max_tokens=limits.MAX_TOKENS)


def _select_operation(document: DocumentNode, name: str | None) -> OperationDefinitionNode:
    """Return the operation called `name`, or without a name the first."""
    for definition in document.definitions:
        if isinstance(definition, OperationDefinitionNode) and (
            not name or (definition.name and definition.name.value == name)
        ):
            return definition
    raise GraphQLError(
        f'Unknown operation named "{name}".' if name else "The query has no operation."
    )


def _strip_variables(operation: Operation) -> Json:
    """Keep only what a cost may depend on: numbers, the lengths of lists, and which are null."""

    def strip_value(value: object) -> object:
        if isinstance(value, list):
            return [0] * len(value)
        return value if value is None or isinstance(value, int | float) else "*"

    return {name: strip_value(value) for name, value in (operation.variables or {}).items()}


def _compute_cache_key(operation: Operation, has_detail_index: bool) -> bytes:
    # A digest, because the variables' names and the operation's name can take a megabyte.
    parts = operation.query, operation.operation_name, _strip_variables(operation), has_detail_index
    return hashlib.sha256(repr(parts).encode()).digest()
