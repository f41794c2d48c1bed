"""Read IIIF Presentation API 2 and 3 collections and manifests."""

import re
from collections.abc import Mapping
from functools import lru_cache

from paragone.model.records import Record
from paragone.parsing.makers import parse_makers
from paragone_ingest.downloads.image_api import FULL_IMAGE_URL_PATTERN
from paragone_ingest.downloads.urls import is_http_url
from paragone_ingest.sources.catalogs import field_parsers
from paragone_ingest.sources.catalogs.json_ld import (
    Node,
    get_id,
    get_nodes,
    get_text,
    get_texts,
    get_type,
    strip_markup,
)
from paragone_ingest.sources.catalogs.location import DocumentLocation
from paragone_ingest.sources.catalogs.record_collector import RecordCollector, build_candidate_work
from paragone_ingest.sources.headings import (
    PAINTING_ALIASES,
    Alias,
    find_headings,
    normalize_heading,
    parse_aliases,
)

# IIIF does not standardize metadata labels. These are accepted after the headings of tables.
EXTRA_ALIASES = parse_aliases(
    {
        "title": "objectname",
        "artist": "people, persons",
        "date": "created, datetimeoriginal, publication creation, data",
        "accession": "museum number, shelfmark, reference, identifier, identificatie",
        "style": "school or style",
        "collection": "holding institution, held by",
        "credit": "acknowledgement",
        "rights": "licenseshortname",
    }
)
CONTENT_KEYS = {"items", "sequences", "manifests", "collections", "members", "first"}
"""A collection member with none of these keys is a reference that must be fetched."""


def is_supported(node: Node) -> bool:
    return get_type(node) in ("Manifest", "Collection", "CollectionPage") and (
        "iiif.io" in str(node.get("@context")) or not CONTENT_KEYS.isdisjoint(node)
    )


def read_node(document: Node, location: DocumentLocation, collector: RecordCollector) -> None:
    collector.has_free_labels = True
    stack = [document]
    while stack:
        node = stack.pop()
        if node is not document and CONTENT_KEYS.isdisjoint(node):
            collector.enqueue_link(get_id(node), location)
        elif get_type(node) == "Manifest":
            collector.visited_ids.add(get_id(node))
            for record in parse_manifest(node, collector.options.columns):
                collector.submit_work(build_candidate_work(location, record, [], True))
        else:
            collector.visited_ids.add(get_id(node))
            stack += reversed(get_nodes(node, "items|members|collections|manifests|first|next"))


def parse_manifest(manifest: Node, overrides: Mapping[str, str]) -> list[Record]:
    """Return one record, or one per canvas if the canvases describe distinct works."""
    canvases = get_nodes(manifest, "items") or get_nodes(
        get_nodes(manifest, "sequences")[:1], "canvases"
    )
    field_values = parse_fields(manifest, overrides)
    identities = {
        tuple(str(canvas_fields.get(name)) for name in ("artist", "date", "accession"))
        for canvas_fields in (parse_fields(canvas, overrides) for canvas in canvases)
        if not canvas_fields.keys().isdisjoint(("artist", "date", "accession"))
    }
    if len(identities) > 1 and field_values.keys().isdisjoint(("date", "accession")):
        field_values.pop("title", None)
        return [
            build_record(canvas, manifest, canvas, field_values | parse_fields(canvas, overrides))
            for canvas in canvases
        ]
    start_ids = [get_id(start) for start in get_nodes(manifest, "start")]
    start_ids += map(get_id, get_nodes(manifest, "sequences", "startCanvas"))
    image_canvases = sorted(
        filter(find_image_url, canvases), key=lambda canvas: get_id(canvas) not in start_ids
    )
    canvas = next(iter(image_canvases), {})
    canvas_fields = parse_fields(canvas, overrides) if len(canvases) == 1 else {}
    return [build_record(manifest, manifest, canvas, canvas_fields | field_values)]


