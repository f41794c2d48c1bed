"""Static query cost estimation, run on the parsed document before validation and execution.

A field costs 1 (roughly the time to serialize it), plus the `Cost` that its resolver declares.
The cost of selections inside a list is multiplied by the requested item count.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from graphql import (
    DocumentNode,
    FieldNode,
    FragmentDefinitionNode,
    FragmentSpreadNode,
    GraphQLNamedType,
    GraphQLSchema,
    InlineFragmentNode,
    Node,
    OperationDefinitionNode,
    SelectionSetNode,
    Undefined,
    get_named_type,
    get_nullable_type,
    is_list_type,
    value_from_ast_untyped,
)

from paragone.errors import LimitError
from paragone_graphql import limits
from paragone_graphql.types.fields import Cost, get_declared_cost

INTROSPECTION_COSTS = {"__schema": 10_000, "__type": 1_000}


class QueryCost(NamedTuple):
    cost: int
    depth: int


def check_limits(
    schema: GraphQLSchema,
    document: DocumentNode,
    operation: OperationDefinitionNode,
    variables: Mapping[str, Any],
    has_detail_index: bool,
) -> int:
    """Return the cost of `operation`. Raise `LimitError` if it exceeds a limit."""
    # Validation compares fields with the same response name pairwise: seconds for 1,000 fields.
    for name, count in Counter(_iter_response_names(document.definitions)).most_common(1):
        if count > limits.MAX_FIELD_REPEATS:
            raise LimitError(
                f"The query selects `{name}` {count:,} times, and the repeat limit is "
                f"{limits.MAX_FIELD_REPEATS}. Use a fragment."
            )
    defaults = {
        definition.variable.name.value: value_from_ast_untyped(definition.default_value)
        for definition in operation.variable_definitions or ()
        if definition.default_value
    }
    estimator = CostEstimator(schema, document, defaults | dict(variables), has_detail_index)
    estimate = estimator.estimate_selections(
        operation.selection_set, schema.get_root_type(operation.operation), None
    )
    if estimate.depth > limits.MAX_DEPTH:
        raise LimitError(
            f"The query's depth is {estimate.depth}, and the depth limit is {limits.MAX_DEPTH}. "
            "Split it into two queries."
        )
    if estimate.cost > limits.MAX_COST:
        raise LimitError(
            f"The query's cost is {estimate.cost:,}, and the cost limit is {limits.MAX_COST:,}. "
            "Request smaller pages, or fewer fields inside lists."
        )
    return estimate.cost


class CostEstimator:
    """Estimates cost and depth. Unknown types and fields are left for validation to reject."""

    def __init__(
        self,
        schema: GraphQLSchema,
        document: DocumentNode,
        variables: dict[str, Any],
        has_detail_index: bool,
    ) -> None:
        self._has_detail_index = has_detail_index
        self._schema, self._variables = schema, variables
        self._fragments = {
            definition.name.value: definition
            for definition in document.definitions
            if isinstance(definition, FragmentDefinitionNode)
        }
        self._fragment_costs: dict[tuple[str, int | None], QueryCost] = {}

    def estimate_selections(
        self, selections: SelectionSetNode, parent: GraphQLNamedType | None, page_size: int | None
    ) -> QueryCost:
        """Estimate `selections`. Inside a connection, `page_size` is the length of its lists."""
        estimates = [QueryCost(0, 0)]
        for selection in selections.selections:
            if isinstance(selection, FieldNode):
                estimates.append(self._estimate_field(selection, parent, page_size))
            elif isinstance(selection, FragmentSpreadNode):
                estimates.append(self._estimate_fragment(selection.name.value, page_size))
            elif isinstance(selection, InlineFragmentNode):
                condition = selection.type_condition
                parent_type = self._schema.get_type(condition.name.value) if condition else parent
                estimates.append(
                    self.estimate_selections(selection.selection_set, parent_type, page_size)
                )
        return QueryCost(
            sum(estimate.cost for estimate in estimates),
            max(estimate.depth for estimate in estimates),
        )

    def _estimate_fragment(self, name: str, page_size: int | None) -> QueryCost:
        # Memoize, so that repeatedly spread fragments do not take exponential time.
        if (name, page_size) not in self._fragment_costs:
            self._fragment_costs[name, page_size] = QueryCost(0, 0)
            if fragment := self._fragments.get(name):
                parent_type = self._schema.get_type(fragment.type_condition.name.value)
                self._fragment_costs[name, page_size] = self.estimate_selections(
                    fragment.selection_set, parent_type, page_size
                )
        return self._fragment_costs[name, page_size]

    def _estimate_field(
        self, node: FieldNode, parent: GraphQLNamedType | None, page_size: int | None
    ) -> QueryCost:
        name = node.name.value
        field = getattr(parent, "fields", {}).get(name)
        if field is None:
            return QueryCost(INTROSPECTION_COSTS.get(name, 1), 1)
        arguments = {
            argument.name.value: value_from_ast_untyped(argument.value, self._variables)
            for argument in node.arguments or ()
        }
        arguments = {
            key: value for key, value in arguments.items() if value not in (None, Undefined)
        }
        declared_cost = get_declared_cost(field) or Cost()
        requested_count = self._get_requested_count(field, arguments)
        if requested_count and requested_count > declared_cost.max_page_size:
            raise LimitError(
                f"`{name}` requests {requested_count:,} results, and the page size limit is "
                f"{declared_cost.max_page_size:,}. Paginate with `after`."
            )
        is_list = is_list_type(get_nullable_type(field.type))
        child_cost = QueryCost(0, 0)
        if node.selection_set:
            field_type = get_named_type(field.type)
            child_cost = self.estimate_selections(
                node.selection_set, field_type, None if is_list else requested_count
            )
        item_count = (
            next(
                count
                for count in (requested_count, page_size, declared_cost.list_length)
                if count is not None
            )
            if is_list
            else 1
        )
        argument_cost = sum(
            cost
            for argument, cost in declared_cost.arguments.items()
            if _is_enabled(arguments.get(argument, _get_default_value(field.args[argument])))
        )
        # A page is computed in full even if only its `totalCount` is selected.
        result_cost = max(item_count * (1 + child_cost.cost), requested_count or 0)
        base_cost = declared_cost.base + self._has_detail_index * declared_cost.with_detail_index
        return QueryCost(base_cost + argument_cost + result_cost, 1 + child_cost.depth)

    def _get_requested_count(self, field: Any, arguments: dict[str, Any]) -> int | None:
        if isinstance(ids := arguments.get("ids"), list):
            requested_count: int | None = len(ids)
        elif "first" in field.args:
            first = arguments.get("first")
            requested_count = (
                int(first)
                if isinstance(first, int) or (isinstance(first, float) and first.is_integer())
                else _get_default_value(field.args["first"])
            )
        else:
            return None
        return requested_count and max(requested_count, 0)


def _iter_response_names(nodes: Iterable[Node]) -> Iterator[str]:
    stack = list(nodes)
    while stack:
        node = stack.pop()
        if isinstance(node, FieldNode):
            yield (node.alias or node.name).value
        if selection_set := getattr(node, "selection_set", None):
            stack += selection_set.selections


def _is_enabled(value: object) -> bool:
    return value is not None and value is not False


def _get_default_value(argument: Any) -> int | None:
    value = argument.default.value if argument.default else argument.default_value
    return value if isinstance(value, int) else None
