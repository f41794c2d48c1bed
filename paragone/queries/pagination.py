"""Keyset pagination. A cursor encodes a sort key, so it stays valid when the list changes."""

# Keeps `inspect.signature` working although pandas is imported only for type checking.
from __future__ import annotations

import base64
import html
import json
from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from dataclasses import is_dataclass
from typing import TYPE_CHECKING, Any

from paragone.errors import InputError
from paragone.queries.results import Artist, InfluencePath, Painting, get_field_values

if TYPE_CHECKING:
    import pandas

SortKey = tuple[float | str, ...]


class Page[T](list[T]):
    """A list of results with pagination metadata. Renders as an image gallery in a notebook."""

    notice: str | None = None
    """A warning about the results, as when no painting fits a `Sentence`."""

    def __init__(
        self, items: Iterable[T] = (), keys: Sequence[SortKey] = (), start: int = 0, total: int = 0
    ) -> None:
        super().__init__(items)
        self.keys, self.start, self.total = keys, start, total

    @classmethod
    def from_items(cls, items: Iterable[T]) -> Page[T]:
        """Create a single page that contains all `items`."""
        item_list = list(items)
        return cls(item_list, [(index,) for index in range(len(item_list))], total=len(item_list))

    @property
    def has_next(self) -> bool:
        return self.start + len(self) < self.total

    @property
    def end_cursor(self) -> str | None:
        """The cursor to pass as `after` for the next page."""
        return self.get_cursor(len(self) - 1) if self else None

    def get_cursor(self, index: int) -> str:
        payload = [self.start + index + 1, *self.keys[index]]
        return base64.urlsafe_b64encode(json.dumps(payload).encode()).decode()

    def map[U](self, convert: Callable[[T], U]) -> Page[U]:
        return Page(map(convert, self), self.keys, self.start, self.total)

    def to_pandas(self) -> pandas.DataFrame:
        """Return one row per result, with nested paintings and artists flattened into columns."""
        import pandas

        return pandas.json_normalize([_to_table_row(item) for item in self], sep="_")

    def _repr_html_(self) -> str | None:
        figures = "".join(
            _render_figure(painting) for item in self for painting in _extract_paintings(item)
        )
        gallery = f'<div style="display:flex;flex-wrap:wrap;gap:12px">{figures}</div>'
        notice = f"<p>{html.escape(self.notice)}</p>" if self.notice else ""
        return notice + gallery if figures else None


def paginate_items[T](
    items: Sequence[T], key: Callable[[T], SortKey], first: int | None, after: str | None
) -> Page[T]:
    """Return up to `first` items after the cursor `after`. `items` must be sorted by `key`."""
    if first is not None and first < 0:
        raise InputError(f"`first` must be at least 0; got {first}.")
    try:
        start = 0 if after is None else bisect_right(items, decode_cursor(after)[1], key=key)
    except TypeError:
        raise _build_cursor_error() from None
    page_items = items[start : None if first is None else start + first]
    return Page(page_items, [key(item) for item in page_items], start, len(items))


def sort_and_paginate[T](
    items: Iterable[T], key: Callable[[T], SortKey], first: int | None, after: str | None
) -> Page[T]:
    return paginate_items(sorted(items, key=key), key, first, after)


def decode_cursor(cursor: str) -> tuple[int, SortKey]:
    """Return the offset after the cursor's item when the cursor was created, and its sort key."""
    try:
        payload = json.loads(base64.urlsafe_b64decode(cursor))
    except ValueError, RecursionError:
        raise _build_cursor_error() from None
    match payload:
        case [int(offset), *key] if offset > 0 and key:
            return offset, tuple(key)
    raise _build_cursor_error()


def _build_cursor_error() -> InputError:
    return InputError("`after` is not a cursor of this list. Pass the previous page's `endCursor`.")


def _to_table_row(value: Any) -> Any:
    """Convert a result to a dict: a painting to its main fields, a nested artist to a name."""
    if isinstance(value, Painting):
        field_names = "id", "title", "artist", "date", "earliest", "latest", "style"
        cells = {name: getattr(value, name) for name in field_names} | {"image": value.record.image}
    elif isinstance(value, InfluencePath):
        cells = {"path": str(value), "steps": len(value.steps), "score": value.score}
    elif is_dataclass(value):
        cells = get_field_values(value)
    else:
        return value
    return {
        name: cell.name if isinstance(cell, Artist) else _to_table_row(cell)
        for name, cell in cells.items()
    }


def _extract_paintings(item: object) -> list[Painting]:
    parts = [item, *get_field_values(item).values()] if is_dataclass(item) else []
    return [part for part in parts if isinstance(part, Painting)]


def _render_figure(painting: Painting) -> str:
    image_base64 = base64.b64encode(painting.image(200).read_bytes()).decode()
    lines = painting.title, painting.artist and painting.artist.name, painting.date
    caption = "<br>".join(html.escape(line) for line in lines if line)
    return (
        '<figure style="width:200px;margin:0"><img alt="" '
        f'src="data:image/jpeg;base64,{image_base64}">'
        f"<figcaption>{caption}</figcaption></figure>"
    )
