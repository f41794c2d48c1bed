"""Serialize Linked Art records as Turtle, with the same triples as a JSON-LD processor.

Nested nodes map directly to Turtle blank nodes. A general JSON-LD processor would take hours
on a large collection, mostly to process the context's scoped terms.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from json.encoder import encode_basestring as quoted

from paragone.formats.vocabulary import Node, load_context

MEDIA_TYPE = "text/turtle"
PREFIXES = ("crm", "dc", "dcterms", "dig", "la", "rdfs", "xsd")

_JSON_LD_KEYWORDS = {"@context", "id", "type"}


def serialize_turtle(records: Iterable[Node]) -> Iterator[str]:
    yield "".join(f"@prefix {prefix}: <{load_context()[prefix]}> .\n" for prefix in PREFIXES)
    written_keys = set()
    for record in records:
        pending_subjects = [record]
        for subject in pending_subjects:
            # Deduplicate: identical references to a term or artist occur thousands of times.
            if (subject_key := (subject["id"], subject["type"], len(subject))) not in written_keys:
                written_keys.add(subject_key)
                description = _serialize_subject(subject, pending_subjects, "\n  ")
                yield f"\n<{subject['id']}> {description} .\n"


def _serialize_subject(subject: Node, pending_subjects: list[Node], indent: str) -> str:
    """Serialize the predicates of `subject`. Append objects with an id to `pending_subjects`."""
    type = subject["type"]
    statements = [f"a {load_context()[type]['@id']}"]
    for name, values in subject.items():
        if name in _JSON_LD_KEYWORDS:
            continue
        predicate, datatype = _get_property_definition(type, name)
        for value in values if isinstance(values, list) else [values]:
            if isinstance(value, str):
                statements.append(f"{predicate} {_serialize_literal(value, datatype, type)}")
            elif isinstance(value, int | float):
                # JSON-LD maps a whole number to xsd:integer, and any other to xsd:double.
                number = int(value) if value.is_integer() else f"{value:.15E}"
                statements.append(f"{predicate} {number}")
            elif "id" in value:
                pending_subjects.append(value)
                statements.append(f"{predicate} <{value['id']}>")
            else:
                statements.append(
                    f"{predicate} [ {_serialize_subject(value, pending_subjects, indent + '  ')} ]"
                )
    return f" ;{indent}".join(statements)


def _serialize_literal(text: str, datatype: str | None, type: str) -> str:
    if datatype == "@vocab":
        return f"<{text}>" if ":" in text else _get_property_definition(type, text)[0]
    return f"{quoted(text)}^^{datatype}" if datatype else quoted(text)


@cache
def _get_property_definition(type: str, name: str) -> tuple[str, str | None]:
    """Return a property's prefixed name and datatype. Some, such as `part`, depend on `type`."""
    definition = load_context()[type].get("@context", {}).get(name) or load_context()[name]
    return definition["@id"], definition.get("@type")
