"""Validate and normalise the arguments that several queries share."""

from collections.abc import Iterable
from dataclasses import replace
from typing import cast

from paragone.errors import InputError
from paragone.model.filters import Filter
from paragone.model.rights import Rights
from paragone.model.year_range import YearRange
from paragone.parsing.names import fold_text
from paragone.queries.view import CollectionView


def require_list(name: str, values: Iterable[str]) -> tuple[str, ...]:
    """Return `values` as a tuple. A string is an error: it would be read as its characters."""
    if isinstance(values, str):
        raise InputError(f"`{name}` must be a list; got a string. Pass [{values!r}].")
    return tuple(values)


def require_requests[T](name: str, requests: Iterable[T], request_type: type[T]) -> list[T]:
    """Return the `requests` of a batch method as a list, if each is a `request_type`."""
    items = [requests] if isinstance(requests, str) else list(requests)
    if invalid := [item for item in items if not isinstance(item, request_type)]:
        raise InputError(
            f"`{name}` must be a list of paragone.{request_type.__name__}; got {invalid[0]!r}."
        )
    return cast("list[T]", items)


def normalize_filter(view: CollectionView, filter: Filter) -> Filter:
    """Validate `filter`, and return it with current artist ids and stored spellings."""
    if not isinstance(filter, Filter):
        raise InputError(f"`filter` must be a paragone.Filter; got {filter!r}.")
    YearRange(filter.from_year, filter.to_year)  # Raises if they are not years in order.
    index = view.index
    artists = filter.artists
    styles = filter.styles
    collections = filter.collections
    rights = filter.rights
    if artists is not None:
        artists = resolve_artist_ids(view, "artists", artists)
    if styles is not None:
        styles = index.styles.normalize_values(require_list("styles", styles))
    if collections is not None:
        collections = index.collections.normalize_values(require_list("collections", collections))
    if rights is not None:
        rights = tuple(map(_parse_rights, require_list("rights", rights)))
    columns: dict[str, tuple[str, ...]] = {}
    for name, values in filter.columns.items():
        heading = _resolve_heading(view, name)
        columns[heading] = columns.get(heading, ()) + require_list(f"columns[{name!r}]", values)
    return replace(
        filter,
        artists=artists,
        without_artists=resolve_artist_ids(view, "without_artists", filter.without_artists),
        styles=styles,
        collections=collections,
        columns=columns,
        rights=rights,
    )


def _resolve_heading(view: CollectionView, name: str) -> str:
    """Return a public column's heading. A private column gets the same error as a missing one."""
    columns, is_visible = view.snapshot.column_index.columns, view.index.is_visible
    if (column := columns.get(fold_text(name))) and column.has_values(is_visible):
        return column.heading
    headings = ", ".join(
        other.heading for other in columns.values() if other.has_values(is_visible)
    )
    raise InputError(f"No public column is named {name!r}. Public columns: {headings or 'none'}.")


def resolve_artist_ids(view: CollectionView, name: str, ids: Iterable[str]) -> tuple[str, ...]:
    """Return the current id for each of `ids`, which are the argument called `name`."""
    if isinstance(ids, str):
        suggested_ids = [ids] if ids in view.artists else view.suggest_artist_ids(ids)[:1]
        raise InputError(
            f"`{name}` must be a list of artist ids; got the string {ids!r}. "
            f"Pass {suggested_ids or [ids]}."
        )
    return tuple(view.get_artist(id).id for id in ids)


def _parse_rights(value: str) -> Rights:
    try:
        return Rights(fold_text(value))
    except ValueError:
        raise InputError(f"`rights` must be among {', '.join(Rights)}; got {value!r}.") from None
