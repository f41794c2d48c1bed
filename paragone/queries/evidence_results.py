"""Result types of the evidence for an influence."""

from dataclasses import dataclass
from enum import StrEnum

from paragone.formats.percentiles import describe_percentile
from paragone.model.graph import DateOrder
from paragone.model.region import Region
from paragone.queries.detail_results import SharedDetail
from paragone.queries.results import Painting


class Likeness(StrEnum):
    """What two paintings have in common. The first kind that applies is reported."""

    DETAIL = "detail"
    COMPOSITION = "composition"
    SUBJECT = "subject"
    STYLE = "style"


@dataclass(frozen=True, slots=True, kw_only=True)
class Evidence:
    """A painting by the influenced artist and its possible `source` by the influencer."""

    painting: Painting
    source: Painting
    likeness: Likeness
    distance: float
    """Under the requested lens, or else the default one."""
    percentile: float | None
    """The percentage of the links between artists that are no shorter than `distance`."""
    closest_lens: str
    """Of the lenses that rank evidence, the one under which the percentile is highest."""
    closest_percentile: float | None
    order: DateOrder
    box: Region | None = None
    """The shared detail or the aligned composition in `painting`."""
    source_box: Region | None = None
    mirrored: bool = False
    detail: SharedDetail | None = None
    """A detail that the two share: `own_box` is in `painting`, and `box` is in `source`."""

    @property
    def description(self) -> str:
        """The likeness and its strength, as a caption."""
        text = "Shared detail" if self.detail else f"Similar {self.likeness}"
        text += ", mirrored" * self.mirrored
        if self.closest_percentile is None:
            return text
        lens = "" if self.closest_lens == self.likeness else f" under the {self.closest_lens} lens"
        return f"{text}; {describe_percentile(self.closest_percentile)}{lens}"
