from dataclasses import dataclass

import pytest
from pydantic_core import ValidationError

from paragone.model.graph import Resemblance
from paragone.model.records import ImageInfo
from paragone.stores.schemas import INTEGER, Schema
from paragone.stores.serialization import from_json, from_properties


@dataclass(frozen=True)
class Counter:
    row_count: int


@pytest.mark.parametrize(
    "text",
    [
        '{"path": "a.jpg", "digest": "0", "width": 1, "height": 1, "depth": 1}',
        '{"path": "a.jpg", "digest": "0", "width": 1}',
    ],
)
def test_unknown_or_missing_key_is_an_error(text):
    with pytest.raises(ValidationError):
        from_json(ImageInfo, text)


def test_properties_set_by_users_are_ignored():
    properties = {"one": "a", "other": "b", "links": 2, "myScore": 0.5}
    assert from_properties(Resemblance, properties) == Resemblance("a", "b", 2)


def test_renamed_attribute_without_a_mapping_is_an_error():
    with pytest.raises(TypeError, match="row_count"):
        Schema(Counter, {"rows": INTEGER})


def test_renamed_attribute_keeps_its_stored_key():
    schema = Schema(Counter, {"rows": INTEGER}, attributes={"rows": "row_count"})
    assert schema.validator.validate_json('{"rows": 3}') == Counter(3)
    assert schema.serializer.to_json(Counter(3), by_alias=True) == b'{"rows":3}'
