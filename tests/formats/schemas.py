"""Offline validation against the published Linked Art, IIIF and reconciliation API schemas."""

import json

import rdflib
from jsonschema import Draft7Validator, FormatChecker, validators
from referencing import Registry, Resource
from referencing.jsonschema import DRAFT7

from paragone.formats.vocabulary import CONTEXT, load_context

FORMATS = FormatChecker(["uri", "date-time"])


def validate_document(document, schema_path):
    """Resolve each `$ref` in the directory of `schema_path`. A missing one raises: no fetching."""

    def load_sibling_schema(uri):
        contents = json.loads((schema_path.parent / uri.rpartition("/")[2]).read_bytes())
        return Resource.from_contents(contents, DRAFT7)

    contents = load_sibling_schema(schema_path.name).contents
    validator = validators.validator_for(contents, Draft7Validator)
    validator(
        contents, registry=Registry(retrieve=load_sibling_schema), format_checker=FORMATS
    ).validate(document)


def validate_linked_art(record, shared):
    names = {"HumanMadeObject": "object", "Type": "concept"}
    name = names.get(record["type"], record["type"].lower())
    validate_document(record, shared / f"catalogs/linked_art/schema_1.0/{name}.json")


def validate_iiif(resource, shared):
    validate_document(resource, shared / "catalogs/iiif/schema/iiif_3_0.json")


def parse_json_ld(records):
    """Parse `records` with rdflib's JSON-LD processor, using the bundled context."""
    assert {record["@context"] for record in records} == {CONTEXT}
    without_context = [
        {key: value for key, value in r.items() if key != "@context"} for r in records
    ]
    return rdflib.Graph().parse(
        data={"@context": load_context(), "@graph": without_context}, format="json-ld"
    )
