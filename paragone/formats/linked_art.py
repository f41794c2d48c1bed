"""Serialize paintings and artists as Linked Art 1.0 records.

Catalog data is asserted directly. Computed results are attribute assignments classified as
software-generated. Years and styles inferred from the artist are omitted.
"""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator

from paragone.formats import vocabulary as terms
from paragone.formats.detail_claims import ClaimKind, DetailClaim, iter_oriented_claims
from paragone.formats.export_data import ExportData
from paragone.formats.iiif import MEDIA_TYPE as IIIF
from paragone.formats.linked_art_columns import (
    build_column_statements,
    build_dimensions,
    build_materials,
)
from paragone.formats.uris import encode_uri, is_http_url
from paragone.formats.vocabulary import (
    Node,
    build_name,
    build_node,
    build_reference,
    build_statement,
    build_term,
    build_timespan,
)
from paragone.model.graph import (
    Credit,
    DocumentedInfluence,
    ResolvedArtist,
    ResolvedPainting,
    Suggestion,
)
from paragone.model.records import Attribution
from paragone.model.region import format_box
from paragone.visibility import select_public_fields

MEDIA_TYPE = f'application/ld+json;profile="{terms.CONTEXT}"'

_UNCERTAIN_ATTRIBUTION_TERMS = {
    Attribution.ATTRIBUTED: terms.POSSIBLY,
    Attribution.FORMERLY: terms.OBSOLETE,
}


