"""The vocabulary of Linked Art records: Getty AAT terms and a few Paragone terms."""

import json
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from paragone.formats.uris import UriBuilder

Node = dict[str, Any]

CONTEXT = "https://linked.art/ns/v1/linked-art.json"
INFLUENCED_BY = "http://www.wikidata.org/prop/direct/P737"
"""Wikidata P737. CIDOC CRM P15 applies to activities, not to people."""
RESEMBLES = "shows_features_of"
"""CIDOC CRM's P130."""


def read_context_text() -> str:
    """Read the `CONTEXT` document from the copy bundled with the cromulent package."""
    return files("cromulent").joinpath("data/linked-art.json").read_text(encoding="utf-8")


@cache
def load_context() -> Node:
    terms: Node = json.loads(read_context_text())["@context"]
    return terms


def build_node(type: str, **properties: object) -> Node:
    """Build a JSON-LD node, omitting empty properties."""
    return {"type": type} | {name: value for name, value in properties.items() if value}


def build_reference(id: str, type: str, label: str | None = None, **properties: object) -> Node:
    return {"id": id} | build_node(type, _label=label, **properties)


def build_aat_term(number: int, label: str, *classifications: Node) -> Node:
    return build_reference(
        f"http://vocab.getty.edu/aat/{number}", "Type", label, classified_as=[*classifications]
    )


BRIEF_TEXT = build_aat_term(300418049, "Brief Text")
ACCESSION = build_aat_term(300312355, "Accession Number")
ACTIVE = build_aat_term(300393177, "Professional Activities")
ALTERNATE_NAME = build_aat_term(300264273, "Alternate Name")
ARTWORK = build_aat_term(300133025, "Artwork")
BIOGRAPHY = build_aat_term(300435422, "Biography Statement", BRIEF_TEXT)
CITATION = build_aat_term(300311705, "Citation", BRIEF_TEXT)
CREDIT = build_aat_term(300026687, "Credit Statement", BRIEF_TEXT)
DIGITAL_IMAGE = build_aat_term(300215302, "Digital Image")
DISPLAY_NAME = build_aat_term(300404669, "Display Title")
LOCAL_NUMBER = build_aat_term(300404621, "Owner-Assigned Number")
MADE_BY_SOFTWARE = build_aat_term(300456841, "AI Generated Content")
NOTE = build_aat_term(300027200, "Note", BRIEF_TEXT)
OBSOLETE = build_aat_term(300404908, "Formerly attributed to")
PAINTING = build_aat_term(300033618, "Painting", build_aat_term(300435443, "Type of Work"))
POSSIBLY = build_aat_term(300404272, "Possibly By")
PRIMARY_NAME = build_aat_term(300404670, "Primary Name")
RIGHTS = build_aat_term(300435434, "Copyright/License Statement", BRIEF_TEXT)
WEB_PAGE = build_aat_term(300264578, "Web Page")

TERM_KINDS: dict[str, tuple[str, list[Node]]] = {
    "style": ("Type", [build_aat_term(300015646, "Style")]),
    "nationality": ("Type", [build_aat_term(300379842, "Nationality")]),
    "attribution": ("Type", []),
    "claim": ("Type", []),
    "measure": ("Type", []),
    "collection": ("Group", []),
    "maker": ("Group", []),
    "edition": ("Set", []),
}
"""The class and classifications of each kind of term minted under the base URI."""


@lru_cache(maxsize=1 << 12)
def build_term(uri_builder: UriBuilder, kind: str, label: str) -> Node:
    type, classifications = TERM_KINDS[kind]
    return build_reference(
        uri_builder.build_term_uri(kind, label), type, label, classified_as=classifications
    )


def build_name(content: str, *classifications: Node) -> Node:
    return build_node("Name", content=content, classified_as=[*classifications])


def build_statement(content: str, kind: Node, heading: str | None = None) -> Node:
    headings = heading and [build_name(heading, DISPLAY_NAME)]
    return build_node(
        "LinguisticObject", content=content, classified_as=[kind], identified_by=headings
    )


def build_timespan(
    start_year: int | None, end_year: int | None, display_text: str | None = None
) -> Node | None:
    if (start_year, end_year, display_text) == (None, None, None):
        return None
    return build_node(
        "TimeSpan",
        identified_by=display_text and [build_name(display_text, DISPLAY_NAME)],
        begin_of_the_begin=start_year is not None and f"{_format_year(start_year)}-01-01T00:00:00Z",
        end_of_the_end=end_year is not None and f"{_format_year(end_year)}-12-31T23:59:59Z",
    )


def _format_year(year: int) -> str:
    return f"{'-' * (year < 0)}{abs(year):04}"
