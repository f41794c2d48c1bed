"""The schema of each stored type: its keys, their types, and the attribute that each key sets.

These definitions are the stored format. A change to a key needs a new format version and a step in
`migrations`. To rename only the Python attribute, keep the key and list it under `attributes`.
"""

import dataclasses
from collections.abc import Mapping
from enum import StrEnum
from typing import Any

from pydantic_core import SchemaSerializer, SchemaValidator, core_schema
from pydantic_core.core_schema import CoreSchema

from paragone.model import graph, records, sources
from paragone.model.edition import Edition, EditionDescription
from paragone.model.reviews import OWNER, Review, Verdict


class Schema:
    """Validates and serialises one dataclass. An unknown key is an error."""

    def __init__(
        self,
        value_type: type,
        key_types: Mapping[str, CoreSchema],
        attributes: Mapping[str, str] | None = None,
    ) -> None:
        attribute_by_key = {key: key for key in key_types} | dict(attributes or {})
        names = list(attribute_by_key.values())
        if mismatched := set(names) ^ {field.name for field in dataclasses.fields(value_type)}:
            raise TypeError(
                f"The schema of {value_type.__name__} and its fields differ in "
                f"{sorted(mismatched)}. Update paragone/stores/schemas.py."
            )
        fields = [
            core_schema.dataclass_field(
                name, key_types[key], kw_only=True, validation_alias=key, serialization_alias=key
            )
            for key, name in attribute_by_key.items()
        ]
        self.keys = tuple(key_types)
        self.core = core_schema.dataclass_schema(
            value_type,
            core_schema.dataclass_args_schema(value_type.__name__, fields, extra_behavior="forbid"),
            names,
            slots=hasattr(value_type, "__slots__"),
        )
        self.validator = SchemaValidator(self.core)
        self.serializer = SchemaSerializer(self.core)


SCHEMAS: dict[type, Schema] = {}


def define_schema(
    value_type: type,
    key_types: Mapping[str, CoreSchema],
    attributes: Mapping[str, str] | None = None,
) -> CoreSchema:
    """Register the schema of `value_type`, and return it for nesting in other schemas."""
    SCHEMAS[value_type] = Schema(value_type, key_types, attributes)
    return SCHEMAS[value_type].core


def with_default(schema: CoreSchema, default: Any) -> CoreSchema:
    """Allow the key to be absent, as it is in data written before the key was added."""
    return core_schema.with_default_schema(schema, default=default)


def allow_null(schema: CoreSchema) -> CoreSchema:
    # Neo4j does not store null properties, so a nullable key may also be absent.
    return core_schema.with_default_schema(core_schema.nullable_schema(schema), default=None)


def build_tuple(item_schema: CoreSchema) -> CoreSchema:
    return core_schema.tuple_schema([item_schema], variadic_item_index=0)


def build_enum(enum_type: type[StrEnum]) -> CoreSchema:
    return core_schema.enum_schema(enum_type, list(enum_type), sub_type="str")


TEXT, INTEGER = core_schema.str_schema(), core_schema.int_schema()
FLOAT, BOOLEAN = core_schema.float_schema(), core_schema.bool_schema()
TIMESTAMP = core_schema.datetime_schema()
OPTIONAL_TEXT, OPTIONAL_YEAR = allow_null(TEXT), allow_null(INTEGER)
TEXTS, TEXT_MAP = build_tuple(TEXT), core_schema.dict_schema(TEXT, TEXT)
ATTRIBUTION = build_enum(records.Attribution)

# Owned data: `Record`, `Source`, `Identity` and `Review` nodes, and backups.

