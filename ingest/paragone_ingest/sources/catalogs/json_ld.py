"""Lenient accessors for JSON-LD, in which any value may be a single item, a list or null."""

import html
import re
from typing import Any

Node = dict[str, Any]

HTML_TAG_PATTERN = re.compile(
    r"</?(a|b|br|div|em|i|img|p|small|span|strong|sub|sup)\b[^<>]*>", re.IGNORECASE
)


def ensure_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def get_nodes(start: Any, *path: str) -> list[Node]:
    """Return the nodes reached from `start` by the properties in `path`. "a|b" follows both."""
    matches = [{"id": v} if isinstance(v, str) else v for v in ensure_list(start)]
    matches = [node for node in matches if isinstance(node, dict)]
    for step in path:
        matches = [
            n for node in matches for name in step.split("|") for n in get_nodes(node.get(name))
        ]
    return matches


def get_id(node: Node) -> str:
    node_id = node.get("id") or node.get("@id")
    return node_id.strip() if isinstance(node_id, str) else ""


def get_type(node: Node) -> str:
    """Return the first type of `node` without its prefix: "sc:Manifest" becomes "Manifest"."""
    types = ensure_list(node.get("type") or node.get("@type"))
    return types[0].rpartition(":")[2] if types and isinstance(types[0], str) else ""


def get_texts(value: Any) -> list[str]:
    """Return the strings of a literal or language map, preferring English."""
    by_language: dict[str, list[Any]] = {}
    for item in ensure_list(value):
        if not isinstance(item, dict):
            item = {"none": item}
        elif "@value" in item:
            item = {str(item.get("@language", "none")): item["@value"]}
        for language, strings in item.items():
            by_language.setdefault(language.lower().partition("-")[0], []).extend(
                ensure_list(strings)
            )
    preferred_values = (
        by_language.get("en") or by_language.get("none") or [*by_language.values(), []][0]
    )
    return [
        s for v in preferred_values if isinstance(v, str | int | float) and (s := str(v).strip())
    ]


def get_text(value: Any) -> str:
    return next(iter(get_texts(value)), "")


def strip_markup(markup: str) -> str:
    if not HTML_TAG_PATTERN.search(markup):
        return markup
    lines = HTML_TAG_PATTERN.sub(lambda tag: "\n" * (tag[1].lower() in ("br", "p", "div")), markup)
    return html.unescape(lines).strip()
