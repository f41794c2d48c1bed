"""Draw an artist's likeness to each source over the career, as SVG."""

import math
from collections.abc import Sequence
from textwrap import shorten
from typing import NamedTuple

from paragone.formats.html_templates import get_template_environment
from paragone.model.careers import CareerPeriod

_PANEL_WIDTH, _PANEL_HEIGHT = 680, 220
_PLOT_LEFT, _PLOT_RIGHT, _PLOT_TOP, _PLOT_BOTTOM = 56, 660, 34, 190
_MAX_TICKS = 6


class LinearScale(NamedTuple):
    """Maps values from `ticks[0]` to `ticks[-1]` onto coordinates from `start` to `end`."""

    ticks: list[float]
    start: float
    end: float

    def __call__(self, value: float) -> float:
        fraction = (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])
        return round(self.start + fraction * (self.end - self.start), 1)


def render_career_chart(
    artist_name: str, series: Sequence[tuple[str, Sequence[CareerPeriod]]]
) -> str:
    """Draw one panel for each (source name, periods) of `series`. All panels share their axes."""
    periods = [period for _, source_periods in series for period in source_periods]
    years = [year for period in periods for year in (period.from_year, period.to_year)]
    values = [
        value
        for period in periods
        for value in (period.likeness, period.lower, period.upper)
        if value is not None
    ]
    return (
        get_template_environment()
        .get_template("career_chart.svg")
        .render(
            panels=[
                (_format_label(f"{artist_name}: likeness to {name}"), source_periods)
                for name, source_periods in series
            ],
            x=LinearScale(compute_ticks(years or [0], min_step=1), _PLOT_LEFT, _PLOT_RIGHT),
            y=LinearScale(compute_ticks([0, *values], min_step=0.1), _PLOT_BOTTOM, _PLOT_TOP),
            width=_PANEL_WIDTH,
            panel_height=_PANEL_HEIGHT,
        )
    )


def compute_ticks(values: Sequence[float], min_step: float) -> list[float]:
    """Return two or more evenly spaced round numbers that span `values`."""
    lowest, highest = min(values), max(values)
    steps = (min_step * factor * 10**power for power in range(9) for factor in (1, 2, 5))
    step = next(step for step in steps if highest - lowest <= step * (_MAX_TICKS - 1))
    first = math.floor(lowest / step)
    return [index * step for index in range(first, max(math.ceil(highest / step), first + 1) + 1)]


def _format_label(text: str) -> str:
    # XML forbids control characters, even escaped.
    return shorten("".join(char if char.isprintable() else " " for char in text), 90)
