"""Map a painting's public columns to Linked Art statements, materials and dimensions."""

import re
from collections.abc import Iterator, Mapping

from paragone.formats.vocabulary import (
    BRIEF_TEXT,
    NOTE,
    Node,
    build_aat_term,
    build_node,
    build_statement,
)
from paragone.parsing.descriptive_columns import Topic, classify_heading
from paragone.parsing.dimensions import parse_dimensions
from paragone.parsing.names import fold_text

_STATEMENT_TYPES: dict[Topic | None, Node] = {
    Topic.MEDIUM: build_aat_term(300435429, "Material Statement", BRIEF_TEXT),
    Topic.DIMENSIONS: build_aat_term(300435430, "Dimension Statement", BRIEF_TEXT),
}
_HEIGHT, _WIDTH = build_aat_term(300055644, "Height"), build_aat_term(300055647, "Width")
_UNITS = {
    unit: build_aat_term(number, label) | {"type": "MeasurementUnit"}
    for unit, number, label in [
        ("mm", 300379097, "millimeters"),
        ("cm", 300379098, "centimeters"),
        ("m", 300379099, "meters"),
        ("in", 300379100, "inches"),
    ]
}
_MATERIALS = [
    (re.compile(rf"\b(?:{words})\b"), build_aat_term(number, label) | {"type": "Material"})
    for number, label, words in [
        (300015050, "oil paint", "oils?|ol|olfarben?|huile|oleo|olio|olieverf"),
        (300015062, "tempera", "tempera|temple"),
        (300015058, "acrylic paint", "acrylic|acryl|acrylique|acrilico|acrylverf"),
        (300015045, "watercolor", "watercolou?rs?|aquarell?e?|acuarela|acquerello|waterverf"),
        (300070114, "gouache", "gouache"),
        (300015012, "ink", "ink|tusche|encre|tinta|inchiostro|inkt"),
        (300014078, "canvas", "canvas|leinwand|toile|lienzo|tela|doek"),
        (300014657, "panel", "panel|panneau|tabla|tavola|paneel"),
        (300011914, "wood", "wood|holz|bois|madera|legno|hout"),
        (300011020, "copper", "copper|kupfer|cuivre|cobre|rame|koper"),
        (300014224, "cardboard", "cardboard|karton|pappe|carton|cartone"),
        (300014109, "paper", "paper|papier|papel|carta"),
    ]
]


def build_column_statements(columns: Mapping[str, str]) -> list[Node]:
    return [
        build_statement(text, _STATEMENT_TYPES.get(classify_heading(heading), NOTE), heading)
        for heading, text in columns.items()
        if text
    ]


def build_materials(columns: Mapping[str, str]) -> list[Node]:
    text = " ".join(fold_text(value) for _, value in _select_columns(columns, Topic.MEDIUM))
    return [material for pattern, material in _MATERIALS if pattern.search(text)]


def build_dimensions(columns: Mapping[str, str]) -> list[Node]:
    for heading, value in _select_columns(columns, Topic.DIMENSIONS):
        # The heading may say that the size is framed, or that width comes first.
        if size := parse_dimensions(f"{heading} {value}"):
            return [
                build_node(
                    "Dimension",
                    classified_as=[kind],
                    value=int(length) if length.is_integer() else length,
                    unit=_UNITS[size.unit],
                )
                for kind, length in ((_HEIGHT, size.height), (_WIDTH, size.width))
            ]
    return []


def _select_columns(columns: Mapping[str, str], topic: Topic) -> Iterator[tuple[str, str]]:
    return (column for column in columns.items() if classify_heading(column[0]) is topic)
