"""A range of years that selects part of an artist's career."""

from dataclasses import dataclass
from numbers import Integral

from paragone.errors import InputError


@dataclass(frozen=True, slots=True)
class YearRange:
    """Both bounds are inclusive, and None is unbounded. A range with no bound is falsy."""

    from_year: int | None = None
    to_year: int | None = None

    def __post_init__(self) -> None:
        start, end = self.from_year, self.to_year
        for name, year in (("from_year", start), ("to_year", end)):
            if not isinstance(year, Integral | None):
                raise InputError(f"`{name}` must be an integer, such as 1865; got {year!r}.")
        if start is not None and end is not None and start > end:
            raise InputError(f"The range of years starts at {start} and ends at {end}. Swap them.")

    def __bool__(self) -> bool:
        return (self.from_year, self.to_year) != (None, None)

    def __str__(self) -> str:
        if self.from_year is None:
            return "of any year" if self.to_year is None else f"up to {self.to_year}"
        return f"from {self.from_year}" + ("" if self.to_year is None else f" to {self.to_year}")


ALL_YEARS = YearRange()
