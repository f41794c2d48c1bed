"""Convert Chinese, Japanese and Korean dynasties, periods and era years to years AD."""

import re
import tomllib
import unicodedata
from collections import defaultdict
from importlib.resources import files
from itertools import pairwise

from paragone.parsing.names import strip_accents

YearRange = tuple[int, int]

_DIGITS = "〇一二三四五六七八九"
_HEAVENLY_STEMS, _EARTHLY_BRANCHES = "甲乙丙丁戊己庚辛壬癸", "子丑寅卯辰巳午未申酉戌亥"
_FIRST_SEXAGENARY_YEAR = 4
_DATA = tomllib.loads(files(__package__).joinpath("east_asian_periods.toml").read_text("utf-8"))
_PERIODS: dict[str, YearRange] = {
    name: (first, last)
    for names, (first, last) in _DATA["periods"].items()
    for name in names.split("|")
}


def _load_eras() -> dict[str, list[YearRange]]:
    """Return the year ranges of each era name. China and Japan have used some of the same names."""
    eras = defaultdict(list)
    for text in _DATA["eras"].values():
        for (names, first), (_, last) in pairwise(re.findall(r"([^\s\d]*)(\d+)", text)):
            for name in names.split("|"):
                eras[name].append((int(first), int(last)))
    return dict(eras)


_ERAS = _load_eras()
_ERA_NAME = "|".join(sorted(_ERAS, key=len, reverse=True))
_NUMERAL = rf"\d{{1,3}}(?!\d)|[{_DIGITS}十廿卅]+|元(?=年)"
_ERA_YEAR_PATTERN = re.compile(
    rf"(?P<era>{_ERA_NAME}) ?(?:(?P<year>{_NUMERAL})(?![\d{_DIGITS}十]*世)(?P<decade>年代)?"
    rf"(?:年? ?[-–~〜至] ?(?P<last_year>{_NUMERAL})(?![月日]))?"
    rf"|(?P<stem>[{_HEAVENLY_STEMS}])(?P<branch>[{_EARTHLY_BRANCHES}]))"
)
_PERIOD_NAME = "|".join(sorted(_PERIODS, key=len, reverse=True))
# One character names a dynasty only in these contexts: 明 is Ming, but 不明 is "unknown".
_PERIOD_PATTERN = re.compile(
    r"(?P<prefix>(?:early|mid|late)[ -]|[初中晚])?"
    rf"(?:(?P<era>{_ERA_NAME})|(?:(?<!\w)|(?<=[初中晚末至到或国國代]))(?P<period>{_PERIOD_NAME})"
    rf"(?=\W|$|[代朝末初中早晚前後后时時至到或시]|{_ERA_NAME}|{_PERIOD_NAME}))"
    r"(?:[时時]代|[代朝]|年[间間])? ?(?P<suffix>[初早前中末晚後后])?"
)
_THIRD_BY_MODIFIER = {
    modifier: index
    for index, modifiers in enumerate(("early 初 早 前", "mid 中", "late 末 晚 後 后"))
    for modifier in modifiers.split()
}


def parse_numeral(text: str) -> int:
    """Parse a number in Arabic or Chinese numerals: "23", "二三", "二十三" or "廿三"."""
    text = text.replace("廿", "二十").replace("卅", "三十").replace("元", "一")
    tens, ten, ones = text.partition("十")
    digits = (tens or "一") + (ones.replace("十", "") or "〇") if ten else text
    return int(digits.translate(str.maketrans(_DIGITS, "0123456789")))


def parse_era_year(text: str) -> YearRange | None:
    """Parse a year of an era, such as "慶長7年". Return None if `text` also has a year AD."""
    if text.isascii() or re.search(r"\d{4}", text):
        return None
    text = unicodedata.normalize("NFKC", text)
    years: list[int] = []
    for match in _ERA_YEAR_PATTERN.finditer(text):
        candidates = [
            era_years
            for era in _find_eras(match["era"], text)
            if (era_years := _compute_era_years(match, era))
        ]
        if len(candidates) != 1:
            return None
        years += candidates[0]
    return (min(years), max(years)) if years else None


def parse_period_names(text: str) -> YearRange | None:
    """Return the years spanned by the dynasties or periods in `text`, narrowed by any era name."""
    text = strip_accents(text)
    if _ERA_YEAR_PATTERN.search(text) or not _is_period_text(text):
        return None
    matches = list(_PERIOD_PATTERN.finditer(text))
    years: list[int] = []
    for match in [match for match in matches if match["era"]] or matches:
        ranges = (
            [_PERIODS[name]]
            if (name := match["era"] or match["period"]) in _PERIODS
            else _find_eras(name, text)
        )
        if len(ranges) != 1:
            return None
        first, last = ranges[0]
        third = _THIRD_BY_MODIFIER.get(match["suffix"] or (match["prefix"] or "").strip(" -"))
        bounds = (0, 3) if third is None else (third, third + 1)
        years += (first + round((last - first) * bound / 3) for bound in bounds)
    return (min(years), max(years)) if years else None


def _is_period_text(text: str) -> bool:
    """Return False for an English phrase in which "song" or "tang" is an ordinary word."""
    return bool(
        not text.isascii()
        or text.strip() in _PERIODS
        or re.search(r"d[iy]nast|period|epo[cq]|zeit\b|\bera\b", text)
    )


def _find_eras(name: str, text: str) -> list[YearRange]:
    """Return the eras called `name`: only China's, which is first, if a dynasty precedes it."""
    return _ERAS[name][:1] if re.search(rf"[元明清][代朝]? ?{name}", text) else _ERAS[name]


def _compute_era_years(match: re.Match[str], era: YearRange) -> list[int]:
    """Return the years AD that `match` denotes in `era`, or [] if the era has no such year."""
    first, last = era
    if match["stem"]:
        cycle_position = (
            _HEAVENLY_STEMS.index(match["stem"]),
            _EARTHLY_BRANCHES.index(match["branch"]),
        )
        return [
            year
            for year in range(first, last + 1)
            if ((year - _FIRST_SEXAGENARY_YEAR) % 10, (year - _FIRST_SEXAGENARY_YEAR) % 12)
            == cycle_position
        ]
    years = [
        first + parse_numeral(numeral) - 1
        for numeral in filter(None, match.group("year", "last_year"))
    ]
    if not all(first <= year <= last for year in years):
        return []
    return [*years, min(last, years[0] + 9)] if match["decade"] else years
