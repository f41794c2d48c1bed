"""Read LIDO records: standalone, in a wrapper element, or in OAI-PMH list pages."""

import re
from xml.etree.ElementTree import Element, ParseError

import httpx
from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from paragone.errors import InputError
from paragone.model.records import Record
from paragone_ingest.downloads.urls import is_http_url
from paragone_ingest.sources.catalogs import field_parsers, iiif
from paragone_ingest.sources.catalogs.lido_elements import (
    find_concept_ids,
    find_concept_labels,
    find_elements,
    find_text,
    find_texts,
    get_attribute,
    get_element_text,
)
from paragone_ingest.sources.catalogs.lido_makers import parse_event_actor
from paragone_ingest.sources.catalogs.linked_art_terms import PAINTING, PAINTING_LABEL_PATTERN
from paragone_ingest.sources.catalogs.location import DocumentLocation
from paragone_ingest.sources.catalogs.record_collector import RecordCollector, build_candidate_work

OAI_NAMESPACE = "{http://www.openarchives.org/OAI/2.0/}"
PRODUCTION_EVENT_PATTERN = re.compile(
    r"lido00007|lido00012|lido00484|creat|creaz|\bprodu|herstellung|entstehung|vervaardig|gemalt"
    r"|ausführung|exécution|execution|esecuzione|realizz|tillverk|fremstill|valmistus",
    re.IGNORECASE,
)
# Resource type patterns in order of preference: IIIF, web size, any non-thumbnail, any.
IMAGE_TYPE_PREFERENCES = ("iiif", "provided|large|medium|web|display", "^(?!.*(thumb|preview))", "")


def read_document(location: DocumentLocation, collector: RecordCollector) -> bool:
    """Stream the records of a document, freeing each one, and return whether it is LIDO."""
    is_lido = has_deleted_record = has_metadata = False
    try:
        for _, element in iterparse(str(location.path)):
            if element.tag.rpartition("}")[2] == "lido":
                work_types = find_concept_labels(element, "objectWorkType", "classification")
                concepts = find_concept_ids(element, "objectWorkType", "classification")
                is_painting = any(map(PAINTING_LABEL_PATTERN.search, work_types)) or any(
                    concept[-9:] in PAINTING for concept in concepts
                )
                collector.submit_work(
                    build_candidate_work(location, build_record(element), work_types, is_painting)
                )
                element.clear()
                is_lido = True
            elif element.tag == f"{OAI_NAMESPACE}resumptionToken" and (
                token := get_element_text(element)
            ):
                enqueue_next_page(token, location, collector)
                is_lido = True
            elif element.tag == f"{OAI_NAMESPACE}header":
                has_deleted_record |= element.get("status") == "deleted"
            elif element.tag == f"{OAI_NAMESPACE}metadata":
                has_metadata |= len(element) > 0
            elif element.tag == f"{OAI_NAMESPACE}error":
                if element.get("code") != "noRecordsMatch":
                    raise InputError(
                        f"{location} returned {element.get('code')}: {get_element_text(element)}"
                    )
                is_lido = True
    except DefusedXmlException:
        raise InputError(
            f"{location} declares XML entities, which are not supported. Remove its DOCTYPE."
        ) from None
    except (ParseError, ValueError, LookupError) as error:
        has_undeclared_prefix = "unbound prefix" in str(error)
        raise InputError(
            f"{location} is not well-formed XML: {error}. "
            + (
                "Declare each namespace prefix that it uses with xmlns."
                if has_undeclared_prefix
                else "Fix the XML and retry."
            )
        ) from None
    # A deleted record has no metadata, so a page of only those does not show its format.
    return is_lido or (has_deleted_record and not has_metadata)


