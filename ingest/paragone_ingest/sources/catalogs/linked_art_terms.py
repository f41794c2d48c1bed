"""Getty AAT ids that classify Linked Art names, statements and works, with their accessors."""

import re

from paragone_ingest.sources.catalogs.json_ld import Node, get_id, get_nodes, get_text, strip_markup

ACCESSION = {"300312355"}
ACTIVE = {"300393177"}
ARTWORK = {"300133025"}
BIOGRAPHY = {"300435422", "300080102"}
CITATION = {"300311705"}
CREDIT = {"300026687", "300435418"}
ENGLISH = {"300388277"}
NATIONALITY = {"300379842"}
OBSOLETE = {"300404908"}
LEGACY_RIGHTS = {"300055547"}
PAINTING = {"300033618", "300033799", "300033656", "300177435"}
PREFERRED = {"300404670"}
RIGHTS = {"300435434"}
STYLE = {"300015646"}
TITLE = {"300195168", "300417193"}
WEB_PAGE = {"300264578"}
STATEMENTS = {
    "Medium": {"300435429", "300010358"},
    "Dimensions": {"300435430", "300266036"},
}
EQUIVALENCE_PROPERTIES = "equivalent|exact_match|skos:exactMatch"
PAINTING_LABEL_PATTERN = re.compile(
    r"paint|peinture|tableau|gemälde|malerei|schilderij|dipint|pittura|pintura|målning|maleri",
    re.IGNORECASE,
)


def get_aat_ids(node: Node, relation: str = "classified_as") -> set[str]:
    """Return the AAT ids under `relation`, written either as URIs or as "aat:300033618"."""
    return {get_id(type_node)[-9:] for type_node in get_nodes(node, relation)}


def filter_by_type(candidates: list[Node], terms: set[str]) -> list[Node]:
    return [node for node in candidates if get_aat_ids(node) & terms]


def get_content(candidates: list[Node]) -> str:
    """Return the first non-empty text in `candidates`, preferring English."""
    for node in sorted(candidates, key=lambda node: not get_aat_ids(node, "language") & ENGLISH):
        if node_text := get_text(node.get("content") or node.get("value")):
            return strip_markup(node_text) if node.get("format") == "text/html" else node_text
    return ""


def get_label(node: Node) -> str:
    return get_text(node.get("_label") or node.get("label") or node.get("notation"))


def get_name(node: Node) -> str:
    """Return the primary name. The label is intended for developers, so it is the last fallback."""
    identifiers = get_nodes(node, "identified_by")
    names = [entry for entry in identifiers if entry.get("type") == "Name"] + filter_by_type(
        identifiers, TITLE
    )
    return get_content(filter_by_type(names, PREFERRED)) or get_content(names) or get_label(node)


def get_styles(classified: list[Node]) -> tuple[str, ...]:
    return tuple(
        filter(None, map(get_label, filter_by_type(get_nodes(classified, "classified_as"), STYLE)))
    )


def get_work_types(work: Node) -> list[str]:
    """Return the type labels of `work`, excluding styles and the generic artwork type."""
    types = [
        type_node
        for type_node in get_nodes(work, "classified_as")
        if get_id(type_node)[-9:] not in ARTWORK
    ]
    # Skip types that have neither a label nor an AAT id: they cannot be interpreted.
    return [
        get_label(type_node) or get_id(type_node)
        for type_node in types
        if (get_label(type_node) or "aat" in get_id(type_node))
        and not get_aat_ids(type_node) & STYLE
    ]


def is_painting(work: Node) -> bool:
    equivalent_ids = {
        get_id(type_node)[-9:]
        for type_node in get_nodes(work, "classified_as", EQUIVALENCE_PROPERTIES)
    }
    return bool(
        (get_aat_ids(work) | equivalent_ids) & PAINTING
        or any(map(PAINTING_LABEL_PATTERN.search, get_work_types(work)))
    )


def parse_metadata(statements: list[Node]) -> dict[str, str]:
    """Return the medium, the dimensions and each titled statement, keyed by heading."""
    values_by_heading = {
        get_content(get_nodes(note, "identified_by")): get_content([note]) for note in statements
    }
    for heading, terms in STATEMENTS.items():
        untitled = [
            note for note in filter_by_type(statements, terms) if "identified_by" not in note
        ]
        values_by_heading.setdefault(heading, get_content(untitled))
    return {heading: value for heading, value in values_by_heading.items() if heading and value}