def build_record(
    work: Node, manifest: Node, canvas: Node, field_values: dict[str, list[str]]
) -> Record:
    def get_first_value(name: str) -> str | None:
        return field_values[name][0] if name in field_values else None

    date = get_first_value("date") or get_text(work.get("navDate"))[:4]
    earliest, latest = field_parsers.resolve_year_range(date)
    statement = [node.get("value") for node in get_nodes(manifest, "requiredStatement")]
    credit = get_texts(statement[0] if statement else manifest.get("attribution"))
    links = get_nodes(work, "homepage|related") + [
        link for link in get_nodes(work, "rendering") if link.get("format") == "text/html"
    ]
    rights = get_nodes([canvas, manifest], "rights|license")
    providers = [get_text(provider.get("label")) for provider in get_nodes(manifest, "provider")]
    return Record(
        image=find_image_url(canvas),
        key=get_id(work) or None,
        catalog="iiif" if is_http_url(get_id(work)) else None,
        title=get_first_value("title") or strip_markup(get_text(work.get("label"))) or None,
        makers=tuple(
            maker for line in field_values.get("artist", []) for maker in parse_makers(line)
        ),
        date=date or None,
        earliest=earliest,
        latest=latest,
        styles=tuple(field_values.get("style", [])),
        collection=next(filter(None, providers), get_first_value("collection")),
        accession=get_first_value("accession"),
        page=next(filter(is_http_url, map(get_id, links)), None),
        rights=next(filter(None, map(get_id, rights)), get_first_value("rights")),
        credit=get_first_value("credit") or " ".join(map(strip_markup, credit)) or None,
        metadata={
            label: "; ".join(values)
            for label, values in parse_metadata(work).items()
            if values not in field_values.values()
        },
    )


def parse_metadata(node: Node) -> dict[str, list[str]]:
    values_by_label: dict[str, list[str]] = {}
    for entry in get_nodes(node, "metadata"):
        label = strip_markup(get_text(entry.get("label")))
        values = list(filter(None, map(strip_markup, get_texts(entry.get("value")))))
        if label and values:
            values_by_label.setdefault(label, []).extend(values)
    return values_by_label


def parse_fields(node: Node, overrides: Mapping[str, str]) -> dict[str, list[str]]:
    values_by_label = parse_metadata(node)
    labels = select_labels(tuple(values_by_label), tuple(overrides.items()))
    return {name: values_by_label[label] for name, label in labels.items()}


@lru_cache(maxsize=256)
def select_labels(
    labels: tuple[str, ...], overrides: tuple[tuple[str, str], ...]
) -> dict[str, str]:
    """Return the label of each field. `overrides` are the (field, label) pairs of `--column`."""
    aliases = {
        name: [alias for alias in (*PAINTING_ALIASES[name], *extra) if not alias.is_ambiguous]
        for name, extra in EXTRA_ALIASES.items()
    } | {name: [Alias(normalize_heading(label), False)] for name, label in overrides}
    matches = {name: next(find_headings(aliases[name], labels), None) for name in aliases}
    return {name: match[0] for name, match in matches.items() if match}


def find_image_url(canvas: Node) -> str | None:
    """Return the URL of the first image on `canvas`. For a `Choice`, use the default item."""
    bodies = get_nodes(canvas, "images", "resource") + get_nodes(canvas, "items", "items", "body")
    for body in bodies:
        image = next(iter(get_nodes(body, "default|items|source|full")), body)
        if get_type(image) not in ("Image", ""):
            continue
        for service in get_nodes(image, "service"):
            service_description = (
                f"{get_type(service)} {service.get('@context')} {service.get('profile')}"
            )
            base = get_id(service).removesuffix("/info.json").rstrip("/")
            if (
                base
                and FULL_IMAGE_URL_PATTERN.fullmatch(get_id(image))
                and get_id(image).startswith(base)
            ):
                break
            # A level 0 service cannot scale and is less reliable than the direct image URL.
            is_static = (
                "level0" in service_description
                and get_id(image)
                and not get_id(image).startswith(base)
            )
            if (
                base
                and not is_static
                and re.search(r"ImageService|api/image|image-api|level\d", service_description)
            ):
                return base + get_full_image_path(service_description)
        if get_id(image):
            return get_id(image)
    return None


def get_full_image_path(service: str) -> str:
    """Return the full-size request path for the Image API version indicated by `service`."""
    if re.search(r"ImageService3|image/3", service):
        return "/full/max/0/default.jpg"
    is_version_1 = re.search(r"ImageService1|image-api|image/1", service)
    return f"/full/full/0/{'native' if is_version_1 else 'default'}.jpg"
