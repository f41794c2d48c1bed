"""IIIF manifests, and IIIF collections for comparing paintings in a viewer such as Mirador."""

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from paragone.formats import iiif
from paragone.formats.percentiles import describe_distance
from paragone.formats.vocabulary import Node
from paragone.queries.results import Influence, Kind
from paragone_graphql.jobs import run_as_job
from paragone_graphql.routes.request_parsing import get_collection, get_uri_builder
from paragone_graphql.types.evidence import ALIGNMENT_COST

MAX_LINKS = 10
MAX_EVIDENCE_PAIRS = 5


@run_as_job()
def serve_manifest(request: Request) -> Response:
    collection = get_collection(request).pinned()
    painting = collection.painting(request.path_params["id"])
    return _build_iiif_response(collection.iiif_manifest(painting.id, get_uri_builder(request)))


@run_as_job(1_000)
def serve_links_collection(request: Request) -> Response:
    collection, uri_builder = get_collection(request).pinned(), get_uri_builder(request)
    painting = collection.painting(request.path_params["id"])
    matches = collection.similar(painting.id, first=MAX_LINKS)
    members = [(painting, "The painting itself.")]
    members += [
        (match.painting, f"At a distance of {describe_distance(match.distance, match.percentile)}.")
        for match in matches
    ]
    label = f"Visual links of {painting.title or 'an untitled painting'}"
    summary = "The nearest works by other artists."
    return _build_iiif_response(
        iiif.build_collection(
            uri_builder.build_links_uri(painting.id), label, summary, members, uri_builder
        )
    )


@run_as_job(ALIGNMENT_COST)
def serve_evidence_collection(request: Request) -> Response:
    collection, uri_builder = get_collection(request).pinned(), get_uri_builder(request)
    influenced, influencer = map(
        collection.artist, (request.path_params[parameter] for parameter in ("later", "earlier"))
    )
    members = [
        (painting, f"Pair {number}. {pair.description}.")
        for number, pair in enumerate(
            collection.evidence(influenced.id, influencer.id, MAX_EVIDENCE_PAIRS), 1
        )
        for painting in (pair.source, pair.painting)
    ]
    descriptions = [
        _describe_influence(influence)
        for influence in collection.list_influences_between(influenced.id, influencer.id)
        if not influence.struck
    ]
    summary = " ".join(["Their most similar works, in pairs.", *descriptions])
    label = f"Did {influencer.name} influence {influenced.name}?"
    id = uri_builder.build_evidence_uri(influenced.id, influencer.id)
    return _build_iiif_response(iiif.build_collection(id, label, summary, members, uri_builder))


def _describe_influence(influence: Influence) -> str:
    if influence.kind is Kind.SUGGESTED:
        return f"Suggested by software, with rank {influence.rank} and score {influence.score:.2f}."
    return f"{influence.kind.capitalize()}{f' ({influence.source})' if influence.source else ''}."


def _build_iiif_response(resource: Node) -> Response:
    return JSONResponse(resource, 200, {"Cache-Control": "no-cache"}, iiif.MEDIA_TYPE)


ROUTES = [
    Route("/iiif/paintings/{id}/manifest", serve_manifest),
    Route("/iiif/paintings/{id}/links", serve_links_collection),
    Route("/iiif/artists/{later}/evidence/{earlier}", serve_evidence_collection),
]
