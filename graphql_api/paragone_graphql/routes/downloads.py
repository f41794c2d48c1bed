"""Routes that render figures, dossiers and tables. `types.downloads` builds their URLs."""

from collections.abc import Callable
from io import BytesIO
from typing import Annotated
from urllib.parse import quote

from pydantic import BaseModel, Field, ValidationError
from pydantic.alias_generators import to_camel
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from paragone.errors import InputError, LimitError
from paragone.formats.figures import MEDIA_TYPE_BY_FORMAT, resolve_figure_format
from paragone.queries.dossiers import DEFAULT_PAIR_COUNT
from paragone.queries.evidence_export import EvidenceSelection
from paragone.queries.paths import DEFAULT_MAX_STEPS
from paragone_graphql import limits
from paragone_graphql.jobs import run_as_job
from paragone_graphql.routes.request_parsing import (
    authenticate_request,
    get_collection,
    get_uri_builder,
)
from paragone_graphql.types.evidence import ALIGNMENT_COST
from paragone_graphql.types.fields import LINEAGE_COST, PATCH_ENCODING_COST

RENDERING_COST = 50_000

Year = Annotated[int, Field(ge=-999_999, le=999_999)]


class Parameters(BaseModel, alias_generator=to_camel):
    """A query string. Unknown parameters are ignored."""


class ComparisonParameters(Parameters):
    one: str
    other: str


class MotifParameters(Parameters):
    id: str


class LineageParameters(Parameters):
    start: str = Field(alias="from")
    end: str = Field(alias="to")
    max_steps: int = DEFAULT_MAX_STEPS
    lens: str | None = None


class PairParameters(Parameters):
    influenced: str
    influencer: str
    first: int = DEFAULT_PAIR_COUNT
    lens: str | None = None
    from_year: Year | None = None
    to_year: Year | None = None


@run_as_job(RENDERING_COST + 2 * PATCH_ENCODING_COST)
def serve_comparison_figure(request: Request) -> Response:
    draw = get_collection(request).draw_comparison
    return _serve_figure(request, "comparison", draw, ComparisonParameters)


@run_as_job(RENDERING_COST)
def serve_motif_figure(request: Request) -> Response:
    return _serve_figure(request, "motif", get_collection(request).draw_motif, MotifParameters)


@run_as_job(RENDERING_COST + LINEAGE_COST)
def serve_lineage_figure(request: Request) -> Response:
    draw = get_collection(request).draw_lineage
    return _serve_figure(request, "lineage", draw, LineageParameters)


@run_as_job(RENDERING_COST + ALIGNMENT_COST)
def serve_dossier(request: Request) -> Response:
    parameters, file = _parse_parameters(request, PairParameters), BytesIO()
    get_collection(request).write_dossier(
        **dict(parameters),
        to=file,
        public_only=authenticate_request(request) is None,
        addresses=get_uri_builder(request),
    )
    file_name = f"{parameters.influencer}-and-{parameters.influenced}.html"
    return _build_attachment(file, file_name, "text/html")


@run_as_job(2 * ALIGNMENT_COST)
def serve_evidence_table(request: Request) -> Response:
    parameters, file = _parse_parameters(request, PairParameters), BytesIO()
    if parameters.first > limits.MAX_PAGE_SIZE:
        raise LimitError(f"`first` must be at most {limits.MAX_PAGE_SIZE}; got {parameters.first}.")
    get_collection(request).export(
        "csv",
        file,
        of="evidence",
        evidence=EvidenceSelection(**dict(parameters)),
        addresses=get_uri_builder(request),
    )
    file_name = f"{parameters.influencer}-and-{parameters.influenced}.csv"
    return _build_attachment(file, file_name, "text/csv")


def _serve_figure(
    request: Request, kind: str, draw: Callable[..., object], model: type[Parameters]
) -> Response:
    format, file = resolve_figure_format(request.path_params["format"]), BytesIO()
    draw(**dict(_parse_parameters(request, model)), to=file, format=format)
    return _build_attachment(file, f"{kind}.{format}", MEDIA_TYPE_BY_FORMAT[format])


def _parse_parameters[T: Parameters](request: Request, model: type[T]) -> T:
    try:
        return model.model_validate(dict(request.query_params))
    except ValidationError as error:
        [first_error, *_] = error.errors()
        raise InputError(
            f"The parameter `{first_error['loc'][0]}` is invalid: {first_error['msg']}."
        ) from None


def _build_attachment(file: BytesIO, file_name: str, media_type: str) -> Response:
    headers = {
        "Content-Disposition": f"attachment; filename*=UTF-8''{quote(file_name, safe='')}",
        # A review can hide a painting at any time, and a dossier depends on the token.
        "Cache-Control": "no-store",
    }
    return Response(file.getvalue(), 200, headers, media_type)


ROUTES = [
    Route("/figures/comparison.{format}", serve_comparison_figure),
    Route("/figures/motif.{format}", serve_motif_figure),
    Route("/figures/lineage.{format}", serve_lineage_figure),
    Route("/dossier", serve_dossier),
    Route("/evidence.csv", serve_evidence_table),
]
