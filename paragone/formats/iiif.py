"""Build IIIF manifests for paintings, and IIIF collections for comparing them."""

import html
import re
from collections.abc import Iterable

from paragone.formats.detail_claims import ClaimKind, ClaimSide, DetailClaim
from paragone.formats.iiif_image import format_pixel_box, to_pixel_box
from paragone.formats.uris import UriBuilder, encode_uri, is_http_url
from paragone.formats.vocabulary import CONTEXT as LINKED_ART
from paragone.formats.vocabulary import Node, build_node
from paragone.model.graph import Credit, ResolvedPainting
from paragone.model.records import Attribution
from paragone.visibility import select_public_fields
from paragone.vision.limits import MAX_DECODED_PIXELS, MAX_JPEG_SIDE, fit_jpeg_size

CONTEXT = "http://iiif.io/api/presentation/3/context.json"
IMAGE_CONTEXT = "http://iiif.io/api/image/3/context.json"
MEDIA_TYPE = f'application/ld+json;profile="{CONTEXT}"'

THUMBNAIL_WIDTH = 256

_LICENCE_URI = re.compile(
    r"https?://((?:creativecommons\.org/(?:licenses|publicdomain)|rightsstatements\.org/vocab)/\S+)"
)


def build_manifest(
    painting: ResolvedPainting, uri_builder: UriBuilder, claims: Iterable[DetailClaim] = ()
) -> Node:
    """Build a manifest whose canvas has an annotation for each of the painting's `claims`."""
    record, uri = painting.record, uri_builder.build_painting_uri(painting.id)
    metadata = {
        "Maker": format_makers(painting),
        "Date": painting.date,
        "Style": ", ".join(record.styles),
        "Collection": record.collection,
        "Accession number": record.accession,
    }
    # `rights` must be a Creative Commons or RightsStatements.org URI with the http scheme.
    licence = _LICENCE_URI.fullmatch(record.rights or "")
    notice = "; ".join(filter(None, (record.credit, None if licence else record.rights)))
    columns, page, _ = select_public_fields(painting)
    page = encode_uri(page) if page and is_http_url(page) else uri
    linked_art = {"id": uri, "type": "Dataset", "format": "application/ld+json"}
    properties = build_node(
        "Manifest",
        metadata=[
            _build_metadata_entry(label, value)
            for label, value in (*metadata.items(), *columns.items())
            if value
        ],
        rights=licence and encode_uri(f"http://{licence[1]}"),
        requiredStatement=notice and _build_metadata_entry("Credit", notice),
        homepage=[
            {"id": page, "type": "Text", "label": _build_label(painting), "format": "text/html"}
        ],
        seeAlso=[linked_art | {"label": {"en": ["Linked Art"]}, "profile": LINKED_ART}],
        items=[
            _build_canvas(painting, uri_builder) | _build_annotations(painting, claims, uri_builder)
        ],
    )
    return {"@context": CONTEXT} | _build_manifest_reference(painting, uri_builder) | properties


def build_collection(
    id: str,
    label: str,
    summary: str,
    members: Iterable[tuple[ResolvedPainting, str]],
    uri_builder: UriBuilder,
) -> Node:
    """Build a IIIF collection. `members` contains (painting, reason for inclusion) pairs."""
    return {
        "@context": CONTEXT,
        "id": id,
        "type": "Collection",
        "label": {"en": [label]},
        "summary": {"en": [_escape_markup(summary)]},
        # Mirador 3.4 crashes on a collection without `requiredStatement`.
        "requiredStatement": _build_metadata_entry(
            "Note", "Chosen by software. Resemblance is not proof."
        ),
        "items": [
            _build_manifest_reference(painting, uri_builder)
            | {"summary": {"en": [_escape_markup(reason)]}}
            for painting, reason in members
        ],
    }


