"""Serialise stored types by their schemas, as flat camelCase properties or as one JSON string."""

import hashlib
from collections.abc import Mapping
from functools import cache
from typing import Any

import pydantic_core
from pydantic.alias_generators import to_camel

from paragone.stores.schemas import SCHEMAS

_to_camel_case = cache(to_camel)


def to_properties(value: object) -> dict[str, Any]:
    fields = SCHEMAS[type(value)].serializer.to_python(value, mode="json", by_alias=True)
    return {_to_camel_case(key): field_value for key, field_value in fields.items()}


def from_properties[T](value_type: type[T], properties: Mapping[str, Any]) -> T:
    """Read only the schema's keys, since users can set their own properties on any node."""
    keys = SCHEMAS[value_type].keys
    document = {k: properties[name] for k in keys if (name := _to_camel_case(k)) in properties}
    return from_document(value_type, document)


def from_document[T](value_type: type[T], document: Mapping[str, Any]) -> T:
    """Validate a parsed JSON object."""
    value: T = SCHEMAS[value_type].validator.validate_python(document)
    return value


def to_json(value: object) -> str:
    return to_json_bytes(value).decode()


def to_json_bytes(value: object) -> bytes:
    return SCHEMAS[type(value)].serializer.to_json(value, by_alias=True)


def from_json[T](value_type: type[T], text: str | bytes) -> T:
    value: T = SCHEMAS[value_type].validator.validate_json(text)
    return value


def compute_content_hash(value: object) -> str:
    """Hash `value`. Nodes and edges store the hash as `stamp`, for change detection."""
    return hashlib.blake2s(pydantic_core.to_json(value), digest_size=8).hexdigest()
