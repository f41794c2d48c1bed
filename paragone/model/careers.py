"""An artist's likeness to possible sources over the periods of a career."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True, kw_only=True)
class CareerPeriod:
    """The likeness to one source of an artist's works from `from_year` to `to_year`."""

    from_year: int
    to_year: int
    mean_year: float
    work_count: int
    likeness: float
    """The mean cosine of the works to the source's centroid. 0 is the collection's average."""
    lower: float | None
    """The bounds of the 95% confidence interval of `likeness`. None for a single work."""
    upper: float | None
    percentile: float
    """The percentage of paintings, other than the source's, whose likeness to it is lower."""
