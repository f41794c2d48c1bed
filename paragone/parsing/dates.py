"""Parse catalog dates into years. Years BC are negative."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from paragone.parsing.date_tokenizer import Token, tokenize_date
from paragone.parsing.east_asian_dates import parse_era_year, parse_period_names

MAX_YEAR = 2100
OPEN_RANGE_YEARS = 10
"""The number of years by which an open range, "before 1880" or "after 1595", is extended."""

_MIN_LIVING_BIRTH_YEAR = 1915
_MAX_DATE_LENGTH = 300
_YEARS_PER_UNIT = {"century": 100, "millennium": 1000}
_PERIOD_FRACTIONS = {"early": (0, 1 / 3), "mid": (1 / 3, 2 / 3), "late": (2 / 3, 1.0)}
_ROMAN_ONES = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_ROMAN = [tens + ones for tens in ("", "x", "xx") for ones in _ROMAN_ONES]
_PLAIN_YEAR = re.compile(r"(?:ca?\. ?)?((?:1\d|20)\d\d)", re.ASCII)
_YEAR_MONTH = re.compile(r"\d{4}[-/](?P<month>\d\d)(?P<day>[-/]\d\d)?", re.ASCII)
_LATER_EVENT = re.compile(
    r"[,;(][^,;(]*\b(?:cast|(?:re)?printed|published|exhibited|edition|restor|rework|retouch|repr\b"
    r"|repaint|additions|this example|acquired|fonte|tirage|guss)",
    re.IGNORECASE,
)
_IMITATED_PERIOD = re.compile(
    r"\b(?:(?:in the )?(?:style|manner|taste) of|(?:copy|replica|imitation) (?:of|after)"
    r"|after (?:an?|the) |based on|dans le (?:style|goût)|d['’]après|im stile?|nach einem"
    r"|(?:nello|in) stile|(?:al|en) estilo|in de stijl|\w+[ -]century style)[^,;()]*",
    re.IGNORECASE,
)
"""Matches a phrase that dates the model of a work, not the work."""


class LifeDates(NamedTuple):
    born: int | None = None
    died: int | None = None
    active_from: int | None = None
    active_to: int | None = None


@dataclass(slots=True)
class _Period:
    """A year, decade, century or millennium, with the tokens that precede it."""

    number: int
    length: int
    leading_tokens: list[Token]
    is_bc: bool = False

    def has_leading_token(self, *kinds: str) -> bool:
        return any(token.kind in kinds for token in self.leading_tokens)

    def compute_year_range(self) -> tuple[int, int]:
        first_year = (
            -(self.number + self.length - (self.length < 100)) if self.is_bc else self.number
        )
        fractions = [
            fraction for token in self.leading_tokens if (fraction := _parse_period_fraction(token))
        ]
        if self.length == 1 or not fractions:
            return first_year, first_year + self.length - 1
        start = min(fraction[0] for fraction in fractions)
        end = max(fraction[1] for fraction in fractions)
        return first_year + round(start * self.length), first_year + round(end * self.length) - 1


@lru_cache(maxsize=1 << 17)
def parse_years(text: str) -> tuple[int, int] | tuple[None, None]:
    """Return the earliest and latest possible creation year of a work.

    Later events, as in "1891, cast 1925", and imitated periods are ignored.
    """
    if match := _PLAIN_YEAR.fullmatch(text):
        return int(match[1]), int(match[1])
    text = _IMITATED_PERIOD.sub("", text[:_MAX_DATE_LENGTH])
    if era_years := parse_era_year(text):
        return era_years
    periods, trailing_tokens = _parse_periods(_LATER_EVENT.split(text, maxsplit=1)[0])
    if not periods:
        periods, trailing_tokens = _parse_periods(text)
    if not periods:
        return parse_period_names(text) or (None, None)
    years = [
        year for period in _drop_enclosing_period(periods) for year in period.compute_year_range()
    ]
    earliest, latest = min(years), max(years)
    if len(periods) == 1:
        adjacent_kinds = [
            token.kind
            for token in periods[0].leading_tokens
            + (trailing_tokens if len(trailing_tokens) == 2 else [])
        ]
        earliest -= OPEN_RANGE_YEARS * (
            "before" in adjacent_kinds and "after" not in adjacent_kinds
        )
        latest += OPEN_RANGE_YEARS * ("after" in adjacent_kinds and "before" not in adjacent_kinds)
    return earliest, latest


@lru_cache(maxsize=1 << 14)
def parse_year(text: str) -> int | None:
    """Return the first year in a single-year field, or None for the placeholders 0 and 9999."""
    if re.fullmatch(r"\s*[1-9]\d?\s*", text):
        return int(text)
    if era_years := parse_era_year(text[:_MAX_DATE_LENGTH]):
        return era_years[0]
    periods, _ = _parse_periods(text[:_MAX_DATE_LENGTH])
    return periods[0].compute_year_range()[0] if periods and periods[0].length <= 10 else None


@lru_cache(maxsize=1 << 17)
def parse_life_dates(text: str) -> LifeDates:
    """Parse life dates or active years. For alternatives such as "1628/29", use the first."""
    # A leading dash marks a death year, not a minus sign: a death BC never appears without a birth.
    text = re.sub(r"^\s*[-–—]\s*(?=\d{4})", "died ", text[:_MAX_DATE_LENGTH])
    periods, trailing_tokens = _parse_periods(text)
    year_by_event: dict[str, int] = {}
    active_years: list[int] = []
    event = "born"
    for period in periods:
        year = period.compute_year_range()[0]
        event = _classify_event(period, event, year_by_event.get("born"))
        if event == "active" or (
            period.length >= 100 and not period.has_leading_token("born", "died")
        ):
            active_years += period.compute_year_range()
        elif period.length < 100:
            year_by_event.setdefault(event, year)
    born, died = year_by_event.get("born"), year_by_event.get("died")
    if born is not None and died is not None and died < born:
        return LifeDates()
    if (
        born
        and len(periods) == 1
        and not (trailing_tokens or periods[0].leading_tokens)
        and born < _MIN_LIVING_BIRTH_YEAR
    ):
        # A lone year is an active year in "Italian, c. 1500" but a birth in "American, 1945".
        return LifeDates(active_from=born, active_to=born)
    is_open_ended = len(active_years) == 2 and (
        bool(year_by_event) or any(token.kind == "to" for token in trailing_tokens)
    )
    last_active = None if is_open_ended else max(active_years, default=None)
    return LifeDates(born, died, min(active_years, default=None), last_active)


def find_year_months(dates: Collection[str]) -> set[str]:
    """Return the `dates` such as "1901-11" if the others show that they are months, not ranges."""
    matches = [match for date in dates if (match := _YEAR_MONTH.fullmatch(date))]
    has_month = any(match["day"] or len(set(parse_years(match[0]))) == 1 for match in matches)
    has_range = any(int(match["month"]) > 12 for match in matches)
    return {match[0] for match in matches} if has_month and not has_range else set()


def _classify_event(period: _Period, previous_event: str, born: int | None) -> str:
    """Classify `period` as "born", "died" or "active", given `previous_event`."""
    explicit_events = [
        token.kind for token in period.leading_tokens if token.kind in ("born", "died", "active")
    ]
    if explicit_events or previous_event != "born":
        return explicit_events[-1] if explicit_events else previous_event
    is_after_childhood = born is not None and period.compute_year_range()[0] > born + 15
    return "died" if period.has_leading_token("to") or is_after_childhood else "born"


def _drop_enclosing_period(periods: list[_Period]) -> list[_Period]:
    """Drop a century that encloses the other period: "19th century (1850s)" becomes "1850s"."""
    if len(periods) == 2 and not periods[1].has_leading_token("to", "or"):
        narrow, wide = sorted(periods, key=lambda period: period.length)
        if (
            wide.length >= 100
            and wide.compute_year_range()[0]
            <= narrow.compute_year_range()[0]
            <= wide.compute_year_range()[1]
        ):
            return [narrow]
    return periods


def _parse_periods(text: str) -> tuple[list[_Period], list[Token]]:
    """Return the periods in `text` and the tokens after the last period."""
    all_tokens = list(tokenize_date(text))
    periods: list[_Period] = []
    leading_tokens: list[Token] = []
    for index, token in enumerate(all_tokens):
        if token.kind == "bc":
            for previous_period in periods:
                previous_period.is_bc = True
        elif period := _parse_period(
            token, leading_tokens, all_tokens[index + 1 :], all_tokens, periods
        ):
            periods.append(period)
            leading_tokens = []
        else:
            leading_tokens.append(token)
    return [
        period for period in periods if period.is_bc or period.number <= MAX_YEAR
    ], leading_tokens


def _parse_period(
    token: Token,
    leading_tokens: list[Token],
    following_tokens: list[Token],
    all_tokens: list[Token],
    previous_periods: list[_Period],
) -> _Period | None:
    """Parse `token` as a period, using the surrounding tokens and `previous_periods`."""
    if token.kind not in ("number", "ordinal", "roman", "decade") or len(token.text) > 5:
        return None
    number = _ROMAN.index(token.text) if token.kind == "roman" else int(token.text)
    period = _Period(number, 10 if token.kind == "decade" else 1, leading_tokens)
    period.is_bc = period.has_leading_token("minus")
    ends_bc = any(other_token.kind == "bc" for other_token in following_tokens)
    has_era = period.is_bc or ends_bc or any(other_token.kind == "ad" for other_token in all_tokens)
    unit = next(
        (
            _YEARS_PER_UNIT[other_token.kind]
            for other_token in following_tokens + all_tokens
            if other_token.kind in _YEARS_PER_UNIT
        ),
        None,
    )
    is_range_end = (
        previous_periods
        and previous_periods[-1].length < 100
        and leading_tokens
        and leading_tokens[-1].kind in ("to", "or")
    )

    if token.kind == "decade":
        # "1500s" is ambiguous. Parse it as the century, which includes the decade.
        period.length = 100 if number % 100 == 0 and number < 2000 else 10
    elif (
        token.kind == "number"
        and is_range_end
        and not (ends_bc or period.is_bc or previous_periods[-1].is_bc)
    ):
        if len(token.text) < len(str(previous_periods[-1].number)):
            period.number = _expand_short_year(token.text, previous_periods[-1].number)
    elif unit and 0 < number <= 40:
        period.number, period.length = (number - 1) * unit, unit
    elif token.kind != "number" or (
        number < 100 and not (has_era or _has_three_digit_range_end(following_tokens))
    ):
        return None
    elif period.has_leading_token("hijra") or (
        following_tokens and following_tokens[0].kind == "hijra"
    ):
        period.number = round(number * 0.970229 + 621.57)
    return period if period.number or period.length > 1 else None


def _has_three_digit_range_end(following_tokens: list[Token]) -> bool:
    """Return whether `following_tokens` end a range such as "25-220"."""
    kinds = [token.kind for token in following_tokens]
    return kinds == ["to", "number"] and len(following_tokens[1].text) == 3


def _expand_short_year(digits: str, start_year: int) -> int:
    """Expand the abbreviated end year of a range such as "1503–06" or "1899–01"."""
    modulus: int = 10 ** len(digits)
    year = start_year - start_year % modulus + int(digits)
    if year >= start_year:
        return year
    # If wrapping adds over 12 years and `digits` is at most 12, it is a month, as in "1889-06".
    return year + modulus if year + modulus - start_year <= 12 or int(digits) > 12 else start_year


def _parse_period_fraction(token: Token) -> tuple[float, float] | None:
    """Return the (start, end) fractions of a period for a token like "late" or "second quarter"."""
    if not token.kind.startswith("in"):
        return _PERIOD_FRACTIONS.get(token.kind)
    part_count = int(token.kind[2:])
    part_number = min(int(token.text[0]), part_count) if token.text[0].isdigit() else part_count
    return (part_number - 1) / part_count, part_number / part_count
