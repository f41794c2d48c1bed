"""Convert the rows of an export or API response to records, using a column map."""

import sys
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from paragone.errors import InputError
from paragone.model.records import Record
from paragone_ingest.sources.catalogs import field_parsers, joined_tables
from paragone_ingest.sources.catalogs.column_maps import ColumnMap
from paragone_ingest.sources.catalogs.location import DocumentLocation
from paragone_ingest.sources.catalogs.maker_columns import parse_maker_columns, split_values
from paragone_ingest.sources.catalogs.record_collector import CandidateWork, RecordCollector
from paragone_ingest.sources.catalogs.row_templates import (
    ColumnTemplate,
    Getter,
    HeadingIndex,
    RowAccessor,
    get_heading_index,
    normalize_id,
)

FieldGetters = list[tuple[str, Getter]]


@dataclass(frozen=True)
class ExtractionPlan:
    """The getters of a column map that apply to one set of headings."""

    headings: HeadingIndex
    fields: FieldGetters
    makers: FieldGetters
    metadata: FieldGetters
    type_columns: list[str]


@dataclass
class ExportReader:
    """Reads rows that share a column map and joined tables."""

    column_map: ColumnMap
    location: DocumentLocation
    collector: RecordCollector
    _plans: dict[tuple[str, ...], ExtractionPlan] = field(default_factory=dict)
    _indexes: dict[str, joined_tables.JoinIndex] = field(default_factory=dict)

    def read_row(self, row: dict[str, Any], keys: tuple[str, ...]) -> None:
        """Submit `row` to the collector. `keys` are its keys, which a table computes only once."""
        plan = self._plans.get(keys) or self._plans.setdefault(keys, self._build_plan(keys))
        cells = RowAccessor(row, plan.headings)
        if self.collector.options.where:
            self._apply_joins(cells)
        build_record = partial(self._build_record, cells, plan)
        self.collector.submit_work(
            CandidateWork(
                self.location,
                build_record,
                partial(self._get_filter_values, cells),
                self._get_non_painting_type(cells, plan),
            )
        )

    def _build_plan(self, keys: tuple[str, ...]) -> ExtractionPlan:
        column_map, options = self.column_map, self.collector.options
        row_headings = get_heading_index(keys)
        headings = get_heading_index((*keys, *column_map.joins))
        requested_columns = [*options.where, *options.columns.values()] if not self._plans else []
        missing = [column for column in requested_columns if not headings[column]]
        if options.column_map and not self._plans:
            missing += (
                templates[0].columns[0]
                for _, templates in column_map.iter_templates()
                if not any(template.matches_headings(headings) for template in templates)
            )
        if missing:
            raise InputError(
                f"{self.location} has no column {missing[0]}. Found: {', '.join(keys)}."
            )

        def build_getters(section: dict[str, tuple[ColumnTemplate, ...]]) -> FieldGetters:
            pairs = (
                (name, template) for name, templates in section.items() for template in templates
            )
            return [
                (name, candidate.build_getter(headings))
                for name, candidate in pairs
                if candidate.matches_headings(headings)
            ]

        fields = build_getters(dict(column_map.fields))
        # Use only the first image template: an empty cell means no image, not a fallback lookup.
        fallback_image_getters = [pair for pair in fields if pair[0] == "image"][1:]
        type_columns = [column for column in column_map.paintings if row_headings[column]]
        if column_map.paintings and not type_columns and self.collector.only_paintings:
            self.collector.add_note(
                f"{self.location} has no work type column, so all works are read."
            )
        return ExtractionPlan(
            headings,
            [pair for pair in fields if pair not in fallback_image_getters],
            build_getters(dict(column_map.makers)),
            build_getters(column_map.metadata),
            type_columns,
        )

    def _get_non_painting_type(self, cells: RowAccessor, plan: ExtractionPlan) -> str | None:
        for column in plan.type_columns:
            if work_type := cells.get_value(column).strip("|"):
                return None if self.column_map.paintings[column].search(work_type) else work_type
        return "unclassified" if plan.type_columns else None

    def _get_filter_values(self, cells: RowAccessor, column: str) -> list[str]:
        values = cells.get_values(column)
        return values + split_values(values, self.column_map.separator)

    def _apply_joins(self, cells: RowAccessor) -> None:
        for name, join in self.column_map.joins.items():
            cells.row[name] = []
            if keys := split_values(cells.get_values(join.on), self.column_map.separator):
                if name not in self._indexes:
                    self._indexes[name] = {}
                    with self.collector.skip_on_error(join.file):
                        join_index = joined_tables.build_join_index(
                            name, self.column_map, self.location, self.collector
                        )
                        self._indexes[name] = join_index
                cells.row[name] = [
                    row for key in keys for row in self._indexes[name].get(normalize_id(key), [{}])
                ]

    def _build_record(self, cells: RowAccessor, plan: ExtractionPlan) -> Record:
        self._apply_joins(cells)
        field_values = extract_fields(plan.fields, cells)
        get_first_value = {name: values[0] for name, values in field_values.items()}.get
        key, pattern = normalize_id(get_first_value("id", "")), self.column_map.id_pattern
        if pattern and not pattern.fullmatch(key):
            raise InputError(
                f"The id of {get_first_value('title', 'a row')!r} is {key!r}, which does not match "
                f"{pattern.pattern}. A spreadsheet may have changed it: use the original file."
            )
        earliest, latest = field_parsers.resolve_year_range(
            get_first_value("date", ""),
            get_first_value("earliest", ""),
            get_first_value("latest", ""),
        )
        maker_values = [
            (name, *values) for name, getter in plan.makers if any(values := getter(cells.row))
        ]
        separator = self.column_map.separator
        return Record(
            image=get_first_value("image"),
            key=key or None,
            catalog=self.column_map.catalog,
            title=get_first_value("title"),
            makers=parse_maker_columns(tuple(maker_values), separator),
            date=intern_text(get_first_value("date")),
            earliest=earliest,
            latest=latest,
            styles=tuple(filter(None, split_values(field_values.get("style", []), separator))),
            collection=self.column_map.collection,
            accession=get_first_value("accession"),
            uris=field_parsers.normalize_uris(field_values["uri"]) if "uri" in field_values else (),
            page=get_first_value("page"),
            rights=intern_text(get_first_value("rights")),
            credit=intern_text(get_first_value("credit")),
            metadata={
                label: sys.intern("; ".join(values))
                for label, values in extract_fields(plan.metadata, cells).items()
            },
        )


def extract_fields(getters: FieldGetters, cells: RowAccessor) -> dict[str, list[str]]:
    """Return, for each field, the non-empty values from the first getter that yields any."""
    values_by_field: dict[str, list[str]] = {}
    for name, getter in getters:
        if name not in values_by_field and any(values := getter(cells.row)):
            values_by_field[name] = values if all(values) else list(filter(None, values))
    return values_by_field


def intern_text(text: str | None) -> str | None:
    """Intern `text`, to save memory on values that thousands of rows repeat."""
    return text and sys.intern(text)