def build_image_info(
    painting: ResolvedPainting, uri_builder: UriBuilder, widths: Iterable[int], tile_side: int
) -> Node:
    """Build an Image API 3 info.json. The image's size is the largest that may be served."""
    full_size = width, height = uri_builder.compute_image_size(painting)
    sizes = sorted({uri_builder.compute_image_size(painting, size) for size in (*widths, None)})
    level_count = 1 + ((max(full_size) - 1) // tile_side).bit_length()
    return {
        "@context": IMAGE_CONTEXT,
        **_build_image_service(painting, uri_builder),
        "protocol": "http://iiif.io/api/image",
        "width": width,
        "height": height,
        "maxWidth": MAX_JPEG_SIDE,
        "maxArea": MAX_DECODED_PIXELS,
        "sizes": [
            {"width": size[0], "height": size[1]} for size in sizes if fit_jpeg_size(size) == size
        ],
        "tiles": [{"width": tile_side, "scaleFactors": [2**level for level in range(level_count)]}],
        "extraQualities": ["color"],
        "extraFeatures": ["regionByPct", "sizeByConfinedWh", "sizeByPct"],
    }


def format_makers(painting: ResolvedPainting) -> str:
    return "; ".join(map(_format_credit, painting.makers))


def _format_credit(maker: Credit) -> str:
    return (
        maker.name if maker.attribution is Attribution.BY else f"{maker.attribution} {maker.name}"
    )


def _build_manifest_reference(painting: ResolvedPainting, uri_builder: UriBuilder) -> Node:
    return {
        "id": uri_builder.build_manifest_uri(painting.id),
        "type": "Manifest",
        "label": _build_label(painting),
        "thumbnail": [_build_image(painting, uri_builder, THUMBNAIL_WIDTH)],
    }


def _build_canvas(painting: ResolvedPainting, uri_builder: UriBuilder) -> Node:
    id, image = uri_builder.build_canvas_uri(painting.id), _build_image(painting, uri_builder)
    annotation = {
        "id": f"{id}/picture",
        "type": "Annotation",
        "motivation": "painting",
        "body": image | {"service": [_build_image_service(painting, uri_builder)]},
        "target": id,
    }
    return {
        "id": id,
        "type": "Canvas",
        "label": _build_label(painting),
        "width": image["width"],
        "height": image["height"],
        "items": [{"id": f"{id}/page", "type": "AnnotationPage", "items": [annotation]}],
    }


def _build_annotations(
    painting: ResolvedPainting, claims: Iterable[DetailClaim], uri_builder: UriBuilder
) -> Node:
    """Return the canvas's `annotations` property, or no property if `claims` is empty."""
    page_id = f"{uri_builder.build_canvas_uri(painting.id)}/details"
    annotations = []
    for number, claim in enumerate(claims, 1):
        is_first = claim.one.painting.id == painting.id
        own, other = (claim.one, claim.other) if is_first else (claim.other, claim.one)
        text = _escape_markup(_describe_claim(claim, other.painting, is_first))
        text_format = "text/html" if "<" in text else "text/plain"
        manifest = {"id": uri_builder.build_manifest_uri(other.painting.id), "type": "Manifest"}
        body = [
            {"type": "TextualBody", "value": text, "format": text_format, "language": "en"},
            {"id": _build_target(other, uri_builder), "type": "Canvas", "partOf": [manifest]},
        ]
        annotation = {"id": f"{page_id}/{number}", "type": "Annotation", "motivation": "commenting"}
        annotations.append(annotation | {"body": body, "target": _build_target(own, uri_builder)})
    page = {"id": page_id, "type": "AnnotationPage", "items": annotations}
    return {"annotations": [page]} if annotations else {}


def _describe_claim(claim: DetailClaim, other: ResolvedPainting, is_first: bool) -> str:
    if claim.kind is ClaimKind.BORROWING:
        return f"Borrowed {'from' if is_first else 'by'} {_format_label(other)} ({claim.citation})."
    origin = "by software" if claim.kind is ClaimKind.SUGGESTED else "in a review"
    return (
        f"{'Mirrored' if claim.mirrored else 'Also'} in {_format_label(other)}. "
        f"{claim.kind.capitalize()} {origin}, with score {claim.score:.2f}."
    )


def _build_target(side: ClaimSide, uri_builder: UriBuilder) -> str:
    canvas_uri = uri_builder.build_canvas_uri(side.painting.id)
    if side.box is None:
        return canvas_uri
    pixels = to_pixel_box(side.box, uri_builder.compute_image_size(side.painting))
    return f"{canvas_uri}#xywh={format_pixel_box(pixels)}"


def _build_image(
    painting: ResolvedPainting, uri_builder: UriBuilder, max_width: int | None = None
) -> Node:
    width, height = uri_builder.compute_image_size(painting, max_width)
    id = uri_builder.build_image_uri(painting, width)
    return {"id": id, "type": "Image", "format": "image/jpeg", "width": width, "height": height}


def _build_image_service(painting: ResolvedPainting, uri_builder: UriBuilder) -> Node:
    return {
        "id": uri_builder.build_image_service_uri(painting.id),
        "type": "ImageService3",
        "profile": "level1",
    }


def _build_label(painting: ResolvedPainting) -> Node:
    return {"none": [_format_label(painting)]}


def _format_label(painting: ResolvedPainting) -> str:
    parts = painting.title or "Untitled", format_makers(painting), painting.date
    return ", ".join(filter(None, parts))


def _build_metadata_entry(label: str, value: str) -> Node:
    return {"label": {"en": [label]}, "value": {"none": [_escape_markup(value)]}}


def _escape_markup(text: str) -> str:
    """Escape `text` if it contains "<": viewers render such a value or summary as HTML."""
    return f"<span>{html.escape(text)}</span>" if "<" in text else text
