"""Fields that give the URLs of figures, dossiers and tables, which `routes.downloads` serves."""

from collections.abc import Callable, Mapping
from enum import StrEnum
from typing import Any

import strawberry

from paragone.queries.influences import ArtistComparison
from paragone_graphql.context import Info
from paragone_graphql.types.fields import Cost, declare_resolver


@strawberry.enum(description="The file format of a figure.")
class FigureFormat(StrEnum):
    PNG = "png"
    PDF = "pdf"


def declare_figure_url(
    kind: str, get_parameters: Callable[[Any], Mapping[str, object] | None]
) -> Any:
    """Declare a field with the URL of a figure. It is null if `get_parameters` returns None."""

    @Cost()
    def resolve_figure_url(
        root: Any, info: Info, format: FigureFormat = FigureFormat.PNG
    ) -> str | None:
        """The URL of a figure for print, with captions and credit lines. Null for an upload."""
        if (parameters := get_parameters(root)) is None:
            return None
        return info.context.uri_builder.build_download_uri(f"figures/{kind}.{format}", parameters)

    return declare_resolver(resolve_figure_url)


@Cost()
def resolve_dossier_url(root: ArtistComparison, info: Info) -> str:
    """The URL of one HTML file with the claim, evidence, chart and citations, for these years."""
    return _build_pair_url("dossier", root, info)


@Cost()
def resolve_evidence_table_url(root: ArtistComparison, info: Info) -> str:
    """The URL of the evidence as a CSV file, for these years. It accepts `first` and `lens`."""
    return _build_pair_url("evidence.csv", root, info)


def _build_pair_url(path: str, root: ArtistComparison, info: Info) -> str:
    return info.context.uri_builder.build_download_uri(
        path,
        {
            "influencer": root.influencer.id,
            "influenced": root.influenced.id,
            "fromYear": root.years.from_year,
            "toYear": root.years.to_year,
        },
    )
