"""Parse a catalog's dimensions statement, such as "74 x 40 3/4 in. (188 x 103.5 cm)"."""

import re
import unicodedata
from fractions import Fraction
from typing import NamedTuple

_NUMBER = r"\d{1,6}(?:[.,]\d{1,6})?(?: \d{1,2}/[1-9]\d?)?"
_UNIT = r"(?:[cm]?m|in(?:ch(?:es)?)?)\b\.?"
_SIZE = re.compile(
    rf"(?<![\w.,/-])(?:h(?:eight)?[.:]? ?)?(?P<height>{_NUMBER}) ?(?P<height_unit>{_UNIT})?"
    rf" ?[x×] ?(?:(?:w(?:idth)?|b|l)[.:]? ?)?(?P<width>{_NUMBER}) ?(?P<width_unit>{_UNIT})?"
    rf"(?: ?[x×] ?{_NUMBER} ?(?P<depth_unit>{_UNIT}))?"
)
_FRAME = re.compile(
    r"(?<!un)(?<!without )(?<!ohne )(?<!sans )\b(?:frame|mount|rahmen|gerahmt|cadre|encadr|marco"
    r"|cornice|lijst)"
)
_WIDTH_FIRST = re.compile(r"\b[wbl](?:idth)?[.:]? ?(?:[x×] ?h|\d[^x×]*[x×] ?h?[.:]? ?\d)")


class Dimensions(NamedTuple):
    height: float
    width: float
    unit: str
    """One of "mm", "cm", "m" and "in"."""


def parse_dimensions(statement: str) -> Dimensions | None:
    """Return the first unframed size, preferring metric units, or None if there is none.

    Height precedes width, as in museum catalogs. A size without a unit is not parsed.
    """
    spaced_fractions = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", statement)
    text = unicodedata.normalize("NFKC", spaced_fractions).replace("⁄", "/").lower()
    for part in re.split(r"[;\n|]", text):
        matches = list(_SIZE.finditer(part))
        if not matches or _FRAME.search(part) or _WIDTH_FIRST.search(part[: matches[0].end()]):
            continue
        if sizes := list(filter(None, map(_convert_match, matches))):
            return min(sizes, key=lambda size: size.unit == "in")
    return None


def _convert_match(match: re.Match[str]) -> Dimensions | None:
    units = {
        unit.rstrip(".")[:2]
        for unit in match.group("height_unit", "width_unit", "depth_unit")
        if unit
    }
    height, width = map(_parse_number, match.group("height", "width"))
    return Dimensions(height, width, units.pop()) if len(units) == 1 and height and width else None


def _parse_number(text: str) -> float:
    """Parse a decimal or mixed number. A comma before three digits separates thousands."""
    decimal_text = re.sub(r"(?<=[1-9]),(?=\d{3})", "", text).replace(",", ".")
    return float(sum(map(Fraction, decimal_text.split())))