def enqueue_next_page(token: str, location: DocumentLocation, collector: RecordCollector) -> None:
    if location.url:
        query = {"verb": "ListRecords", "resumptionToken": token}
        collector.enqueue_link(str(httpx.URL(location.url).copy_with(params=query)), location)
    else:
        collector.source_data.complete = False
        collector.add_note(
            "This is one page of an OAI-PMH list. Pass the list URL to read all pages."
        )


def build_record(lido: Element) -> Record:
    # `descriptiveMetadata` is repeated for each language; use the preferred one.
    description = next(iter(find_elements(lido, "descriptiveMetadata")), lido)
    events = find_elements(description, "eventSet/event")
    production_events = list(filter(is_production_event, events))
    event = next(iter(production_events), Element("event"))
    date = find_text(event, "eventDate/displayDate")
    earliest, latest = field_parsers.resolve_year_range(
        date or "",
        find_text(event, "eventDate/date/earliestDate") or "",
        find_text(event, "eventDate/date/latestDate") or "",
    )
    repositories = [
        s
        for s in find_elements(description, "repositorySet")
        if "former" not in get_attribute(s, "type")
    ]
    repository = next(iter(repositories), Element("repositorySet"))
    publisher = find_text(lido, "recordSource/legalBodyID", "recordSource/legalBodyName/*")
    medium = find_text(event, "displayMaterialsTech")
    dimensions = find_text(description, "displayObjectMeasurements")
    return Record(
        image=find_image_url(lido),
        key=find_text(lido, "recordWrap/recordID", "lidoRecID"),
        catalog=publisher and f"lido:{publisher}",
        title=find_text(description, "titleSet/appellationValue"),
        makers=tuple(
            m
            for e in production_events
            for actor in find_elements(e, "eventActor")
            for m in parse_event_actor(actor)
        ),
        date=date,
        earliest=earliest,
        latest=latest,
        styles=tuple(
            term
            for classification in find_elements(description, "classification")
            if re.search(r"\bst[iy]l", get_attribute(classification, "type"))
            and (term := find_text(classification, "term", "prefLabel"))
        ),
        collection=find_text(repository, "legalBodyName/appellationValue"),
        accession=find_text(repository, "workID"),
        uris=field_parsers.normalize_uris(find_texts(lido, "objectPublishedID")),
        page=next(filter(is_http_url, find_texts(lido, "recordInfoLink")), None),
        rights=find_rights(lido),
        credit=find_text(lido, "rightsWorkSet/creditLine", "rightsResource/creditLine"),
        metadata={k: v for k, v in {"Medium": medium, "Dimensions": dimensions}.items() if v},
    )


def is_production_event(event: Element) -> bool:
    event_types = find_concept_ids(event, "eventType") + find_concept_labels(event, "eventType")
    return any(map(PRODUCTION_EVENT_PATTERN.search, event_types))


def find_rights(lido: Element) -> str | None:
    """Return the id or label of the image's rights statement, or else of the work's."""
    for path in ("rightsResource/rightsType", "rightsWorkSet/rightsType"):
        if statements := find_concept_ids(lido, path) + find_concept_labels(lido, path):
            return statements[0]
    return None


def find_image_url(lido: Element) -> str | None:
    """Return the URL of the preferred representation of the first image resource."""
    for resource in find_elements(lido, "resourceSet"):
        links = [
            (get_attribute(parent, "type"), get_element_text(link))
            for parent in [*find_elements(resource, "resourceRepresentation"), resource]
            for link in parent.findall("{*}linkResource")
            if get_element_text(link)
            and not re.search(
                "pdf|html|audio|video|mp[34]|json", get_attribute(link, "formatResource")
            )
            and "manifest" not in get_element_text(link)
        ]
        for type_pattern in IMAGE_TYPE_PREFERENCES:
            for resource_type, url in links:
                if re.search(type_pattern, resource_type):
                    base = url.removesuffix("/info.json").rstrip("/")
                    is_service = type_pattern == "iiif" and "/full/" not in url
                    return base + iiif.get_full_image_path(resource_type) if is_service else url
    return None
