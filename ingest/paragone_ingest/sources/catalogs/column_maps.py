"""Column maps assign the columns of an export to record fields. See docs/catalogs.md."""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, PlainValidator, ValidationError

from paragone.errors import InputError
from paragone_ingest.sources.catalogs.json_ld import ensure_list
from paragone_ingest.sources.catalogs.row_templates import ColumnTemplate, HeadingIndex

MAPS_DIRECTORY = Path(__file__).with_name("maps")


def _parse_template(value: Any) -> ColumnTemplate:
    if not isinstance(value, str):
        raise ValueError(f"a column name must be a quoted string; got {value!r}")
    return ColumnTemplate(value)


TemplateAlternatives = Annotated[
    tuple[Annotated[ColumnTemplate, PlainValidator(_parse_template)], ...],
    BeforeValidator(lambda value: [item for item in ensure_list(value) if item != ""]),
]
"""Templates for one field, in order of preference. Column names vary between export versions."""


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class RecordFields(Section):
    id: TemplateAlternatives = ()
    image: TemplateAlternatives = ()
    title: TemplateAlternatives = ()
    date: TemplateAlternatives = ()
    earliest: TemplateAlternatives = ()
    latest: TemplateAlternatives = ()
    style: TemplateAlternatives = ()
    accession: TemplateAlternatives = ()
    uri: TemplateAlternatives = ()
    page: TemplateAlternatives = ()
    rights: TemplateAlternatives = ()
    credit: TemplateAlternatives = ()


class MakerFields(Section):
    """Parallel columns, each with one value per maker."""

    id: TemplateAlternatives = ()
    name: TemplateAlternatives = ()
    qualifier: TemplateAlternatives = ()
    suffix: TemplateAlternatives = ()
    role: TemplateAlternatives = ()
    kind: TemplateAlternatives = ()
    life: TemplateAlternatives = ()
    born: TemplateAlternatives = ()
    died: TemplateAlternatives = ()
    nationality: TemplateAlternatives = ()
    ulan: TemplateAlternatives = ()
    wikidata: TemplateAlternatives = ()
    viaf: TemplateAlternatives = ()
    uri: TemplateAlternatives = ()
    statement: TemplateAlternatives = ()


class Join(Section):
    """A secondary table whose matching rows are added to each export row as a nested column."""

    file: str = Field(pattern=r"^[^/\\:]+(/[^/]+)*$")
    recognise: tuple[str, ...] = ()
    key: str
    on: str
    where: dict[str, str] = {}
    order: str | None = None


class ColumnMap(Section):
    catalog: str
    collection: str | None = None
    recognise: tuple[str, ...] = ()
    id_pattern: re.Pattern[str] | None = None
    separator: str | None = None
    public_domain: str | None = None
    paintings: dict[str, re.Pattern[str]] = {}
    fields: RecordFields
    makers: MakerFields = MakerFields()
    metadata: dict[str, TemplateAlternatives] = {}
    joins: dict[str, Join] = {}

    def iter_templates(self) -> Iterator[tuple[str, tuple[ColumnTemplate, ...]]]:
        for name, templates in (*self.fields, *self.makers, *self.metadata.items()):
            if templates:
                yield name, templates

    def list_columns(self) -> list[str]:
        """Return every column name that the map refers to."""
        column_names = [
            c
            for _, templates in self.iter_templates()
            for template in templates
            for c in template.columns
        ]
        column_names += [
            *self.recognise,
            *self.paintings,
            *(join.on for join in self.joins.values()),
        ]
        return list(dict.fromkeys([*column_names, *filter(None, [self.public_domain])]))

    def matches_headings(self, headings: HeadingIndex) -> bool:
        if self.recognise:
            return all(headings[column] for column in self.recognise)
        return any(
            template.matches_headings(headings) for template in self.fields.id or self.fields.image
        )


def load_column_map(path: Path) -> ColumnMap:
    try:
        return ColumnMap.model_validate(tomllib.loads(path.read_text("utf-8-sig")))
    except OSError as error:
        raise InputError(f"The column map {path} cannot be read: {error.strerror}.") from None
    except ValidationError as error:
        messages = (f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors())
        raise InputError(f"{path} is not a valid column map. {'; '.join(messages)}.") from None
    except ValueError as error:
        raise InputError(f"{path} is not TOML in UTF-8: {error}.") from None


@cache
def load_museum_maps() -> dict[str, ColumnMap]:
    return {path.stem: load_column_map(path) for path in sorted(MAPS_DIRECTORY.glob("*.toml"))}


def override_columns(column_map: ColumnMap, columns: dict[str, str]) -> ColumnMap:
    """Return a copy of `column_map` with the `--column` overrides in `columns` applied."""
    try:
        overrides = {name: (ColumnTemplate(column),) for name, column in columns.items()}
    except ValueError as error:
        raise InputError(f"--column has a misplaced brace: {error}.") from None
    artist = {"name": overrides.pop("artist")} if "artist" in overrides else {}
    if unknown := overrides.keys() - RecordFields.model_fields:
        raise InputError(
            f"--column {min(unknown)} is not a field of an export. "
            f"Choose from: artist, {', '.join(RecordFields.model_fields)}."
        )
    return column_map.model_copy(
        update={
            "fields": column_map.fields.model_copy(update=overrides),
            "makers": column_map.makers.model_copy(update=artist),
        }
    )