BIOGRAPHY_KEYS = {
    "name": TEXT,
    "born": OPTIONAL_YEAR,
    "died": OPTIONAL_YEAR,
    "active_from": OPTIONAL_YEAR,
    "active_to": OPTIONAL_YEAR,
    "nationality": OPTIONAL_TEXT,
    "styles": TEXTS,
    "description": OPTIONAL_TEXT,
    "uris": TEXTS,
    "dates_source": OPTIONAL_TEXT,
}
BIOGRAPHY = define_schema(records.Biography, BIOGRAPHY_KEYS)
MAKER = define_schema(
    records.Maker,
    BIOGRAPHY_KEYS
    | {"attribution": ATTRIBUTION, "is_person": BOOLEAN, "unrecognised_role": OPTIONAL_TEXT},
)
ARTIST = define_schema(
    graph.ResolvedArtist,
    BIOGRAPHY_KEYS
    | {
        "id": TEXT,
        "other_names": TEXTS,
        "former_ids": TEXTS,
        "possible_duplicate_ids": with_default(TEXTS, ()),
        "possible_duplicate_reasons": with_default(TEXTS, ()),
    },
)
RECORD = define_schema(
    records.Record,
    {
        "image": OPTIONAL_TEXT,
        "key": OPTIONAL_TEXT,
        "catalog": OPTIONAL_TEXT,
        "title": OPTIONAL_TEXT,
        "makers": build_tuple(MAKER),
        "date": OPTIONAL_TEXT,
        "earliest": OPTIONAL_YEAR,
        "latest": OPTIONAL_YEAR,
        "styles": TEXTS,
        "collection": OPTIONAL_TEXT,
        "accession": OPTIONAL_TEXT,
        "uris": TEXTS,
        "page": OPTIONAL_TEXT,
        "rights": OPTIONAL_TEXT,
        "credit": OPTIONAL_TEXT,
        "metadata": TEXT_MAP,
    },
)
IMAGE_INFO = define_schema(
    records.ImageInfo, {"path": TEXT, "digest": TEXT, "width": INTEGER, "height": INTEGER}
)
STORED_RECORD_KEYS = {"id": TEXT, "source": TEXT, "record": RECORD, "picture": IMAGE_INFO}
STORED_RECORD = define_schema(records.StoredRecord, STORED_RECORD_KEYS)
DOCUMENTED_PAIR = define_schema(
    records.DocumentedPair, {"influenced": TEXT, "influencer": TEXT, "source": OPTIONAL_TEXT}
)
SOURCE_OPTIONS = define_schema(
    sources.SourceOptions,
    {
        "where": TEXT_MAP,
        "columns": TEXT_MAP,
        "column_map": OPTIONAL_TEXT,
        "all_types": BOOLEAN,
        "images": OPTIONAL_TEXT,
        "artists": OPTIONAL_TEXT,
        "public_columns": TEXTS,
    },
)
SOURCE = define_schema(
    sources.Source,
    {
        "id": TEXT,
        "name": TEXT,
        "location": TEXT,
        "options": SOURCE_OPTIONS,
        "painting_count": INTEGER,
        "biographies": build_tuple(BIOGRAPHY),
        "artist_tables": core_schema.dict_schema(TEXT, build_tuple(BIOGRAPHY)),
        "pairs": build_tuple(DOCUMENTED_PAIR),
        "shadowed_records": build_tuple(STORED_RECORD),
        "tombstones": build_tuple(STORED_RECORD),
        "hidden_miniatures": core_schema.dict_schema(TEXT, TEXTS),
        "is_removed": BOOLEAN,
    },
)
REVIEW = define_schema(
    Review,
    {
        "id": TEXT,
        "verdict": build_enum(Verdict),
        "subjects": TEXTS,
        "created": TIMESTAMP,
        "author": with_default(TEXT, OWNER),
        "undone": allow_null(TIMESTAMP),
        "note": OPTIONAL_TEXT,
        "citation": OPTIONAL_TEXT,
        "title": OPTIONAL_TEXT,
        "maker": OPTIONAL_TEXT,
        "original": with_default(TEXTS, ()),
        "date": OPTIONAL_TEXT,
        "inherited_from": OPTIONAL_TEXT,
        "box_coordinates": with_default(build_tuple(FLOAT), ()),
    },
)

# Derived data: the `Edition` node, the artist graph and the edition's files.

EDITION = define_schema(
    Edition,
    {
        "number": INTEGER,
        "created": TIMESTAMP,
        "preset": TEXT,
        "lenses": TEXTS,
        "vectors": TEXT,
        "previous_vectors": OPTIONAL_TEXT,
        "model": TEXT,
        "inputs": TEXT,
        "fitted_on": INTEGER,
        "settled": BOOLEAN,
        "details": allow_null(BOOLEAN),
        "graph_fingerprint": OPTIONAL_TEXT,
        "ranker_version": with_default(INTEGER, 1),
        "has_column_payloads": with_default(BOOLEAN, False),
    },
)
EDITION_DESCRIPTION = define_schema(
    EditionDescription,
    {
        "number": INTEGER,
        "created": allow_null(TIMESTAMP),
        "preset": OPTIONAL_TEXT,
        "model": OPTIONAL_TEXT,
        "version": OPTIONAL_TEXT,
        "painting_count": allow_null(INTEGER),
        "artist_count": allow_null(INTEGER),
    },
)
CREDIT = define_schema(
    graph.Credit, {"name": TEXT, "attribution": ATTRIBUTION, "artist_id": OPTIONAL_TEXT}
)
PAINTING = define_schema(
    graph.ResolvedPainting,
    STORED_RECORD_KEYS
    | {
        "title": OPTIONAL_TEXT,
        "makers": build_tuple(CREDIT),
        "date": OPTIONAL_TEXT,
        "earliest": OPTIONAL_YEAR,
        "latest": OPTIONAL_YEAR,
        "years_inferred": BOOLEAN,
        "style": OPTIONAL_TEXT,
        "style_inferred": BOOLEAN,
        "hidden": BOOLEAN,
        "correction": TEXT_MAP,
        "public_columns": with_default(TEXTS, ()),
    },
)
CENTRALITY_SCORES = define_schema(
    graph.CentralityScores,
    {
        "degree": INTEGER,
        "closeness": FLOAT,
        "betweenness": FLOAT,
        "page_rank": FLOAT,
        "community": INTEGER,
    },
)
RESEMBLANCE = define_schema(
    graph.Resemblance,
    {"one": TEXT, "other": TEXT, "links": INTEGER, "similarity": allow_null(FLOAT)},
)
SUGGESTION = define_schema(
    graph.Suggestion,
    {
        "influenced": TEXT,
        "influencer": TEXT,
        "rank": INTEGER,
        "score": FLOAT,
        "parts": core_schema.dict_schema(TEXT, FLOAT),
        "stability": FLOAT,
        "caveats": build_tuple(build_enum(graph.Caveat)),
    },
)
DOCUMENTED_INFLUENCE = define_schema(
    graph.DocumentedInfluence,
    {"influenced": TEXT, "influencer": TEXT, "origin": TEXT, "source": OPTIONAL_TEXT},
)
