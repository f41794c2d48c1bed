"""Types that follow likeness through time: an artist's career, and a lineage of paintings."""

from operator import attrgetter
from types import SimpleNamespace
from typing import Annotated

import strawberry
from strawberry import ID, argument

from paragone.queries import careers, results
from paragone.queries.paths import DEFAULT_MAX_STEPS
from paragone_graphql.context import Info
from paragone_graphql.types.arguments import LensArgument, MaxStepsArgument
from paragone_graphql.types.downloads import declare_figure_url
from paragone_graphql.types.fields import (
    LINEAGE_COST,
    PERCENTILE_DESCRIPTION,
    Cost,
    declare_attribute,
)
from paragone_graphql.types.lazy import LazyArtist, LazyPainting


@strawberry.type(description="The likeness to one source of an artist's works of one period.")
class CareerPeriod:
    from_year: int = declare_attribute("The year of the period's first work.")
    to_year: int = declare_attribute("The year of the period's last work.")
    mean_year: float = declare_attribute("The mean year of its works, at which to plot it.")
    work_count: int = declare_attribute("The number of its works.")
    likeness: float = declare_attribute(
        "The mean cosine of its works to the source's centroid. 0 is the collection's average."
    )
    lower: float | None = declare_attribute("The lower bound of the 95% confidence interval.")
    upper: float | None = declare_attribute("The upper bound. Both are null for a single work.")
    percentile: float = declare_attribute(
        "The percentage of paintings, other than the source's, whose likeness to it is lower."
    )


@strawberry.type(description="An artist's likeness to one source over the career.")
class CareerSeries:
    source: LazyArtist = declare_attribute("The possible source.")
    periods: list[CareerPeriod] = declare_attribute("Up to 8 periods, in chronological order.")


@strawberry.type(description="How an artist's likeness to each source rises and falls.")
class CareerLikeness:
    dated_work_count: int = declare_attribute("The number of works dated to within 25 years.")
    series: list[CareerSeries] = declare_attribute("One for each source; empty without dates.")


@Cost(3_000, list_length=8)
def resolve_career_likeness(
    root: results.Artist,
    info: Info,
    sources: Annotated[
        list[ID] | None,
        argument(description="Up to 25 artists; the first six documented or suggested if null."),
    ] = None,
    lens: Annotated[
        str | None, argument(description="A lens; the mean of those that rank suggestions if null.")
    ] = None,
) -> careers.CareerLikeness:
    """The artist's likeness to each source, for each period of the career."""
    return info.context.collection.compute_career_likeness(root.id, sources, lens=lens)


@strawberry.type(description="A step from one painting to a similar one that is certainly later.")
class LineageStep:
    source: LazyPainting = declare_attribute("The earlier painting.")
    painting: LazyPainting = declare_attribute("The later painting.")
    distance: float = declare_attribute("The distance between the two under the lens.")
    percentile: float | None = declare_attribute(PERCENTILE_DESCRIPTION)


@strawberry.type(description="A chain of resemblances in order of date, not proof of descent.")
class PaintingLineage:
    paintings: list[LazyPainting] = declare_attribute("Earliest first.", "lineage.paintings")
    steps: list[LineageStep] = declare_attribute(
        "One for each pair of consecutive paintings.", "lineage.steps"
    )
    direct: LineageStep = declare_attribute(
        "The single step from the first painting to the last, for comparison.", "lineage.direct"
    )
    figure_url: str | None = declare_figure_url("lineage", attrgetter("arguments"))


@Cost(LINEAGE_COST)
def resolve_lineage(
    info: Info,
    start: Annotated[ID, argument(name="from", description="The earlier painting.")],
    end: Annotated[ID, argument(name="to", description="The later painting.")],
    max_steps: MaxStepsArgument = DEFAULT_MAX_STEPS,
    lens: LensArgument = None,
) -> object:
    """A chain of similar, dated paintings from one work to a later one. It uses no copies."""
    return SimpleNamespace(
        lineage=info.context.collection.find_lineage(start, end, max_steps=max_steps, lens=lens),
        arguments={"from": start, "to": end, "maxSteps": max_steps, "lens": lens},
    )