class LinkedArtSerializer:
    def __init__(self, export_data: ExportData) -> None:
        self._export_data, self._uri_builder = export_data, export_data.uri_builder
        graph = export_data.graph
        self._artists = {artist.id: artist for artist in graph.artists}
        self._edition = [build_term(self._uri_builder, "edition", str(export_data.edition.number))]
        self._influences: dict[str, list[DocumentedInfluence | Suggestion]] = defaultdict(list)
        influences: list[DocumentedInfluence | Suggestion] = [*graph.documented, *graph.suggestions]
        for influence in influences:
            self._influences[influence.influenced].append(influence)
        self._neighbours: dict[str, dict[str, int]] = defaultdict(dict)
        for edge in graph.resemblances:
            self._neighbours[edge.one][edge.other] = edge.links
            self._neighbours[edge.other][edge.one] = edge.links
        self._detail_claims: dict[str, list[DetailClaim]] = defaultdict(list)
        for claim in iter_oriented_claims(export_data.list_detail_claims()):
            self._detail_claims[claim.one.painting.id].append(claim)

    def __iter__(self) -> Iterator[Node]:
        """Yield artists first, so that a streaming reader sees each before a reference to it."""
        yield from map(self.serialize_artist, self._artists.values())
        yield from map(self.serialize_painting, self._export_data.iter_paintings())

    def serialize_artist(self, artist: ResolvedArtist) -> Node:
        classifications = [
            ("nationality", artist.nationality),
            *(("style", style) for style in artist.styles),
        ]
        alternate_names = (build_name(other, terms.ALTERNATE_NAME) for other in artist.other_names)
        # If life dates exist, the active years are derived from them by the time rule: omit them.
        has_life_dates = (artist.born, artist.died) != (None, None)
        active_timespan = (
            None if has_life_dates else build_timespan(artist.active_from, artist.active_to)
        )
        resemblances = (
            self._build_computed_assignment(
                "resemblance", terms.RESEMBLES, self._build_person_reference(other), links=links
            )
            for other, links in self._neighbours[artist.id].items()
        )
        return build_record(
            self._build_person_reference(artist.id),
            identified_by=[build_name(artist.name, terms.PRIMARY_NAME), *alternate_names],
            classified_as=[
                build_term(self._uri_builder, kind, label)
                for kind, label in classifications
                if label
            ],
            referred_to_by=artist.description
            and [build_statement(artist.description, terms.BIOGRAPHY)],
            born=_build_life_event("Birth", artist.born, artist.dates_source),
            died=_build_life_event("Death", artist.died, artist.dates_source),
            carried_out=active_timespan
            and [build_node("Activity", classified_as=[terms.ACTIVE], timespan=active_timespan)],
            attributed_by=[
                *map(self._build_influence_assignment, self._influences[artist.id]),
                *resemblances,
            ],
        )

    def serialize_painting(self, painting: ResolvedPainting) -> Node:
        record, uri_builder = painting.record, self._uri_builder
        columns, page, _ = select_public_fields(painting)
        identifiers = {record.key: terms.LOCAL_NUMBER, record.accession: terms.ACCESSION}
        statements = [(record.credit, terms.CREDIT), (record.rights, terms.RIGHTS)]
        image = _build_digital_object(
            self._export_data.get_image_uri(painting), classified_as=[terms.DIGITAL_IMAGE]
        )
        resemblances = (
            self._build_computed_assignment(
                "resemblance",
                terms.RESEMBLES,
                self._build_work_reference(link.target.id, link.target.title),
                rank=link.rank,
                distance=link.distance,
            )
            for link in self._export_data.list_links(painting.id)
        )
        return build_record(
            self._build_work_reference(painting.id, painting.title),
            equivalent=_build_equivalents(record.uris, "HumanMadeObject"),
            classified_as=[terms.PAINTING, terms.ARTWORK]
            + [build_term(uri_builder, "style", style) for style in record.styles],
            identified_by=(
                [build_name(painting.title, terms.PRIMARY_NAME)] if painting.title else []
            )
            + [
                build_node("Identifier", content=value, classified_as=[identifier_type])
                for value, identifier_type in identifiers.items()
                if value
            ],
            produced_by=self._build_production(painting),
            current_owner=record.collection
            and [build_term(uri_builder, "collection", record.collection)],
            referred_to_by=[build_statement(text, kind) for text, kind in statements if text]
            + build_column_statements(columns),
            made_of=build_materials(columns),
            dimension=build_dimensions(columns),
            representation=[build_node("VisualItem", digitally_shown_by=[image])],
            subject_of=self._build_page_references(painting.id, page),
            attributed_by=[
                *map(self._build_detail_assignment, self._detail_claims.get(painting.id, ())),
                *resemblances,
            ],
        )

    def _build_person_reference(self, id: str) -> Node:
        artist = self._artists[id]
        equivalents = _build_equivalents(artist.uris, "Person")
        return build_reference(
            self._uri_builder.build_artist_uri(id), "Person", artist.name, equivalent=equivalents
        )

    def _build_work_reference(self, id: str, title: str | None) -> Node:
        # `_label` is required. Leave it empty for an untitled work: readers use it as the title.
        return build_reference(self._uri_builder.build_painting_uri(id), "HumanMadeObject") | {
            "_label": title or ""
        }

    def _build_production(self, painting: ResolvedPainting) -> Node:
        years = (None, None) if painting.years_inferred else (painting.earliest, painting.latest)
        timespan_node = build_timespan(*years, painting.date)
        if all(maker.attribution is Attribution.BY for maker in painting.makers):
            makers = [self._build_maker_reference(maker) for maker in painting.makers]
            return build_node("Production", timespan=timespan_node, carried_out_by=makers)
        return build_node(
            "Production",
            timespan=timespan_node,
            part=[self._build_production_part(maker) for maker in painting.makers],
        )

    def _build_production_part(self, maker: Credit) -> Node:
        """Assert `carried_out_by` directly only if the attribution is `Attribution.BY`."""
        actor = self._build_maker_reference(maker)
        production = build_node("Production", carried_out_by=[actor])
        if maker.attribution is Attribution.BY:
            return production
        if kind := _UNCERTAIN_ATTRIBUTION_TERMS.get(maker.attribution):
            assignment = build_node(
                "AttributeAssignment",
                classified_as=[kind],
                assigned_property="part",
                assigned=[production],
            )
            return build_node("Production", attributed_by=[assignment])
        relation = build_term(self._uri_builder, "attribution", maker.attribution.value)
        return build_node("Production", classified_as=[relation], influenced_by=[actor])

    def _build_maker_reference(self, maker: Credit) -> Node:
        if maker.artist_id:
            return self._build_person_reference(maker.artist_id)
        return build_term(self._uri_builder, "maker", maker.name)

    def _build_page_references(self, painting_id: str, page: str | None) -> list[Node]:
        presentation = build_reference("http://iiif.io/api/presentation/", "InformationObject")
        manifest = self._uri_builder.build_manifest_uri(painting_id)
        pages = [_build_digital_object(manifest, format=IIIF, conforms_to=[presentation])]
        if page and is_http_url(page):
            pages.append(
                _build_digital_object(
                    encode_uri(page), format="text/html", classified_as=[terms.WEB_PAGE]
                )
            )
        return [build_node("LinguisticObject", digitally_carried_by=[page]) for page in pages]

    def _build_influence_assignment(self, influence: DocumentedInfluence | Suggestion) -> Node:
        source = self._build_person_reference(influence.influencer)
        if isinstance(influence, Suggestion):
            measures = {"score": round(influence.score, 4), "rank": influence.rank}
            assignment = self._build_computed_assignment(
                "suggested influence", terms.INFLUENCED_BY, source, **measures
            )
            assignment["referred_to_by"] += [
                self._build_measure_statement("caveat", caveat) for caveat in influence.caveats
            ]
            return assignment
        citations = influence.source and [build_statement(influence.source, terms.CITATION)]
        kind = f"{influence.origin} influence"
        return self._build_assignment(kind, terms.INFLUENCED_BY, source, referred_to_by=citations)

    def _build_detail_assignment(self, claim: DetailClaim) -> Node:
        other = self._build_work_reference(claim.other.painting.id, claim.other.painting.title)
        values = {
            "box": claim.one.box and format_box(claim.one.box),
            "other_box": claim.other.box and format_box(claim.other.box),
            "score": claim.score,
            "mirrored": None if claim.mirrored is None else str(claim.mirrored).lower(),
            "motif": claim.motif_id,
        }
        measures = {name: value for name, value in values.items() if value is not None}
        kind = "borrowing" if claim.kind is ClaimKind.BORROWING else f"{claim.kind} shared detail"
        if claim.kind in (ClaimKind.SUGGESTED, ClaimKind.CONTESTED):
            return self._build_computed_assignment(kind, terms.RESEMBLES, other, **measures)
        statements = [self._build_measure_statement(*measure) for measure in measures.items()]
        if claim.citation:
            statements.append(build_statement(claim.citation, terms.CITATION))
        return self._build_assignment(kind, terms.RESEMBLES, other, referred_to_by=statements)

    def _build_computed_assignment(
        self, kind: str, relation: str, target: Node, **measures: object
    ) -> Node:
        assignment = self._build_assignment(
            kind,
            relation,
            target,
            used_specific_object=self._edition,
            referred_to_by=[
                self._build_measure_statement(*measure) for measure in measures.items()
            ],
        )
        assignment["classified_as"].append(terms.MADE_BY_SOFTWARE)
        return assignment

    def _build_assignment(
        self, kind: str, relation: str, target: Node, **properties: object
    ) -> Node:
        return build_node(
            "AttributeAssignment",
            identified_by=[build_name(kind.capitalize())],
            classified_as=[build_term(self._uri_builder, "claim", kind)],
            assigned_property=relation,
            assigned=[target],
            **properties,
        )

    def _build_measure_statement(self, measure: str, value: object) -> Node:
        """Encode `value` as a statement: the schema allows no `dimension` on an assignment."""
        return build_statement(str(value), build_term(self._uri_builder, "measure", measure))


def build_record(subject: Node, **properties: object) -> Node:
    """Expand the reference `subject` into a standalone document with a `@context`."""
    return {"@context": terms.CONTEXT} | subject | build_node(subject["type"], **properties)


def serialize_json_lines(records: Iterable[Node]) -> Iterator[str]:
    for record in records:
        yield json.dumps(record, ensure_ascii=False, separators=(",", ":")) + "\n"


def serialize_json_array(records: Iterable[Node]) -> Iterator[str]:
    yield "[\n"
    for index, line in enumerate(serialize_json_lines(records)):
        yield f",{line}" if index else line
    yield "]\n"


def _build_equivalents(uris: Iterable[str], type: str) -> list[Node]:
    return [build_reference(encode_uri(uri), type) for uri in uris if is_http_url(uri)]


def _build_digital_object(url: str, **properties: object) -> Node:
    return build_node(
        "DigitalObject", access_point=[build_reference(url, "DigitalObject")], **properties
    )


def _build_life_event(type: str, year: int | None, source: str | None) -> Node | None:
    timespan_node = build_timespan(year, year)
    citations = source and [build_statement(source, terms.CITATION)]
    return timespan_node and build_node(type, timespan=timespan_node, referred_to_by=citations)
