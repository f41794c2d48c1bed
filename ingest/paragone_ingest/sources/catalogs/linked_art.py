"""Read Linked Art works (version 1.0 and earlier drafts) and the collection pages listing them."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from urllib.parse import urlsplit

from paragone.errors import ParagoneError
from paragone.model.records import Record
from paragone_ingest.downloads.urls import is_http_url
from paragone_ingest.sources.catalogs import field_parsers, iiif
from paragone_ingest.sources.catalogs import linked_art_terms as terms
from paragone_ingest.sources.catalogs.json_ld import Node, get_id, get_nodes, get_text, get_type
from paragone_ingest.sources.catalogs.linked_art_makers import (
    parse_activity_date,
    parse_biography,
    parse_documented_influences,
    parse_production_makers,
)
from paragone_ingest.sources.catalogs.linked_art_terms import (
    filter_by_type,
    get_content,
    get_label,
    get_name,
)
from paragone_ingest.sources.catalogs.location import DocumentLocation
from paragone_ingest.sources.catalogs.record_collector import RecordCollector, build_candidate_work

WORK_TYPES = {"HumanMadeObject", "ManMadeObject"}
ENTITY_TYPES = {"Person", "Actor", "Group", "VisualItem", "DigitalObject"}
COLLECTION_TYPES = {"OrderedCollection", "OrderedCollectionPage"}
REFERENCE_KEYS = {"id", "type", "_label", "label", "equivalent", "notation"}
IMAGE_SERVICE_PATTERN = re.compile(r".+/iiif/[23]/[^/.]+")


class UnresolvedReferenceError(Exception):
    """Raised when a work references a record that may appear later in the local files."""


def is_supported(node: Node) -> bool:
    return get_type(node) in WORK_TYPES | ENTITY_TYPES | COLLECTION_TYPES


def read_node(node: Node, location: DocumentLocation, collector: RecordCollector) -> None:
    collector.visited_ids.add(get_id(node))
    if get_type(node) in COLLECTION_TYPES:
        read_collection_page(node, location, collector)
    elif get_type(node) in WORK_TYPES:
        try:
            WorkReader(node, location, collector, can_defer=not location.url).read_work()
        except UnresolvedReferenceError:
            collector.deferred_reads.append(
                WorkReader(node, location, collector, can_defer=False).read_work
            )
    else:
        collector.entities_by_id[get_id(node)] = node
        if get_type(node) == "Person" and (person := parse_biography(node)):
            collector.source_data.biographies.append(person)
            collector.source_data.pairs += parse_documented_influences(node)


def read_collection_page(
    page: Node, location: DocumentLocation, collector: RecordCollector
) -> None:
    """Read a page of search results or of an activity stream."""
    for entry in get_nodes(page, "orderedItems"):
        item = next(iter(get_nodes(entry, "object")), entry)
        if get_type(item) in WORK_TYPES and not item.keys() <= REFERENCE_KEYS:
            read_node(item, location, collector)
        elif get_type(item) in {*WORK_TYPES, "Manifest", ""} and get_type(entry) != "Delete":
            collector.enqueue_link(get_id(item), location)
    link_key = "next" if "orderedItems" in page else "first"
    for next_page in get_nodes(page, link_key):
        collector.enqueue_link(get_id(next_page), location)


@dataclass(frozen=True)
class WorkReader:
    node: Node
    location: DocumentLocation
    collector: RecordCollector
    can_defer: bool

    def read_work(self) -> None:
        work_types = terms.get_work_types(self.node)
        is_painting = terms.is_painting(self.node)
        # Always build the first record: it is kept if it is the only work in the source.
        needs_record = is_painting or not (
            work_types and self.collector.only_paintings and self.collector.work_count
        )
        record = self._build_record() if needs_record else Record(image=None)
        self.collector.submit_work(
            build_candidate_work(self.location, record, work_types, is_painting)
        )

    def _build_record(self) -> Record:
        node, production = self.node, next(iter(get_nodes(self.node, "produced_by")), {})
        work_makers = parse_production_makers(production, self._resolve_reference)
        visual_items = [self._resolve_reference(item) for item in get_nodes(node, "shows")[:1]]
        date, earliest, latest = parse_activity_date(production)
        statements = get_nodes(node, "referred_to_by")
        rights = get_nodes([node, *visual_items], "subject_to", "classified_as")
        rights += get_nodes(node, "crm:P104_is_subject_to")
        custodians = get_nodes(node, "current_permanent_custodian|current_owner|current_custodian")
        rights_statements = filter_by_type(statements, terms.RIGHTS) + filter_by_type(
            statements, terms.LEGACY_RIGHTS
        )
        rights_statements += [note for note in statements if get_label(note).startswith("Rights")]
        record = Record(
            image=self._find_image_url(get_nodes(node, "representation") + visual_items),
            key=get_id(node) or None,
            catalog="linked-art" if is_http_url(get_id(node)) else None,
            title=get_name(node) or None,
            makers=work_makers,
            date=date or None,
            earliest=earliest,
            latest=latest,
            styles=terms.get_styles([node, *visual_items]),
            collection=next(filter(None, map(get_name, custodians)), None),
            accession=get_content(filter_by_type(get_nodes(node, "identified_by"), terms.ACCESSION))
            or None,
            uris=field_parsers.normalize_uris(
                map(get_id, [node, *get_nodes(node, terms.EQUIVALENCE_PROPERTIES)])
            ),
            page=next(
                filter(
                    is_http_url,
                    get_access_urls(filter_by_type(self._get_related_documents(), terms.WEB_PAGE)),
                ),
                None,
            ),
            rights=next(
                filter(is_http_url, map(get_id, rights)), get_content(rights_statements) or None
            ),
            credit=get_content(filter_by_type(statements, terms.CREDIT)) or None,
            metadata=terms.parse_metadata(statements),
        )
        return record if record.image else replace(record, image=self._fetch_manifest_image_url())

    def _resolve_reference(self, reference: Node) -> Node:
        """Merge `reference` with its full record, which is fetched only from the work's host."""
        uri, entities_by_id = get_id(reference), self.collector.entities_by_id
        if (
            uri not in entities_by_id
            and reference.keys() <= REFERENCE_KEYS
            and self._is_same_host(uri)
        ):
            if self.can_defer:
                raise UnresolvedReferenceError
            if self.location.url:
                entities_by_id[uri] = {}
                with suppress(ParagoneError):
                    entities_by_id[uri] = self.collector.downloader.fetch_json(uri)
        return reference | entities_by_id.get(uri, {}) if uri else reference

    def _is_same_host(self, uri: str) -> bool:
        with suppress(ValueError):
            return bool(uri) and urlsplit(uri).netloc == urlsplit(get_id(self.node)).netloc
        return False

    def _find_image_url(self, visuals: list[Node]) -> str | None:
        for visual in sorted(visuals, key=lambda item: item.get("format") == "image/tiff"):
            for digital_object in map(
                self._resolve_reference, get_nodes(visual, "digitally_shown_by")[:1]
            ):
                for service in get_nodes(digital_object, "digitally_available_via"):
                    for base in get_access_urls([service]):
                        return base.rstrip("/") + iiif.get_full_image_path(
                            get_text(service.get("format"))
                        )
                for url in map(get_id, get_nodes(digital_object, "access_point")):
                    return url
            # Before 1.0, a representation's id was the URL of the image or of its IIIF service.
            if get_id(visual) and visual in get_nodes(self.node, "representation"):
                is_service = IMAGE_SERVICE_PATTERN.fullmatch(get_id(visual))
                return get_id(visual) + (
                    iiif.get_full_image_path(get_id(visual)) if is_service else ""
                )
        return None

    def _fetch_manifest_image_url(self) -> str | None:
        """Return the image URL from the work's IIIF manifest. Local records make no request."""
        for document in self._get_related_documents() if self.location.url else []:
            if (
                "iiif.io/api/presentation"
                in f"{document.get('conforms_to')}{document.get('format')}"
            ):
                for url in get_access_urls([document]):
                    with suppress(ParagoneError, IndexError):
                        manifest = self.collector.downloader.fetch_json(url)
                        return iiif.parse_manifest(manifest, {})[0].image
        return None

    def _get_related_documents(self) -> list[Node]:
        texts = get_nodes(self.node, "subject_of")
        return get_nodes(texts, "digitally_carried_by") + texts


def get_access_urls(digital_objects: list[Node]) -> list[str]:
    access_points = (
        point for node in digital_objects for point in get_nodes(node, "access_point") or [node]
    )
    return list(filter(None, map(get_id, access_points)))
